#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "outline.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("blocks") {
  CHECK(outline_of("") == "");
  CHECK(outline_of("# A *b* #\n\none\ntwo  \nthree\n\n***\n") ==
        "h[1#a-b](A em(b))p(onebreak()twobreak[hard]()three)rule()");
  CHECK(outline_of("Title\n=====\ntext") == "h[1#title](Title)p(text)");
  CHECK(outline_of("- a\n- b\n  1. c\n") == "list(item(a)item(blist(item(c))))");
  CHECK(outline_of("* a\n\n* b\n") == "list(item(p(a))item(p(b)))");
  CHECK(outline_of("> a\nlazy\n> > b\n") == "quote(p(abreak()lazy)quote(p(b)))");
  CHECK(outline_of("    a_b *c*\n      d\n") == "pre[:a_b *c*\n  d\n]()");
  CHECK(outline_of("- [ ] a\n- [x] b\n") == "list(item[open](a)item[done](b))");
  CHECK(outline_of("> [!WARNING]\n> Hot.\n") == "quote[warning](p(Hot.))");
  CHECK(outline_of("<div class=\"a_b\">\n*x*\n</div>\n\ny") ==
        "html[<div class=\"a_b\">\n*x*\n</div>\n]()p(y)");
  CHECK(outline_of("<!-- a\n\n# b -->\nc") == "html[<!-- a\n\n# b -->\n]()p(c)");
  CHECK(outline_of("It was\n1986. A year\n    - of this\n") ==
        "p(It wasbreak()1986. A yearbreak()- of this)");
}

TEST_CASE("inlines") {
  CHECK(outline_of("**a *b*** ~~c~~ ~4 to ~5~") == "p(strong(a em(b)) del(c) ~4 to ~5~)");
  CHECK(outline_of("`` a`b `` \\* &amp; &#x3c0; &oslash; a ` b") == "p(code[a`b]() * & π ø a ` b)");
  CHECK(outline_of("<kbd>C</kbd> 1 < 2") == "p(html[<kbd>]()Chtml[</kbd>]() 1 < 2)");
  CHECK(outline_of("[a *b*](https://x.org/a_(b)?c=$d$&amp;e \"t\") ![i](https://x.org/i)") ==
        "p(link[https://x.org/a_(b)?c=$d$&e](a em(b)) image[https://x.org/i](i))");
  CHECK(outline_of("[a][R], [r] and [`c`].\n\n[r]: https://x.org\n[`c`]:\n  https://y.org 'T'\n") ==
        "p(link[https://x.org](a), link[https://x.org](r) and link[https://y.org](code[c]()).)");
  CHECK(outline_of("<https://x.org> (www.y.org/a_b_c). <me@x.org>") ==
        "p(link[https://x.org](https://x.org) (link[http://www.y.org/a_b_c](www.y.org/a_b_c)). "
        "link[mailto:me@x.org](me@x.org))");
  CHECK(outline_of("见https://x.org/a。共3次") ==
        "p(见link[https://x.org/a](https://x.org/a)。共3次)");
  CHECK(outline_of("[https://x.org](https://y.org)") == "p(link[https://y.org](https://x.org))");
}

TEST_CASE("one tilde strikes out words, and a bare e-mail address is a link") {
  CHECK(outline_of("~one~ *a* ~~b~~, 3~5和7~9") == "p(del(one) em(a) del(b), 3~5和7~9)");
  CHECK(outline_of("~[1](=a)–~[2](=b)") == "p(~claim[a](1)–~claim[b](2))");
  CHECK(outline_of("To a.b+c@x-1.org. _d_e@y.org_ f@g h@1.2") ==
        "p(To link[mailto:a.b+c@x-1.org](a.b+c@x-1.org). em(link[mailto:d_e@y.org](d_e@y.org)) "
        "f@g h@1.2)");
}

TEST_CASE("an entity is resolved in text and in a link") {
  CHECK(outline_of("&quot;&lt;&amp;lt;&nosuch;&#0;") == "p(\"<&lt;&nosuch;\uFFFD)");
  const Book book = load_files({{"a.md", "[x](f&ouml;.csv)"}, {"fö.csv", ""}}, "a.md");
  CHECK(messages(book.diagnostics) == "");
  CHECK(first_page(book).links.at(0).destination == "fö.csv");
}

