#include "galley/base/source_text.hpp"

#include <doctest/doctest.h>

#include "galley/base/scanning.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;
using namespace std::string_literals;

namespace {

SourceText decoded(const std::string& bytes) {
  return std::get<SourceText>(SourceText::decode("a.md", bytes));
}

}  // namespace

TEST_CASE("every saved form gives the same text, and takes edits in its own form") {
  const std::vector<std::pair<std::string, std::string>> forms{
      {"a\n𝑥1\n", "a\n𝑥2\n3\n"},
      {"\xEF\xBB\xBF"s + "a\r\n𝑥1\r\n", "\xEF\xBB\xBF"s + "a\r\n𝑥2\r\n3\r\n"},
      {"a\r𝑥1\n", "a\r𝑥2\n3\n"},
      {"\xFF\xFE\x61\0\n\0\x35\xD8\x65\xDC\x31\0\n\0"s,
       "\xFF\xFE\x61\0\n\0\x35\xD8\x65\xDC\x32\0\n\0\x33\0\n\0"s},
      {"\xFE\xFF\0\x61\0\n\xD8\x35\xDC\x65\0\x31\0\n"s,
       "\xFE\xFF\0\x61\0\n\xD8\x35\xDC\x65\0\x32\0\n\0\x33\0\n"s}};
  for (const auto& form : forms) {
    const SourceText source = decoded(form.first);
    CHECK(source.text() == "a\n𝑥1\n");
    CHECK(source.saved_bytes_with({}) == form.first);
    CHECK(source.saved_bytes_with({{{6, 7}, "2\n3"}}) == form.second);
  }
}

TEST_CASE("another encoding is named as the cause, at its line") {
  const auto refusal = [](const std::string& bytes) {
    return std::get<Diagnostic>(SourceText::decode("a.md", bytes));
  };
  CHECK(contains(refusal("# x\n\xCB\xD9\xB6\xC8\n").message, "encoding is not UTF-8"));
  CHECK(refusal("one\n速度 caf\xE9 au lait").location == Location{"a.md", 2, 7});
  CHECK(contains(refusal("a\0b\0"s).message, "UTF-16"));
  CHECK(contains(refusal("\xFF\xFE\x35\xD8").message, "damaged"));
  CHECK(refusal("one\ntwo \xE9\n").location.line == 2);
}

TEST_CASE("columns count characters") {
  const Location at = decoded("one\n速度 12 m\nthree").locate({11, 30});
  CHECK(at == Location{"a.md", 2, 4, 4, "速度 12 m"});
}

TEST_CASE("an excerpt maps its bytes back through gaps and escapes") {
  Excerpt excerpt;
  excerpt.append("ab", {10, 12});
  excerpt.append("&", {12, 17});
  excerpt.append("cd", {20, 22});
  CHECK(excerpt.origin(1, 2) == Span{11, 12});
  CHECK(excerpt.origin(2, 3) == Span{12, 17});
  CHECK(excerpt.origin(5, 5) == Span{22, 22});
  const Excerpt part = excerpt.slice(2, 4);
  CHECK(part.text() == "&c");
  CHECK(part.origin() == Span{12, 21});
}

TEST_CASE("a copy of an excerpt keeps each origin, though its changes of size cancel out") {
  Excerpt from(" ", {0, 2});
  from.append("ab", {2, 4});
  from.append("\n", {4, 4});
  Excerpt to;
  to.append(from, {0, 4});
  CHECK(to.origin(1, 2) == Span{2, 3});
}
