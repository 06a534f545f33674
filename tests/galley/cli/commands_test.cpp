#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;
using nlohmann::json;

namespace {

const std::string chapter = "chapters/01-savings.md";

void start(const TempBook& book) { REQUIRE(book.galley({"init"}).ok()); }

}  // namespace

TEST_CASE("the starter book builds, and a failed build leaves its site alone") {
  const TempBook book;
  start(book);
  const Outcome good = book.galley({"build"});
  REQUIRE_MESSAGE(good.ok(), good.err);
  CHECK(good.out.empty());
  CHECK(good.err.starts_with("ok: 1 snippet (1 run), 4 claims, wrote _book/index.html in "));
  const std::string page = book.read("_book/01-savings.html");

  book.edit(chapter, "[2653.30]", "[2653.32]");
  const Outcome bad = book.galley({"build", "--format", "html,pdf,markdown"});
  CHECK(bad.status == 1);
  CHECK(lines_and_codes(bad) == "21:claim-mismatch");
  CHECK(book.read("_book/01-savings.html") == page);
  CHECK(!book.has("_book/book.pdf"));
  CHECK(!book.has("_book/markdown"));
  CHECK(book.galley({"figures"}).status == 1);
  CHECK(!book.has("figures"));

  const json report = json::parse(book.galley({"check", "--json", "--timings"}).out);
  CHECK(report["ok"] == false);
  CHECK(report["snippets"] == json{{"total", 1},
                                   {"executed", 0},
                                   {"cached", 1},
                                   {"failed", 0},
                                   {"ignored", 0},
                                   {"unchecked", 0}});
  CHECK(report["claims"] == json{{"checked", 4}, {"failed", 1}, {"unchecked", 0}, {"exempt", 0}});
  CHECK(report["diagnostics"][0]["file"] == chapter);
  CHECK(report["diagnostics"][0]["column"] == 62);
  CHECK(report["values"][1] ==
        json{{"chapter", "01-savings"}, {"name", "rate"}, {"value", 0.05}, {"unit", ""}});
  CHECK(report["timings"][0]["line"] == 7);

  const Outcome annotated = book.galley(
      {"check"}, {"GITHUB_ACTIONS=true", "GITHUB_WORKSPACE=" + book.root().parent_path().string()});
  CHECK(annotated.out.starts_with("::error file=" + (book.root().filename() / chapter).string() +
                                  ",line=21,col=62,"));

  book.write("_book/CNAME", "mine");
  CHECK(book.galley({"clean"}).ok());
  CHECK(!book.has(".galley"));
  CHECK(glob_files(book.root(), "_book/**") == std::vector<fs::path>{"_book/CNAME"});
}

TEST_CASE("figures --check sees missing, changed and left-over files, and writes nothing") {
  const TempBook book;
  start(book);
  const std::string svg = "figures/01-savings/growth.svg";
  CHECK(book.galley({"figures", "--check"}).status == 1);
  CHECK(!book.has("figures"));
  REQUIRE(book.galley({"figures"}).ok());
  CHECK(book.galley({"figures", "--check"}).ok());

  book.write(svg, "<svg/>");
  CHECK(
      contains(book.galley({"figures", "--check"}).err, svg + ": error: this file is out of date"));
  REQUIRE(book.galley({"figures"}).ok());

  book.write("chapters/02-other.md", "# Other\n");
  CHECK(book.galley({"figures", "chapters/02-other.md"}).ok());
  CHECK(book.has(svg));
  fs::remove(book.root() / chapter);
  CHECK(contains(book.galley({"figures", "--check"}).err, "no longer has this figure"));
  CHECK(book.galley({"figures"}).ok());
  CHECK(!book.has(svg));
}

TEST_CASE("init overwrites nothing") {
  const TempBook book(FileSet{{chapter, "mine"}});
  CHECK(book.galley({"init"}).status == 2);
  CHECK(book.read(chapter) == "mine");
  CHECK(!book.has("book.toml"));
}

