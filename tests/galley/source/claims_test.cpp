#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "galley/base/text.hpp"
#include "outline.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

/// "TEXT=EXPRESSION" for each claim, once it is seen that both know their place in the file.
std::string claims_of(std::string_view markdown) {
  const Book book = load_text(markdown);
  const Page& page = first_page(book);
  std::vector<std::string> claims;
  for (const Claim& claim : page.claims) {
    CHECK(claim.span.contains(claim.text_span));
    CHECK(claim.text_span.contains(claim.text.origin()));
    CHECK(claim.span.contains(claim.expression.origin()));
    claims.push_back(claim.text.text() + "=" + claim.expression.text());
  }
  if (!book.diagnostics.empty()) claims.push_back("!" + lines_and_codes(book.diagnostics));
  return join(claims, "; ");
}

}  // namespace

TEST_CASE("claims stand anywhere") {
  CHECK(claims_of("# [1](=a)\n\n- [2](=b)\n\n> [3](=c)\n\n|[4](=d)|\n|-|\n|[5](=e)|\n") ==
        "1=a; 2=b; 3=c; 4=d; 5=e");
  CHECK(claims_of("x[^n]\n\n[^n]: [1](=a)\n\n::: note \"At [2](=b)\"\n:::\n") == "1=a; 2=b");
  CHECK(claims_of("[at [1](=a)](https://x.org) ![[2](=b)](https://x.org) Wow![3](=c)") ==
        "1=a; 2=b; 3=c");
  CHECK(claims_of("$x = \\href{=a_b}{0.75}$\n\n$$\n\\href{ =b}{10^{-3}}\n$$\n") ==
        "0.75=a_b; 10^{-3}=b");
  CHECK(claims_of("```table\ndata = \"t\"\ncaption = \"At [1](=t.a[s == \\\"x\\\"]).\"\n```\n") ==
        "1=t.a[s == \"x\"]");
  CHECK(claims_of("```gnuplot caption=\"At [1](=a), $\\alpha$\"\nplot x\n```\n") == "1=a");
}

TEST_CASE("the text and the expression of a claim") {
  CHECK(claims_of("[1](= f(a, b) * c * d <= e[x > 2] )") == "1=f(a, b) * c * d <= e[x > 2]");
  CHECK(claims_of("[a](=s == \")\")") == "a=s == \")\"");
  CHECK(claims_of("> [**1**\n> m](=a +\n> b)") == "1 m=a + b");
  CHECK(claims_of("[$3\\times10^{8}$](=c) [3×10<sup>8</sup>](=c) [`7`](=c)") ==
        "$3\\times10^{8}$=c; 3×10^8=c; 7=c");
  CHECK(claims_of("[< 1e-12](=a) [~45%](=b) [~5](=c) [&minus;1](=d)") ==
        "< 1e-12=a; ~45%=b; ~5=c; −1=d");
  CHECK(claims_of("[](=a) [1687](=)") == "=a; 1687=");
  const Book book = load_text("a [](=x)");
  CHECK(first_page(book).claims.at(0).text_span == Span{3, 3});
}

TEST_CASE("a claim knows its neighbours") {
  const Book book = load_text("- *a* −**[1](=a)**<sup>2</sup> $m$, $x=\\href{=b}{3}$ cm\n");
  const std::vector<Claim>& claims = first_page(book).claims;
  CHECK(claims.at(0).before == "a −");
  CHECK(claims.at(0).after == "^2 $m$, $x=3$ cm");
  CHECK(claims.at(1).before == "a −1^2 $m$, $x=");
  CHECK(claims.at(1).after == "$ cm");
}

TEST_CASE("claims in the labels of a diagram") {
  const Book book = load_text(
      "```dot\ndigraph {\n  // [9](=no)\n  a [label=\"At\\n[30 Hz](=t.r[n == \\\"x\\\"]) for 2\", width=3]\n"
      "  b [label=<<b>[&lt; 4](=b)</b>>]\n  a -> \"step 5\" [label=6]\n}\n```\n");
  const Page& page = first_page(book);
  CHECK(book.diagnostics.empty());
  REQUIRE(page.claims.size() == 2);
  CHECK(page.source.slice(page.claims[0].text.origin()) == "30 Hz");
  CHECK(page.claims[0].expression.text() == "t.r[n == \"x\"]");
  CHECK(page.claims[0].after == " for 2");
  CHECK(page.claims[1].text.text() == "< 4");
  const auto& diagram = std::get<Diagram>(page.figures.at(0).body);
  CHECK(contains(diagram.script.text(), "label=\"At\\n30 Hz for 2\""));
  CHECK(contains(diagram.script.text(), "<b>&lt; 4</b>"));
  std::vector<std::string> labels;
  for (const Excerpt& text : diagram.label_texts)
    labels.emplace_back(page.source.slice(text.origin()));
  CHECK(join(labels, "|") == "At| for 2|step 5|6");
}

