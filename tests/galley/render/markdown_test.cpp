#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "galley/render/markdown/gfm.hpp"
#include "sample.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

const FileSet& markdown_files() {
  static const FileSet rendered = render_sample(render_markdown);
  return rendered;
}

const std::string& fall_markdown() { return markdown_files().at("markdown/01-fall.md"); }

std::string rewritten(const std::string& text) {
  return render(TempBook(FileSet{{"a.md", text}}), render_markdown, "a.md").at("markdown/a.md");
}

}  // namespace

TEST_CASE("nothing of Galley's own syntax is left") {
  CHECK_HAS(fall_markdown(), "The stone sinks 1.3 m, by `pond::depth`.[^1]");
  CHECK_HAS(fall_markdown(), "$$\ny = \\frac{10}{2} t^2");
  for (const char* leftover : {"](=", "\\href", ":::", "{#", "```chart", "```table", "```output",
                               "cpp id", "[@", "secret_mass"}) {
    CHECK_FALSE_MESSAGE(contains(fall_markdown(), leftover), leftover);
  }
}

TEST_CASE("quoted source, output, tables and references are filled in") {
  CHECK_HAS(fall_markdown(), "`lib/pond.hpp`\n\n```cpp\n/// How far");
  CHECK_HAS(fall_markdown(), "It prints:\n\n```text\n</pre><script>alert(1)</script> 𝑥\n```");
  CHECK_HAS(
      fall_markdown(),
      "| t \\[s\\] | y \\[m\\] | note |\n| --: | --: | --- |\n| 0 | 0 | \\<b>a\\|b\\</b> \\*c\\* |");
  CHECK_HAS(fall_markdown(), "[Figure 1.1](#curve)");
  CHECK_HAS(
      fall_markdown(),
      "<a id=\"curve\"></a>\n\n![A parabola](01-fall/curve.svg)\n\n**Figure 1.1** Depth at 4 instants.");
  CHECK_HAS(fall_markdown(), "[Wide things](more/02-ripples.md#wide)");
  CHECK_HAS(fall_markdown(), "<details>\n<summary>Answer</summary>\n\nFour times");
  CHECK_HAS(fall_markdown(), "*Not checked*\n\n```cpp\nsplash");
  CHECK_HAS(fall_markdown(), "1. Galileo Galilei. *Two New Sciences*. 1638.");
}

TEST_CASE("a link to a file keeps its fragment") {
  const TempBook book({{"a.md", "[paper](p.pdf#page=3) and [all](p.pdf)\n"}, {"p.pdf", "%PDF"}});
  const std::string text = render(book, render_markdown, "a.md").at("markdown/a.md");
  CHECK_HAS(text, "p.pdf#page=3) and [all](");
  CHECK_HAS(text, "p.pdf)");
}

TEST_CASE("pictures lie beside each edition's chapters") {
  CHECK(contains(markdown_files().at("markdown/01-fall/curve.svg"), "<svg"));
  CHECK(contains(markdown_files().at("markdown/zh/01-fall/curve.svg"), "<svg"));
  CHECK_HAS(fall_markdown(), "![A round stone](round%20stone.svg)");
  CHECK(markdown_files().contains("markdown/round stone.svg"));
  CHECK_HAS(markdown_files().at("markdown/zh/01-fall.md"),
            "<strong>注意：</strong>这里的石头下沉了 1.3 m，随后");
  CHECK(markdown_files().at("markdown/zh/more/02-ripples.md").starts_with("> 本章尚未翻译"));
}

TEST_CASE("plain Markdown comes back as it was") {
  const std::string text = R"md(# A *title*

Text with **strong**, ~~struck~~, `` a`b ``, snake_case, a < b, \*stars\*, \$, \[brackets\] and $x_n$.\
After a break, [a link](https://example.org/a\(b\) "Its \"title\"") and a note.[^1]

\# No heading,
\- no list,
1\. and no number.

> [!TIP]
> Quoted.
>
> - [x] done
> - [ ] open

7. loose

   ````text
   ```
   ````

8. list

- tight
  - nested

| a | b |
| :-- | :-: |
| x\|y | $`\{z\}`$ |

***

[^1]: First.

    Second.
)md";
  const std::string source = replace_all(replace_all(text, "$`", "$"), "`$", "$");
  CHECK(rewritten(source) == replace_all(text, "`` a`b ``", "``a`b``"));
}

TEST_CASE("no line of a formula starts a list or a heading") {
  CHECK(markdown::display_formula("a\n- b\n=\n\nc", "2.1") == "$$\na - b =\nc \\tag{2.1}\n$$");
}

TEST_CASE("nothing is lost to a TeX comment, a summary, a table's cell or a hidden snippet") {
  const std::string markdown = rewritten(R"md(# A

$$
E = a % kinetic
+ b
$$ {#e}

::: answer "From [](#e)"
So.
:::

| law |
|---|
| $$ z=y \label{t} $$ |

1. one

```cpp hide
int x = 0;
```

1. again
)md");
  CHECK_HAS(markdown, "+ b");
  CHECK_LACKS(markdown, "%");
  CHECK_HAS(between(markdown, "<summary>", "</summary>"), "(#e)");
  CHECK_HAS(markdown, "<a id=\"t\"></a>$$z=y \\tag{");
  CHECK_HAS(markdown, "1. one\n\n<!-- -->\n\n1. again");
}