TEST_CASE("no tag hides the rest of the page") {
  for (const std::string name : {"title", "script", "textarea", "template", "STYLE", "select"}) {
    for (const std::string& prose : {"Put it in a <" + name + "> tag.", "Use <" + name + " a=1>.",
                                     "From <" + name + "> to </" + name + ">."}) {
      CHECK(outline_of(prose) == "p(" + prose + ")");
    }
    CHECK(faults_of("a\n\n<" + name + ">\n\nb\n") == "3:unclosed-html");
    CHECK(faults_of("<div><" + name + "></div>\n\nb\n") == "1:unclosed-html");
  }
  CHECK(outline_of("A <title>B</title>") == "p(A <title>B</title>)");
  CHECK(outline_of("A <svg><title>B</title></svg>") ==
        "p(A html[<svg>]()html[<title>]()Bhtml[</title>]()html[</svg>]())");
  CHECK(outline_of("A <video controls> </video>") ==
        "p(A html[<video controls>]() html[</video>]())");
  CHECK(faults_of("A <details>\n\nb\n") == "1:unclosed-html");
  CHECK(faults_of("A <details>\n\nb </details>\n") == "");
  CHECK(faults_of("<div title=\"a>\n\nb\n") == "1:unclosed-html");
}

TEST_CASE("text remembers where it stood") {
  const Book book = load_text("> - a \\* &lt;\n>   b [c](https://x.org \"t\") *d*\n");
  const Page& page = first_page(book);
  const Node& item = page.root.children.at(0).children.at(0).children.at(0);
  const Excerpt& text = item.children.at(0).as<node::Text>()->text;
  CHECK(text.text() == "a * <");
  CHECK(page.source.slice(text.origin(4, 5)) == "&lt;");
  CHECK(page.source.slice(page.links.at(0).span) == "[c](https://x.org \"t\")");
  CHECK(page.source.slice(item.children.back().span) == "*d*");
}

TEST_CASE("math") {
  CHECK(outline_of("$a*b$ and $c_1*d$") == "p(math[a*b]() and math[c_1*d]())");
  CHECK(outline_of("$5 and $10") == "p($5 and $10)");
  CHECK(outline_of("$5 or [3](=n) for 10$") == "p($5 or claim[n](3) for 10$)");
  CHECK(outline_of("$[5](=a)-$[9](=b), [$5](=c)/[$6](=d)") ==
        "p($claim[a](5)-$claim[b](9), claim[c]($5)/claim[d]($6))");
  CHECK(outline_of("\\$a\\$ $`b`$") == "p($a$ math[b]())");
  CHECK(outline_of("So\n$$\na\n=\n- b\n$$\nholds") == "p(Sobreak()math[a\n=\n- b]()break()holds)");
  CHECK(outline_of("> $$ a\n> + b $$\n") == "quote(p(math[a\n+ b]()))");
  CHECK(outline_of("```math\na\n\nb\n```\n") == "p(math[a\n\nb]())");
  CHECK(faults_of("$$\na\n\nb\n") == "1:unclosed-math");
}

TEST_CASE("tables") {
  const std::string head = "table(row(cell(a)cell(b)cell(c))";
  CHECK(outline_of("|a|b|c|\n|-|:-:|-:|\n|1||3|\n") == head + "row(cell(1)cell()cell(3)))");
  CHECK(outline_of("Prose\na | b | c\n- | - | -\n1 | 2\n") ==
        "p(Prose)" + head + "row(cell(1)cell(2)cell()))");
  CHECK(outline_of("|a|b|c|\n|-|-|-|\n|$|x|$|`a|b`|[1](=n[s == \"a|b\"])|\n") ==
        head + "row(cell(math[|x|]())cell(code[a|b]())cell(claim[n[s == \"a|b\"]](1))))");
  CHECK(outline_of("|a|b|c|\n|-|-|-|\n|$5|6$|`a\\|b`|\n") ==
        head + "row(cell($5)cell(6$)cell(code[a|b]())))");
  CHECK(outline_of("|a|b|c|\n|-|-|-|\n|- x|1. y|# z|\n") ==
        head + "row(cell(- x)cell(1. y)cell(# z)))");
  CHECK(faults_of("|a|b|\n|-|-|\n|1|2|[3](=n)|\n") == "3:surplus-cell");
  CHECK(outline_of("- |a|\n  |-|\n  |1|\n") == "list(item(table(row(cell(a))row(cell(1)))))");
}