TEST_CASE("what only looks like a claim is an error") {
  for (const char* text : {"[1] (=a)",
                           "[1]（=a）",
                           "【1】(=a)",
                           "［1］（＝a）",
                           "[1](＝a)",
                           "[1](=a",
                           "[1](=f(a)",
                           "[1]\n(=a)",
                           "1](=a)",
                           "[1(=a)",
                           "\\[1\\](=a)",
                           "[1](<=a + b>)",
                           "[1]{=a}",
                           "[1][=a]",
                           "(1)[=a]",
                           "[1](=s == \"x)",
                           "<div>[1](=a)</div>",
                           "<!-- c --> [1](=a)",
                           "<b title=\"[1](=a)\">",
                           "[a](https://x.org \"[1](=a)\")",
                           "$x = [1](=a)$",
                           "$ \\href{=a}{1} $",
                           "\\href{=a}{1}",
                           "$\\href{=a}$",
                           "$x % \\href{=a}{1}$",
                           "[1][r]\n\n[r]: =a",
                           "[[1](=a)](=b)",
                           "[1](&#61;a)",
                           "[1](\\=a)"}) {
    CAPTURE(std::string(text));
    CHECK(faults_of(text) == "1:claim-malformed");
  }
  CHECK(faults_of("```gnuplot\nset title '[1](=a)'\n```\n") == "2:claim-malformed");
  CHECK(faults_of("```dot\ndigraph { a [tooltip=\"[1](=a)\"] }\n```\n") == "2:claim-malformed");
  CHECK(faults_of("---\nsubtitle: At [1](=a)\n---\n") == "2:claim-malformed");
  CHECK(claims_of("[1](=a and [2](=b)") == "2=b; !1:claim-malformed");
}

TEST_CASE("code and comments hold no claims") {
  CHECK(claims_of("`[1](=a)` <!-- [1](=a) -->\n\n<!--\n\n[1](=a)\n-->\n") == "");
  CHECK(claims_of(
            "```text\n[1](=a)\n```\n<pre>\n\n[1](=a)\n</pre>\n\n<p><code>[1](=a)</code></p>\n") ==
        "");
  CHECK(claims_of("a\n\n    [1](=a)\n") == "!3:indented-block");
  CHECK(claims_of("A half (= one of two), and x[i] = y.") == "");
}

TEST_CASE("whatever surrounds a claim, it is read or reported") {
  const std::vector<std::string> pieces{
      "\n", "\n\n",         " ",       "a",          "- ", "> ",   "1. ", "# ", "|",  "\n|-|\n",
      "*",  "**",           "_",       "[",          "]",  "(",    ")",   "!",  "$",  "$$",
      "\\", "<b>",          "<",       ">",          "\"", "[^a]", ": ",  "中", "。", "~~",
      "&",  "\n::: note\n", "\n:::\n", "http://x.y/"};
  std::mt19937 random(7);
  const auto noise = [&] {
    std::string text;
    for (auto count = random() % 12; count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
  };
  for (int round = 0; round < 500; ++round) {
    std::string text = noise() + "[7](=n)";
    text += noise();
    CAPTURE(text);
    const Book book = load_text(text);
    const bool reported =
        std::any_of(book.diagnostics.begin(), book.diagnostics.end(), [](const Diagnostic& fault) {
          return fault.code == "claim-malformed" || fault.code == "indented-block" ||
                 fault.code == "surplus-cell" || fault.code == "unknown-container" ||
                 fault.code == "unknown-footnote" || fault.code == "unclosed-fence";
        });
    CHECK((reported || contains(outline(first_page(book)), "claim[n](7)")));
  }
}
