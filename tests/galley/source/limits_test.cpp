#include "galley/model/limits.hpp"

#include <doctest/doctest.h>

#include "outline.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace

TEST_CASE("what is too large is refused") {
  CHECK(faults_of(std::string(max_chapter_bytes + 1, '\n')) == "1:too-large");
  CHECK(faults_of("a\n\n" + std::string(max_paragraph_bytes + 1, 'a')) == "3:too-large");
  CHECK(faults_of(repeated("|a", 200) + "\n" + repeated("|-", 200)) == "2:too-large");
}

TEST_CASE("a page is not read again without end") {
  const std::string misplaced = "```a\n    ```\n";
  CHECK(faults_of(repeated(misplaced, 50)) == "");
  const std::size_t lines = max_lines_read_again / 20;
  CHECK(faults_of(repeated(misplaced, 50) + std::string(lines, '\n')) == "42:too-large");
}

TEST_CASE("what is nested too deep is refused") {
  CHECK(faults_of(repeated("> ", max_nesting - 1) + "a") == "");
  CHECK(faults_of("a\n\n" + repeated("> ", 10'000) + "a") == "3:too-deep");
  CHECK(faults_of(repeated("- ", 10'000) + "a") == "1:too-deep");
  CHECK(faults_of(repeated("::: note\n", 10'000)) == "65:too-deep");
  CHECK(faults_of(repeated("*a **b ", 2000) + "c" + repeated("** d*", 2000)) == "1:too-deep");
}

TEST_CASE("a flood of faults ends in one that says so") {
  const Diagnostics faults = load_text(repeated("[1] (=a)\n\n", 5000)).diagnostics;
  CHECK(faults.size() == max_faults_per_page + 1);
  CHECK(faults.back().code == "too-many-faults");
}
