#include <doctest/doctest.h>

#include "bench.hpp"

namespace galley::testing {
namespace {

TEST_CASE("a link to a download holds only if the code made it") {
  Bench bench = Bench::of(
      "```cpp\nbook::output(\"extra.txt\");\n```\n\n"
      "[a](runs.csv)\n[b](values.json)\n[c](extra.txt)\n");
  REQUIRE(bench.book.diagnostics.empty());
  CHECK(bench.faults() == "5:broken-link 6:broken-link 7:broken-link");
  bench.publish("n", 3.0);
  bench.results.chapters[0].outputs["extra.txt"] = "x";
  CHECK(bench.faults() == "5:broken-link");
  CHECK(contains(bench.said(), "its downloads are values.json, extra.txt"));

  SUBCASE("a table") { bench.results.chapters[0].published.tables.push_back({"runs", {}}); }
  SUBCASE("a failed snippet is fault enough") { bench.fail(0, 0); }
  CHECK(bench.faults() == "");
}

}  // namespace
}  // namespace galley::testing
