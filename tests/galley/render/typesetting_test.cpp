#include "galley/render/typeset/typesetting.hpp"

#include <doctest/doctest.h>

#include "sample.hpp"

#include "galley/source/load.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

Diagnostics math_faults(const TempBook& book) {
  Build build(book);
  return check_math(load_book({.path = book.root() / "a.md"}), build.context);
}

/// The work for which a build of a.md starts the script engine.
std::string engine_work(const TempBook& book) {
  Build build(book);
  std::string work;
  build.context.progress = [&](std::string_view what) { work.append(what).append(";"); };
  const Book loaded = load_book({.path = book.root() / "a.md"});
  Typesetting typesetting;
  typesetting.add_formulas(loaded, build.context);
  typesetting.add_code(loaded, {}, build.context);
  return work;
}

}  // namespace

TEST_CASE("each formula that KaTeX refuses is an error at its line, from the cache too") {
  const TempBook book(FileSet{{"a.md",
                               "Fine: $x^y$, $\\text{速度}$, $𝑥$.\n\n"
                               "$\\fraq{a}{b}$\n\n"
                               "$$\\frac{a}{$$\n\n"
                               "$\\href{https://example.org}{x}$\n\n"
                               "$\\includegraphics{a.png}$\n\n"
                               "$\\def\\a{\\a}\\a$\n"}});
  for (int build = 0; build < 2; ++build) {
    const Diagnostics faults = math_faults(book);
    CHECK(lines_and_codes(faults) ==
          "3:math-syntax 5:math-syntax 7:math-syntax 9:math-syntax 11:math-syntax");
    CHECK_HAS(messages(faults), "Undefined control sequence: \\fraq\n");
    CHECK_HAS(messages(faults), "\\href is not available");
  }
}

TEST_CASE("a formula nested beyond reason is an error, not a crash") {
  const TempBook book(
      FileSet{{"a.md", "$" + std::string(20'000, '{') + std::string(20'000, '}') + "$\n"}});
  CHECK(lines_and_codes(math_faults(book)) == "1:math-syntax");
}

TEST_CASE("the engine starts only for a new formula or new code") {
  const TempBook book(
      FileSet{{"a.md", "$a$, $b = \\href{=b}{2}$ and $c$.\n\n```cpp\nint one;\n```\n"}});
  CHECK(engine_work(book) == "typesetting formulas;highlighting code;");
  CHECK(engine_work(book).empty());

  book.edit("a.md", "$a$, ", "A [new](=claim) sentence.\n\n$c$ moved, ");
  CHECK(engine_work(book).empty());

  book.edit("a.md", "and $c$", "and $d$");
  CHECK(engine_work(book) == "typesetting formulas;");
  book.edit("a.md", "one", "two");
  CHECK(engine_work(book) == "highlighting code;");
}

TEST_CASE("highlighting keeps the text, and closes its elements on each line") {
  const std::string code = "/* <a>\n & \"𝑥\" */\n";
  const TempBook book(
      FileSet{{"a.md", "```cpp\n" + code +
                           "```\n\n```no-such-language\n<b>\n```\n\n```sh\necho hi\n```\n"}});
  Build build(book);
  Typesetting typesetting;
  typesetting.add_code(load_book({.path = book.root() / "a.md"}), {}, build.context);
  CHECK(
      typesetting.code(code, "cpp") ==
      "<span class=\"c\">/* &lt;a&gt;</span>\n<span class=\"c\"> &amp; &quot;𝑥&quot; */</span>\n");
  CHECK(typesetting.code("<b>\n", "no-such-language") == "&lt;b&gt;\n");
  CHECK_HAS(typesetting.code("echo hi\n", "sh"), "echo</span>");
}

TEST_CASE("a missing library is named with its package, and only if the book needs it") {
  const TempBook book(
      {{"words.md", "Words.\n"}, {"math.md", "$x$\n"}, {"code.md", "```python\npass\n```\n"}});
  const auto build = [&](const char* file) {
    return book.galley({"build", file}, {"GALLEY_KATEX=" + book.root().string(),
                                         "GALLEY_PRISM=" + book.root().string()});
  };
  CHECK(build("words.md").status == 0);
  for (const auto& [file, package] :
       {std::pair{"math.md", "libjs-katex"}, {"code.md", "node-prismjs"}}) {
    const Outcome outcome = build(file);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, package));
  }
}
