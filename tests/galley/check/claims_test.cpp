#include <doctest/doctest.h>

#include "bench.hpp"

namespace galley::testing {
namespace {

const std::string one_snippet = "```cpp id=s\nint a;\n```\n\n";

TEST_CASE("claims that stand side by side are not the groups of one number") {
  Bench bench = Bench::of(one_snippet +
                          "[330](=a) [330](=a)\n[330](=a)\n\n"
                          "[330](=a) [330](=)\n\n[330](=a) [331](=a)\n");
  bench.publish("a", 330.0);
  CHECK(lines_and_codes(bench.check().diagnostics) == "8:claim-adjoining 10:claim-mismatch");
}

TEST_CASE("a comma parts two claims, unless they read as one number") {
  Bench bench = Bench::of(
      one_snippet +
      "([0](=x),[3](=y)) and [0](=x),[3](=y) and ([3](=y),[320](=z))\n\n"
      "$(\\href{=y}{3},\\href{=z}{320})$ and ([0](=x),[3](=))\n\n[3](=y),[320](=z)\n\n([0](=x),[4](=y))\n");
  bench.publish("x", 0.0);
  bench.publish("y", 3.0);
  bench.publish("z", 320.0);
  CHECK(bench.faults() == "9:claim-adjoining 9:claim-adjoining 11:claim-mismatch");
}

TEST_CASE("where a fix adds decimals, the other fixes of its sentence get as many") {
  const auto chapter = [](const std::string& a, const std::string& b, const std::string& share,
                          const std::string& later) {
    return one_snippet + "[" + b + "](=b) and\n[" + a + "](=a) make [1.5](=a+b), or [" + share +
           "%](=b). Then [" + later + "](=b).\n";
  };
  Bench bench = Bench::of(chapter("1", "0.5", "50.0", "0.5"));
  bench.publish("a", 0.816);
  bench.publish("b", 0.684);
  CHECK(bench.fixed() == chapter("0.816", "0.684", "68.4", "0.7"));
}

TEST_CASE("a stale claim says what was computed, where, and what fix writes") {
  Bench bench = Bench::of(one_snippet + "The ball ends [0.76 m](=end.y), not [75 cm](=end.y).\n");
  bench.publish("end.y", 0.75, "m");
  const Verdicts verdicts = bench.check();
  REQUIRE(lines_and_codes(verdicts.diagnostics) == "5:claim-mismatch");
  CHECK(messages(verdicts.diagnostics) ==
        "the text says 0.76 m, but end.y is 0.75 m\n"
        "published at chapters/a.md:2; `galley fix` writes 0.75 m\n");
  CHECK(verdicts.diagnostics[0].location.column == 15);
  CHECK(verdicts.counts.checked == 2);
  CHECK(verdicts.counts.failed == 1);
  const ClaimVerdict& second = verdicts.pages[0][0].claims[1];
  CHECK(second.status == ClaimVerdict::Status::holds);
  CHECK(second.computed == "0.75 m");
  CHECK(second.sources.size() == 1);
}

TEST_CASE("a missing name is an error, unless a reported failure explains it") {
  Bench bench = Bench::of(one_snippet + "[1](=gone)\n\n[2](=n)\n\n[1](=n +)\n");
  bench.publish("n", 3.0);
  CHECK(bench.faults() == "5:unknown-name 7:claim-mismatch 9:expression-syntax");
  bench.results.chapters[0].complete = false;
  CHECK(bench.faults() == "5:unknown-name 7:claim-mismatch 9:expression-syntax");
  bench.fail(0, 0);
  CHECK(bench.faults() == "7:claim-mismatch 9:expression-syntax");
  CHECK(bench.check().counts.failed == 3);
}

TEST_CASE("another chapter's value goes by that chapter's name") {
  Bench bench({{"book.toml", ""},
               {"chapters/1-a.md", one_snippet + "[3](=fixed_step:n)\n\n[1](=fixed_step:gone)\n"},
               {"chapters/2-fixed-step.md", one_snippet}});
  bench.publish("n", 4.0, "", 1);
  CHECK(bench.faults() == "5:claim-mismatch 7:unknown-name");
  CHECK(contains(bench.said(), "published at chapters/2-fixed-step.md:2"));
  CHECK(bench.check().pages[0][0].claims[0].sources.at(0).chapter == 1);
  bench.fail(0, 0);
  CHECK(bench.faults() == "5:claim-mismatch 7:unknown-name");
  bench.fail(1, 0);
  CHECK(bench.faults() == "5:claim-mismatch");
}

TEST_CASE("a name that two chapters share is refused") {
  Bench bench({{"book.toml", ""},
               {"chapters/1-a.md", "[3](=b:n)\n"},
               {"chapters/2-b.md", one_snippet},
               {"chapters/3-b.md", one_snippet}});
  bench.publish("n", 3.0, "", 1);
  bench.publish("n", 3.0, "", 2);
  CHECK(bench.check().counts.failed == 1);
  CHECK(has_errors(bench.check().diagnostics));
}

TEST_CASE("a claim with neither text nor expression is an error") {
  CHECK(Bench::of("It is [](=).\n").faults() == "1:claim-empty");
}

TEST_CASE("a volatile value is never written") {
  Bench bench = Bench::of(one_snippet + "[12](=n)\n");
  bench.publish("n", 13.0);
  bench.results.chapters[0].snippets[0].is_volatile = true;
  CHECK(bench.faults() == "5:claim-mismatch");
  CHECK(bench.check().pages[0][0].fixes.empty());
  CHECK(!contains(bench.said(), "galley fix"));
}

TEST_CASE("a fix keeps the markup and escapes around the digits") {
  const auto chapter = [](const std::string& y, const std::string& power) {
    return "[**" + y + "**&nbsp;m](=y)\n\n> [" + y + "\n> m](=y)\n\n" +  //
           "$x = \\href{=y}{" + y + "}$ and [$2.5\\times10^{" + power + "}$](=e)\n\n" +
           "```table\ndata = \"t\"\ncaption = \"[$2.5\\\\times10^{" + power + "}$](=e)\"\n```\n\n" +
           "```dot id=d caption=\"[" + y + "](=y)\"\ndigraph { a [label=\"[" + y +
           " m](=y)\"] }\n```\n";
  };
  Bench bench = Bench::of(chapter("9.76", "-9"));
  bench.publish("y", 10.25, "m");
  bench.publish("e", 2.5e-12);
  CHECK(bench.fixed() == chapter("10.25", "-12"));
  CHECK(bench.faults_once_fixed() == "");
}

TEST_CASE("a string that fix writes stays text wherever it lands") {
  Bench bench = Bench::of(R"md([](=s)

| a |
|---|
| [](=s) |

```table
data = "t"
caption = "[](=s)"
```

```table
data = "t"
caption = '[](=s)'
```

```dot id=d caption="[](=s)"
digraph { a }
```
)md");
  bench.publish("s", std::string(R"(a|b "c" 'd' *e* [f] \g <h> &amp; $i$ `j`)"));
  CHECK(bench.check().pages[0][0].fixes.size() == 5);
  CHECK(bench.faults_once_fixed() == "");
}

TEST_CASE("what cannot be written in a label or on one line is left as an error") {
  Bench bench = Bench::of("[](=lines)\n\n```dot id=d\ndigraph { a [label=\"[](=quote)\"] }\n```\n");
  bench.publish("lines", std::string("a\n\nb"));
  bench.publish("quote", std::string("a\"b"));
  CHECK(bench.check().counts.failed == 2);
  CHECK(bench.check().pages[0][0].fixes.empty());
}

TEST_CASE("inline code must name a symbol that its documented namespace has") {
  Bench bench = Bench::of(
      "`sim::Clock::advance(ticks)`, `std::gone`\n\n`sim::Clock::advanse`\n\n`sim::advance`\n");
  bench.reference.namespaces = {"sim"};
  bench.reference.symbols = {{"sim::Clock", ""}, {"sim::Clock::advance", ""}};
  const Diagnostics diagnostics = bench.check().diagnostics;
  CHECK(lines_and_codes(diagnostics) == "3:unknown-symbol 5:unknown-symbol");
  for (const Diagnostic& each : diagnostics) {
    CHECK(each.notes.at(0) == "did you mean `sim::Clock::advance`?");
  }
}

}  // namespace
}  // namespace galley::testing
