#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "galley/source/load.hpp"
#include "outline.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

/// "NUMBER:KEY", after the title of a part that starts there.
std::string contents_of(const Book& book) {
  std::vector<std::string> entries;
  for (const Chapter& chapter : book.chapters) {
    entries.push_back((chapter.part.empty() ? "" : "[" + chapter.part + "]") + chapter.number +
                      ":" + chapter.key);
  }
  return join(entries, " ");
}

Diagnostics refusal_of_toml(const std::string& toml) {
  return refusal_of({{"book.toml", toml}, {"chapters/a.md", ""}});
}

}  // namespace

TEST_CASE("chapters are in natural order, and numbered by position") {
  const Book book = load_files({{"chapters/10-c.md", ""},
                                {"chapters/2-b-b.md", ""},
                                {"chapters/00-a.md", ""},
                                {"chapters/9-x.md", "---\nnumbered: false\n---\n"},
                                {"chapters/.#2-b.md", ""},
                                {"chapters/index.md", ""},
                                {"chapters/node.js.md", ""}});
  CHECK(contents_of(book) == ":index :00-a 1:2-b-b :9-x 2:10-c 3:node.js");
  CHECK(book.chapters[2].name == "b_b");
  CHECK(book.diagnostics.empty());
  CHECK_FALSE(book.config.strict);
}

TEST_CASE("`chapters` gives order, parts and nesting") {
  const Book book = load_files({{"book.toml", R"(chapters = ["README.md", { part = "P", chapters = [
                          { file = "chapters/y/a.md", chapters = ["x/*.md"] }, "b", ["c.md"]] }])"},
                                {"README.md", "---\nnumbered: false\n---\n"},
                                {"chapters/y/a.md", ""},
                                {"chapters/x/a.md", ""},
                                {"chapters/x/b.md", ""},
                                {"chapters/b.md", ""},
                                {"chapters/c.md", ""},
                                {"chapters/left.md", ""},
                                {"chapters/_draft.md", ""}});
  CHECK(contents_of(book) == ":README [P]1:y/a 1.1:x/a 1.2:x/b 2:b 2.1:c");
  CHECK(book.chapters[2].depth == 1);
  REQUIRE(lines_and_codes(book.diagnostics) == "0:unlisted-chapter");
  CHECK(book.diagnostics[0].location.file == "chapters/left.md");
}

TEST_CASE("no file under chapters/ is left out in silence") {
  const auto faults = [](const FileSet& files) {
    return lines_and_codes(load_files(files).diagnostics);
  };
  CHECK(faults({{"chapters/a.md", ""}, {"chapters/x/b.md", ""}}) == "0:unlisted-chapter");
  CHECK(faults({{"chapters/a.md", ""}, {"chapters/a.zh.md", ""}}) == "0:undeclared-translation");
  CHECK(faults({{"chapters/a.md", ""},
                {"chapters/b.zh.md", ""},
                {"book.toml", "translations = [\"zh\"]"}}) == "0:orphan-translation");
}

TEST_CASE("book.toml") {
  const Config config =
      load_files(
          {{"book.toml",
            "\xEF\xBB\xBFtitle\u00A0= \"T\u00A0U\"\r\n[cpp]\r\ntimeout = 2\r\nflags = [\"-g\"]"},
           {"chapters/a.md", ""}})
          .config;
  CHECK(config.title == "T\u00A0U");
  CHECK(config.strict);
  CHECK(config.cpp.timeout == 2);
  CHECK(config.cpp.standard == "c++20");
  CHECK(config.cpp.flags == std::vector<std::string>{"-g"});
}

TEST_CASE("every fault of book.toml is refused at its line") {
  const Diagnostics faults = refusal_of_toml(
      "titel = \"T\"\nstrict = \"no\"\n[cpp]\nflags = \"-g\"\ntimeout = 0\nlanguage = \"zh\"\n");
  CHECK(lines_and_codes(faults) ==
        "1:bad-config 2:bad-config 4:bad-config 5:bad-config 6:bad-config");
  CHECK(contains(messages(faults), "did you mean `title`?"));
  CHECK(contains(messages(faults), "such as [\"-g\"]"));
  CHECK(contains(messages(faults), "move it above"));
  CHECK(contains(messages(refusal_of_toml("title = “T”")), "ASCII quotes"));
  for (const char* toml :
       {"title = ", "cpp = 1", "language = \"../x\"", "translations = [\"en\"]",
        "chapters = [\"b.md\"]", "chapters = [\"a.md\", \"a\"]", "chapters = [1]",
        "chapters = [\"a\", { part = \"P\" }]", "cpp.standard = \"20\""}) {
    CAPTURE(std::string(toml));
    CHECK(lines_and_codes(refusal_of_toml(toml)) == "1:bad-config");
  }
  CHECK(lines_and_codes(refusal_of({{"book.toml", ""}})) == "0:no-chapters");
  CHECK(lines_and_codes(refusal_of({}, "a.md")) == "0:no-such-path");
  CHECK(lines_and_codes(refusal_of({{"a.cpp", ""}}, "a.cpp")) == "0:not-markdown");
}

TEST_CASE("PATH") {
  const FileSet files{{"book.toml", "translations = [\"zh\"]\n[cpp]\ninclude = [\"src\"]\n"},
                      {"chapters/1-a.md", "[1](=b:x)"},
                      {"chapters/1-a.zh.md", ""},
                      {"chapters/2-b.md", ""},
                      {"chapters/3-c.md", "[2] (=b) [1] (=a)"},
                      {"README.md", ""},
                      {"docs/d.md", ""}};
  for (const char* path : {"chapters/1-a.md", "chapters/1-a.zh.md"}) {
    const Book book = load_files(files, path);
    REQUIRE(book.chapters.size() == 3);
    CHECK(book.diagnostics.empty());
    CHECK(book.chapters[0].checked);
    CHECK((book.chapters[1].runs && !book.chapters[1].checked));
    CHECK_FALSE(book.chapters[2].runs);
  }
  CHECK(load_files(files, "chapters").diagnostics.size() == 2);
  const Book readme = load_files(files, "README.md");
  CHECK(contents_of(readme) == ":README");
  CHECK(readme.config.lone_file);
  CHECK(readme.config.cpp.include == std::vector<std::string>{"src"});
  CHECK(load_files(files, "docs/d.md").config.cpp.include.empty());
}

TEST_CASE("an extra configuration adds to [cpp]") {
  const TempBook book(
      {{"book.toml", "[cpp]\nflags = [\"-a\"]\ncompiler = \"x\"\n"},
       {"chapters/a.md", ""},
       {"extra.toml", "[cpp]\nflags = [\"-b\"]\ncompiler = \"y\"\nstandard = \"c++17\"\n"}});
  LoadOptions options;
  options.path = book.root();
  options.extra_config = book.root() / "extra.toml";
  const CppConfig cpp = load_config(options).cpp;
  CHECK(cpp.flags == std::vector<std::string>{"-a", "-b"});
  CHECK(cpp.compiler == "y");
  CHECK(cpp.standard == "c++17");
  book.write("book.toml", "cpp.standard = \"c++20\"\n");
  CHECK(load_config(options).cpp.standard == "c++20");
}