TEST_CASE("what keeps Galley from running exits 2, and is JSON on request") {
  const TempBook book({{"bad/book.toml", "titel = 1\n"}, {"page.md", "# Page\n"}, {"file", ""}});
  const std::vector<std::vector<std::string>> commands{{},
                                                       {"biuld"},
                                                       {"check", "--no-cahce"},
                                                       {"check", "--jobs", "0"},
                                                       {"check", "page.md", "page.md"},
                                                       {"check", "page.md", "-I", "nowhere"},
                                                       {"build", "page.md", "--format", "epub"},
                                                       {"build", "page.md", "--out", "file"},
                                                       {"check"},
                                                       {"check", "missing.md"},
                                                       {"check", "bad"}};
  for (std::vector<std::string> arguments : commands) {
    arguments.emplace_back("--json");
    const Outcome outcome = book.galley(arguments);
    CAPTURE(outcome.out);
    CHECK(outcome.status == 2);
    CHECK(json::parse(outcome.out)["diagnostics"][0]["severity"] == "error");
  }
  CHECK(contains(book.galley({"biuld"}).err, "did you mean `build`?"));
  CHECK(contains(book.galley({"check", "--no-cahce"}).err, "did you mean `--no-cache`?"));
  CHECK(contains(book.galley({"--quiet", "check"}).err, "`--quiet` goes after the command"));
}

TEST_CASE("a lone file needs no book.toml, and no tool that it does not use") {
  const TempBook book(FileSet{{"notes.md", "# Notes\n\nIt took 12 days.\n"}});
  const Outcome lenient = book.galley({"build", "notes.md", "--quiet"}, {"PATH=/nowhere"});
  CHECK(lenient.ok());
  CHECK(lines_and_codes(lenient) == "3:unchecked-number");
  CHECK(!contains(lenient.err, "ok:"));
  CHECK(book.has("_book/notes.html"));
  CHECK(book.galley({"check", "notes.md", "--strict"}).status == 1);
  CHECK(book.galley({"list", "notes.md"}).out ==
        "notes\t" + (book.root() / "notes.md").string() + "\n");
}

TEST_CASE("GALLEY_BOOK serves only where no book lies around") {
  const TempBook book({{"far/chapters/far.md", "# Far\n"}, {"near/chapters/near.md", "# Near\n"}});
  const std::string setting = "GALLEY_BOOK=" + (book.root() / "far").string();
  CHECK(book.galley({"list"}, {setting}).out.starts_with("far\t"));
  CHECK(run_process({{galley_program(), "list"}, book.root() / "near/chapters", {setting}})
            .out.starts_with("near\t"));
}

TEST_CASE("a Galley that has lost its web server says so") {
  const TempBook book(FileSet{{"chapters/a.md", "# A\n"}});
  const fs::path program = book.root() / "prefix/bin/galley";
  make_folder(program.parent_path());
  fs::copy(galley_program(), program);
  fs::create_directory_symlink(galley_program().parent_path().parent_path() / "share",
                               book.root() / "prefix/share");
  const Outcome outcome = run_process({{program, "serve", "--port", "0"}, book.root()});
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "cannot load the web server"));
  CHECK(contains(outcome.err, "http.so"));
}

TEST_CASE("a report that cannot be printed is no pass") {
  const TempBook book(FileSet{{"page.md", "# Page\n"}});
  CHECK(run_process({{"sh", "-c", R"("$0" check page.md --json >/dev/full)", galley_program()},
                     book.root()})
            .status == 2);
}

TEST_CASE("a second key in a citation, and a spaced claim comment after a word, are reported") {
  const TempBook book(
      {{"references.bib", "@book{a, title={T}, author={A}, year={2000}}\n"},
       {"chapters/a.md",
        "# A\n\nSee [@a, @nope].\n\nIt is seven<!-- =x -->.\n\nA line.<!-- = Title = -->\n"}});
  CHECK(lines_and_codes(book.galley({"check"})) == "3:foreign-markup 5:claim-malformed");
}

TEST_CASE("a claim in the title holds in a chapter with a misplaced fence") {
  const TempBook book(FileSet{
      {"chapters/a.md",
       "---\ntitle: The [3](=x) ways\n---\n\n```cpp\nbook::value(\"x\", 3);\n     ```\n\nText.\n"}});
  CHECK(book.galley({"check"}).ok());
}
