#include "galley/typeset/typesetting.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

#include "galley/base/text.hpp"
#include "galley/check/math.hpp"
#include "galley/source/load.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

Diagnostics math_faults(const TempBook& book) {
  Build build(book);
  const Book loaded = load_book({.path = book.root() / "a.md"});
  return check_math(loaded, {loaded, {}, Highlighting::off, build.context});
}

/// Puts a `node` of the book's own first on PATH. It runs `script`, and then the real one.
std::string path_with_node(const TempBook& book, const std::string& script) {
  book.write_script("bin/node", script + "\nexec " + find_program("node")->string() + " \"$@\"");
  return "PATH=" + (book.root() / "bin").string() + ":" + std::getenv("PATH");
}

/// Stands in for KaTeX, since the formulas that make the real one hang differ between versions.
const std::string unruly_katex = R"(var katex = {renderToString(tex) {
  while (tex == "hang");
  for (const hoard = []; tex == "hoard";) hoard.push(new Uint8Array(1 << 26).fill(1));
  return "<i>" + tex + "</i>";
}};)";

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
    CHECK(contains(messages(faults), "Undefined control sequence: \\fraq\n"));
    CHECK(contains(messages(faults), "\\href is not available"));
  }
}

TEST_CASE("a formula nested beyond reason is an error, not a crash") {
  const TempBook book(
      FileSet{{"a.md", "$" + std::string(20'000, '{') + std::string(20'000, '}') + "$\n"}});
  CHECK(lines_and_codes(math_faults(book)) == "1:math-syntax");
}

TEST_CASE("Node.js starts once for a build, and only for a new formula or new code") {
  const TempBook book(
      FileSet{{"a.md", "$a$, $b = \\href{=}{2}$ and $c$.\n\n```python\none = 1\n```\n"}});
  const std::string path = path_with_node(book, "echo >>" + (book.root() / "starts").string());
  const auto starts = [&] {
    book.write("starts", "");
    const Outcome outcome = book.galley({"build", "a.md"}, {path});
    CHECK_MESSAGE(outcome.ok(), outcome.err);
    return book.read("starts").size();
  };
  CHECK(starts() == 1);
  CHECK(starts() == 0);

  book.edit("a.md", "$a$, ", "A new sentence.\n\n$c$ moved, ");
  CHECK(starts() == 0);

  book.edit("a.md", "and $c$", "and $d$");
  CHECK(starts() == 1);
  book.edit("a.md", "one", "two");
  CHECK(starts() == 1);
}

TEST_CASE("a formula that hangs or exhausts memory is an error at its line, and is tried again") {
  const TempBook book(
      {{"a.md", "$a$\n\n$hang$\n\n$hoard$\n\n$z$\n"}, {"katex.min.js", unruly_katex}});
  const std::string katex = "GALLEY_KATEX=" + book.root().string();
  const Outcome outcome = book.galley({"check", "a.md"}, {katex});
  CHECK(outcome.status == 1);
  CHECK(lines_and_codes(outcome) == "3:math-syntax 5:math-syntax");
  CHECK(contains(outcome.err, "it took more than 10 s"));
  CHECK(contains(outcome.err, "Node.js passed its memory limit"));
  CHECK_FALSE(contains(outcome.err, "dollar sign"));

  const Outcome again = book.galley({"check", "a.md"}, {katex, path_with_node(book, "exit 3")});
  CHECK(again.status == 2);
  CHECK(contains(again.err, "node, which runs KaTeX and Prism, exited with status 3"));
}

TEST_CASE("Ctrl-C ends the typesetting, and nothing is written") {
  const TempBook book({{"a.md", "$hang$\n"}, {"katex.min.js", unruly_katex}});
  const Outcome outcome =
      book.galley({"build", "a.md"},
                  {"GALLEY_KATEX=" + book.root().string(),
                   path_with_node(book, "echo $$ >node.pid; (sleep 0.5; kill -INT $PPID) &")});
  CHECK(outcome.describe() == "was killed by SIGINT");
  CHECK(outcome.err == "");
  CHECK_FALSE(fs::exists("/proc" / fs::path(trim(book.read("node.pid")))));
  CHECK_FALSE(book.has("_book"));
}

TEST_CASE("what a formula prints cannot be taken for an answer") {
  const TempBook book(FileSet{{"a.md", "$\\message{hello} a$ and $\\fraq$\n"}});
  CHECK(lines_and_codes(math_faults(book)) == "1:math-syntax");
}

TEST_CASE("highlighting keeps the text, and closes its elements on each line") {
  const std::string code = "/* <a>\n & \"𝑥\" */\n";
  const TempBook book(
      FileSet{{"a.md", "```cpp\n" + code +
                           "```\n\n```no-such-language\n<b>\n```\n\n```sh\necho hi\n```\n"}});
  Build build(book);
  const Typesetting typesetting(load_book({.path = book.root() / "a.md"}), {}, Highlighting::on,
                                build.context);
  CHECK(
      typesetting.code(code, "cpp") ==
      "<span class=\"c\">/* &lt;a&gt;</span>\n<span class=\"c\"> &amp; &quot;𝑥&quot; */</span>\n");
  CHECK(typesetting.code("<b>\n", "no-such-language") == "&lt;b&gt;\n");
  CHECK(contains(typesetting.code("echo hi\n", "sh"), "echo</span>"));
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

TEST_CASE("without Node.js, only a book that needs it is told the package") {
  const TempBook book({{"words.md", "Words.\n"}, {"math.md", "$x$\n"}});
  CHECK(book.galley({"build", "words.md"}, {"PATH=/nowhere"}).ok());
  const Outcome outcome = book.galley({"check", "math.md"}, {"PATH=/nowhere"});
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "apt install nodejs"));
}
