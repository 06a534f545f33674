#include <doctest/doctest.h>

#include "bench.hpp"

namespace galley::testing {
namespace {

const std::string placed_snippet = "```cpp from=s\n```\n\n";
const std::string small_diagram = "```dot id=d\ndigraph { a }\n```\n\n";

Bench translated(const std::string& chinese) {
  Bench bench(
      {{"book.toml", "translations = ['zh']\n"},
       {"chapters/strings.zh.toml", "slow = '慢'\n"},
       {"chapters/a.md", "```cpp id=s\nint a;\n```\n\n```cpp hide\nint b;\n```\n\n" +
                             small_diagram + "[6](=n * 2), [6](=n*2), [slow](=name), [1687](=)\n"},
       {"chapters/a.zh.md", chinese}});
  bench.publish("n", 3.0);
  bench.publish("name", std::string("slow"));
  return bench;
}

TEST_CASE("a translation is held against the same results, with strings translated") {
  Bench bench = translated(placed_snippet + small_diagram + "[慢](=name)，[6](=n *2)\n");
  CHECK(bench.faults() == "");
  bench.results.chapters[0].published.values[0].scalar = 4.0;
  CHECK(bench.check().counts.failed == 3);
  CHECK(contains(bench.fixed(1), "[8](=n *2)"));
  CHECK(translated(placed_snippet + small_diagram + "[slow](=name)，[6](=n*2)\n").faults() ==
        "8:claim-mismatch");
}

TEST_CASE("what a translation lacks is named") {
  Bench bench = translated("[慢](=name)\n");
  CHECK(bench.faults() ==
        "1:translation-lacks-snippet 1:translation-lacks-figure 1:translation-lacks-claim");
  CHECK(contains(bench.said(), "snippet `s`"));
  CHECK(contains(bench.said(), "figure `d`"));
  CHECK(contains(bench.said(), "`n * 2`"));
  CHECK(bench.check().diagnostics[0].location.file == "chapters/a.zh.md");
  CHECK(has_errors(bench.check().diagnostics));
  bench.book.config.strict = false;
  CHECK(!has_errors(bench.check().diagnostics));
}

TEST_CASE("a figure that loses its caption is named, unless it is given an empty one") {
  const auto faults = [](const std::string& translation) {
    return Bench(
               {{"book.toml", "translations = ['zh']\n"},
                {"chapters/a.md",
                 "```chart\nid = 'c'\ncaption = 'C'\n```\n```dot id=d caption=D\ngraph {}\n```\n"},
                {"chapters/a.zh.md", translation}})
        .faults();
  };
  CHECK(faults("```chart from=c\n```\n```dot from=d\n```\n") ==
        "1:translation-incomplete 3:translation-incomplete");
  CHECK(faults("```chart from=c\ncaption = ''\n```\n```dot from=d caption=丁\n```\n") == "");
}

TEST_CASE("a diagram placed as it is brings its claims along") {
  Bench bench({{"book.toml", "translations = ['zh']\n"},
               {"chapters/a.md", "```dot id=d\ndigraph { a [label=\"[3](=n) of 12\"] }\n```\n"},
               {"chapters/a.zh.md", "```dot from=d\n```\n"}});
  bench.publish("n", 3.0);
  CHECK(bench.faults() == "2:unchecked-number");
}

}  // namespace
}  // namespace galley::testing
