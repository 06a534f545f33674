#include <doctest/doctest.h>

#include "bench.hpp"
#include "galley/base/text.hpp"

namespace galley::testing {
namespace {

/// The numbers reported in a chapter, as the source has them.
std::string unchecked_in(const std::string& chapter) {
  const Bench bench = Bench::of(chapter);
  std::vector<std::string> numbers;
  for (const Diagnostic& diagnostic : bench.check().diagnostics) {
    if (diagnostic.code != "unchecked-number") continue;
    const Location& at = diagnostic.location;
    numbers.push_back(at.line_text.substr(static_cast<std::size_t>(at.column - 1),
                                          static_cast<std::size_t>(at.length)));
  }
  return join(numbers, " ");
}

TEST_CASE("every place that a reader sees is searched") {
  CHECK(unchecked_in(R"(# After 101 tries

Some *102* and **1**03, [a link to 104](https://example.org/999) and ![105 balls](https://x.org/9).[^1]

- 106
  > 107

| 108 | b |
|---|---|
| c | 109 |

::: note "110 more"
$x = 111$ and

$$y = 112$$
:::

<div class="w100" style="width: 100px">113 &#8722; <img alt="114 dots" width="999"></div>

```table
data = "runs"
caption = "All 115 runs"
```

```dot id=d caption="Of 116"
digraph { nodesep=0.5; a [label="117 in", width=1.5]; a -> b [label="118"] }
```

[^1]: Or 119.
)") == "101 102 1**03 104 105 106 107 108 109 110 111 112 113 114 115 116 117 118 119");
}

TEST_CASE("the title of a link, image or element is searched") {
  CHECK(unchecked_in("[12](https://x.org/9 'of 12') ![a](https://x.org/9 \"13 dots\")\n"
                     "1<abbr title='14 in all' id='99'>5</abbr> [b][c]\n\n"
                     "[c]: https://x.org/9 'at 16'\n") ==
        "12 12 13 1<abbr title='14 in all' id='99'>5 14 [b][c]");
}

TEST_CASE("a number that names a node is searched, where the diagram shows it") {
  CHECK(unchecked_in(R"(```dot
graph 90 { nodesep=0.5; 11--12 [label=a, weight=91]; 1.5; n92 -- b:93
  94 -- 95; 94 [label="b"]; 95 [shape=point]; 13 [label="at \N"]; 14 [xlabel=c]
  node [label=""]; 96 }
```
)") == "11 12 1.5 13 14");
}

TEST_CASE("code, comments and numbering are not searched") {
  CHECK(unchecked_in(R"(# 2.1 Title

`12` and <code>13</code>, <kbd>14</kbd>, x<sub>10</sub>, m<sup>2</sup>. <!-- 15 -->

7. seventh
8. eighth

```text
16
```

<pre>
17
</pre>

<script>if (1 <a) f(18)</script>

| # | name |
|---|---|
| 1 | a |
| 2 | b |
)") == "");
}

TEST_CASE("an unclosed code element hides nothing after its paragraph") {
  CHECK(unchecked_in("Use <code>x.\n\nIt takes 12.\n") == "12");
}

TEST_CASE("the number of a misspelt claim is not a second fault") {
  CHECK(unchecked_in("It is [0.76 m] (=y), not 12.\n") == "12");
}

TEST_CASE("an unchecked number is an error under strict, else a warning") {
  Bench bench = Bench::of("It takes 12 and again 12.\n");
  const Verdicts strict = bench.check();
  CHECK(lines_and_codes(strict.diagnostics) == "1:unchecked-number 1:unchecked-number");
  CHECK(strict.diagnostics[0].message.starts_with("12 "));
  CHECK(strict.counts.unchecked == 2);
  CHECK(has_errors(strict.diagnostics));
  bench.book.config.strict = false;
  CHECK(bench.check().diagnostics.size() == 2);
  CHECK(!has_errors(bench.check().diagnostics));
}

TEST_CASE("exemptions are counted, and claims inside `given` are still checked") {
  Bench bench({{"book.toml", "[numbers]\nexempt = ['Apollo \\d+']\n"},
               {"chapters/a.md",
                "In [1687](=), not Apollo\n11.\n\n::: given\n9.81 and $x = 30$ but [2](=n)\n:::\n\n"
                "Then 12.\n"}});
  bench.publish("n", 3.0);
  const Verdicts verdicts = bench.check();
  CHECK(lines_and_codes(verdicts.diagnostics) == "5:claim-mismatch 8:unchecked-number");
  CHECK(verdicts.counts.exempt == 4);
  CHECK(verdicts.counts.checked == 1);
  const std::vector<ExemptNumber>& exempt = verdicts.pages[0][0].exempt;
  REQUIRE(exempt.size() == 4);
  CHECK(exempt[0].reason == ExemptNumber::Reason::marked);
  CHECK(exempt[1].reason == ExemptNumber::Reason::pattern);
  CHECK(exempt[2].reason == ExemptNumber::Reason::given);
  CHECK(exempt[2].text == "9.81");
}

TEST_CASE("a bad pattern is fatal, and a costly one is harmless") {
  Bench bench = Bench::of(std::string(100'000, 'a') + " 12\n");
  bench.book.config.numbers.exempt = {"(a*)*b", "(a|aa)*c", "x*"};
  CHECK(bench.faults() == "1:unchecked-number");
  bench.book.config.numbers.exempt = {"(unclosed"};
  CHECK_THROWS_AS((void)bench.check(), Fatal);
}

TEST_CASE("a number that matches a value or cell is offered as a claim, never bound") {
  Bench bench = Bench::of("It ends at 75 cm, after 330 frames, $v = 1.25$ and 99.\n");
  bench.publish("end.y", 0.75, "m");
  bench.publish("v", 1.2501);
  bench.results.chapters[0].published.tables.push_back(
      {"runs", {{"frames", "", {std::int64_t{660}, std::int64_t{330}}}}});
  CHECK(bench.check().counts.unchecked == 4);
  CHECK(contains(bench.said(), "[75 cm](=end.y)"));
  CHECK(contains(bench.said(), "[330](=runs.frames[1])"));
  CHECK(contains(bench.said(), "\\href{=v}{1.25}"));
  CHECK(contains(bench.said(), "[99](=NAME)"));
  CHECK(bench.check().pages[0][0].fixes.empty());
}

TEST_CASE("a number that may be a label or a formula's own digit is only a warning") {
  const Diagnostics found =
      Bench::of(
          "## 3.5 Times Faster\n\n$7\\,\\mathrm{m}$\n\n$5$ s\n\n$5$ balls\n\n$1$ 秒\n\n"
          "cross section 3.2\n\nFrom $0$ to $1$, and $2$ is even.\n")
          .check()
          .diagnostics;
  CHECK(
      lines_and_codes(found) ==
      "1:unchecked-number 3:unchecked-number 5:unchecked-number 7:unchecked-number 9:unchecked-number 11:unchecked-number");
  CHECK_FALSE(has_errors(found));
}

}  // namespace
}  // namespace galley::testing