TEST_CASE("Chinese") {
  CHECK(outline_of("**注意：**这里") == "p(strong(注意：)这里)");
  CHECK(outline_of("再**来**。是**“甲”**和**（乙）**的") ==
        "p(再strong(来)。是strong(“甲”)和strong(（乙）)的)");
  CHECK(outline_of("高**[1](=a)**米，_中文_。") == "p(高strong(claim[a](1))米，em(中文)。)");
  CHECK(outline_of("第一行\n**第二**行。\nRK4\nand") == "p(第一行strong(第二)行。RK4break()and)");
  CHECK(outline_of("# 固定步长：积压\n## 固定步长，积压") ==
        "h[1#固定步长积压](固定步长：积压)h[2#固定步长积压-1](固定步长，积压)");
}

TEST_CASE("containers") {
  CHECK(outline_of("::: exercise \"A *b*\" {#x}\ntext\n::: answer\n- c\n:::\n:::\n") ==
        "container[1](group(A em(b))p(text)container(group()list(item(c))))");
  CHECK(outline_of("- :::note\n  a\n  :::\n") == "list(item(container(group()p(a))))");
  CHECK(faults_of("::: note\na\n") == "1:unclosed-container");
  CHECK(faults_of("a\n:::\n") == "2:stray-container-end");
  CHECK(
      contains(messages(load_text("::: exersise\n:::\n").diagnostics), "did you mean `exercise`?"));
}

TEST_CASE("footnotes") {
  CHECK(
      outline_of("[^b]: Two[^c]\n\n    more\n\nA[^a] B[^b] A[^A].\n\n[^a]: word\n[^c]: Three\n") ==
      "p(Anote[1]() Bnote[2]() Anote[1]().)footnote[1](p(word))footnote[2](p(Twonote[3]())p(more))footnote[3](p(Three))");
  CHECK(faults_of("A[^a]\n") == "1:unknown-footnote");
  CHECK(faults_of("A[^a]\n\n[^a]: x\n[^a]: y\n") == "4:duplicate-footnote");
  CHECK(outline_of("[^a]: [1](=n)\n") == "footnote[1](p(claim[n](1))) !1:unused-footnote");
}

TEST_CASE("citations") {
  const FileSet files{{"a.md", "[@k, p. 3; @j] [@me](https://x.org)\n\n[@kk]\n"},
                      {"references.toml", "[k]\ntitle = \"T\"\nyear = 1687\n[j]\ntitle = \"U\"\n"}};
  const Book book = load_files(files, "a.md");
  CHECK(outline(first_page(book)) ==
        "p(cite[k:p. 3]()cite[j:]() link[https://x.org](@me))p(cite[kk:]())");
  CHECK(lines_and_codes(book.diagnostics) == "3:unknown-citation");
  CHECK(book.bibliography.at(1).year == "1687");
  CHECK(lines_and_codes(
            load_files({{"a.md", ""}, {"references.toml", "[k]\ntitel = \"T\"\n"}}, "a.md")
                .diagnostics) == "1:bad-references 2:bad-references");
}

TEST_CASE("front matter gives only a title") {
  const Book book = load_text("---\ntitle: \"A: b\"\ntags:\n  - 3\n---\n# C\n");
  CHECK(first_page(book).title == "A: b");
  CHECK(outline(first_page(book)) == "h[1#c](C)");
  CHECK(first_page(load_text("text\n")).title == "a");
  CHECK(outline_of("---\n\nIt is [1](=n).\n\n---\n") == "rule()p(It is claim[n](1).)rule()");
}

TEST_CASE("a file gives the same tree however it was saved") {
  const std::string clean =
      "# A b\n\n- x [1 m](=a + b)\n\n```cpp hide\nint x;\n```\n\n::: note\nc\n:::\n";
  const std::string tree = outline_of(clean);
  CHECK(outline_of("\xEF\xBB\xBF" + replace_all(clean, "\n", "\r\n")) == tree);
  CHECK(outline_of(clean.substr(0, clean.size() - 1)) == tree);
  CHECK(outline_of(replace_all(clean, "\n", " \n")) == tree);
  const Book spaced = load_text(replace_all(clean, " ", "\u00A0"));
  CHECK(replace_all(outline(first_page(spaced)), "\u00A0", " ") == tree);
  CHECK(spaced.chapters[0].snippets.at(0).code.text() == "int x;\n");
  CHECK(contains(messages(load_text("caf\xE9\n").diagnostics), "UTF-8"));
}
