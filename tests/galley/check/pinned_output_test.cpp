#include <doctest/doctest.h>

#include <random>

#include "bench.hpp"
#include "galley/check/output_pattern.hpp"

namespace galley::testing {
namespace {

std::string pinning(const std::string& pinned, const std::string& fence = "```") {
  return "```cpp\nint a;\n```\n\n" + fence + "output\n" + pinned + fence + "\n\nAfter.\n";
}

Bench printing(const std::string& output, const std::string& text) {
  Bench bench = Bench::of(text);
  bench.print(0, output);
  return bench;
}

TEST_CASE("output must match, trailing white space aside") {
  CHECK(output_matches("a\nb\n", "a  \r\nb\n\n"));
  CHECK(output_matches("", "\n"));
  CHECK(!output_matches("a\n", " a\n"));
  CHECK(!output_matches("a\n", "a\nb\n"));
  CHECK(!output_matches("a\nb\n", "a\n"));
  CHECK(!output_matches("a\nb\n", "a\n\nb\n"));
  CHECK(!output_matches("", "a\n"));
}

TEST_CASE("`...` is any text in a line, or alone any lines") {
  CHECK(output_matches("took ... ms\n", "took 12.5 ms\n"));
  CHECK(output_matches("name: ...\n", "name: \n"));
  CHECK(output_matches("a\n...\nz\n", "a\nz\n"));
  CHECK(output_matches("a\n...\nz\n", "a\nz\nb\nz\n"));
  CHECK(!output_matches("a...z\n", "a\nz\n"));
  CHECK(!output_matches("ab...bc\n", "abc\n"));
  CHECK(!output_matches("a\n...\nz\n", "a\nz\nb\n"));
}

TEST_CASE("many wildcards do not take exponential time") {
  std::string words;
  std::string lines;
  std::string output;
  for (int count = 0; count < 60; ++count) {
    words += "...a";
    lines += "...\na\n";
    output += "a\na\na\n";
  }
  CHECK(!output_matches(words + "b", std::string(500, 'a')));
  CHECK(!output_matches(lines + "b", output));
}

TEST_CASE("a mismatch points at the line that differs") {
  const Bench bench = printing("a\nn = 6\n", pinning("a\nn = 5\n"));
  CHECK(bench.faults() == "7:output-mismatch");
  CHECK(contains(bench.said(), "says `n = 5`, but the snippet prints `n = 6`"));
}

TEST_CASE("a fix keeps the wildcards that still match") {
  const Bench bench = printing("at 0x1f\nn = 6\nx\nlast = 8\ny\ntook 3 ms for 7\n",
                               pinning("at ...\nn = 5\n...\nlast = 9\n...\ntook ... ms for 6\n"));
  CHECK(bench.fixed() == pinning("at ...\nn = 6\n...\nlast = 8\n...\ntook ... ms for 7\n"));
}

TEST_CASE("printed dots are pinned literally") {
  const std::string pinned = "solving\\...\n\\...\n1\\....\n";
  CHECK(printing("solving...\n...\n1....\n", pinning("")).fixed() == pinning(pinned));
  CHECK(output_matches(pinned, "solving...\n...\n1....\n"));
  CHECK(!output_matches(pinned, "solving... FAILED\n...\n1....\n"));
  CHECK(!output_matches(pinned, "solving...\nFAILED\n1....\n"));
  CHECK(printing("go... 7 in 3 ms\n", pinning("stop 6 in ... ms\n")).fixed() ==
        pinning("go\\... 7 in ... ms\n"));
  CHECK(output_matches("in C:\\...\n", "in C:\\temp\n"));
}

TEST_CASE("a fix keeps the prefix of a quote or list") {
  const std::string start = "> - ```cpp\n>   int a;\n>   ```\n>   ```output\n";
  const Bench bench = printing("a\n\n b\n", start + ">   old\n>   ```\n");
  CHECK(bench.fixed() == start + ">   a\n>\n>    b\n>   ```\n");
  CHECK(bench.faults_once_fixed() == "");
}

TEST_CASE("output that holds a fence gets a longer one") {
  const Bench bench = printing("```cpp\nx\n````\n", pinning(""));
  CHECK(bench.fixed() == pinning("```cpp\nx\n````\n", "`````"));
  CHECK(bench.faults_once_fixed() == "");
}

TEST_CASE("whatever is pinned and printed, the fixed chapter passes") {
  const std::vector<std::string> lines{"a",   "a 1", "b ... 2", "b 1 3", "...",     "",    " c",
                                       "\td", ":::", "~~~",     "# e",   "[1](=x)", "<!--"};
  std::mt19937 random(7);
  const auto some_lines = [&] {
    std::string text;
    for (auto count = random() % 6; count > 0; --count)
      text += lines[random() % lines.size()] + "\n";
    return text;
  };
  for (int round = 0; round < 150; ++round) {
    const std::string pinned = some_lines();
    const std::string output = some_lines() + (round % 5 == 0 ? "```\n" : "");
    CAPTURE(pinned);
    CAPTURE(output);
    REQUIRE(printing(output, pinning(pinned)).faults_once_fixed() == "");
  }
}

TEST_CASE("volatile output and control characters are not written") {
  Bench bench = printing("\a100%\n", pinning("old\n"));
  CHECK(bench.faults() == "6:output-mismatch");
  CHECK(bench.fixed() == pinning("old\n"));
  bench.print(0, "new\n");
  bench.results.chapters[0].snippets[0].is_volatile = true;
  CHECK(bench.fixed() == pinning("old\n"));
}

TEST_CASE("the output of a snippet that did not run cannot be pinned") {
  Bench bench = Bench::of(pinning(""));
  bench.results.chapters[0].snippets[0].status = SnippetResult::Status::not_run;
  CHECK(bench.faults() == "5:output-not-run");
}

TEST_CASE("a failed snippet adds no second error, and no fix") {
  Bench bench = printing("half\n", pinning("whole\n"));
  bench.fail(0, 0);
  CHECK(bench.faults() == "");
  CHECK(bench.fixed() == pinning("whole\n"));
}

}  // namespace
}  // namespace galley::testing
