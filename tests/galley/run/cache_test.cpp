#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <random>
#include <utility>

#include "running.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("only what an edit touches is compiled and run") {
  const TempBook book(one_chapter(R"md(
```cpp
book::value("a", 1);
```
```cpp
CHECK(1 == 2);  //! check-failed
```
```cpp
int wrong = "type";  //! compile-error
```
```cpp fails="not found"
#include <nowhere.hpp>
```
```cpp volatile
book::value("c", 3);
```
```cpp
book::value("d", 4);
```
)md",
                                  "compiler = './counting'"));
  add_counting_compiler(book);
  CHECK(counts(run(book)) == "4 executed, 0 cached");
  CHECK(compiler_runs(book) > 0);

  book.write(chapter_file, "New\n\nprose.\n" + book.read(chapter_file));
  const Results moved = run(book);
  CHECK(counts(moved) == "1 executed, 3 cached");
  CHECK(compiler_runs(book) == 0);
  CHECK(lines_and_codes(moved.diagnostics) == marked_faults(book));
  CHECK(moved.chapters[0].published.values.at(0).origin.line == 6);
  CHECK(moved.chapters[0].snippets[4].is_volatile);

  book.edit(chapter_file, "cpp volatile", "cpp");
  run(book);
  book.edit(chapter_file, "\"a\", 1", "\"a\", 2");
  const Results edited = run(book);
  CHECK(counts(edited) == "1 executed, 3 cached");
  CHECK(value_of(edited, "a") == "2");

  book.write(chapter_file, "```cpp\nstd::set<int> first;\n```\n" + book.read(chapter_file));
  const Results inserted = run(book);
  CHECK(counts(inserted) == "1 executed, 4 cached");

  const TemporaryFolder elsewhere;
  fs::copy(book.root(), elsewhere.path(), fs::copy_options::recursive);
  fs::remove(elsewhere.path() / "runs.log");
  fs::last_write_time(elsewhere.path() / "counting", fs::last_write_time(book.root() / "counting"));
  const Results copied = run_at(elsewhere.path());
  CHECK(counts(copied) == "0 executed, 5 cached");
  CHECK(dump(copied) == dump(inserted));
  CHECK(!fs::exists(elsewhere.path() / "runs.log"));

  for (const auto& entry : fs::directory_iterator(book.root() / ".galley/store")) {
    fs::resize_file(entry, fs::file_size(entry) / 2);
  }
  CHECK(dump(run(book)) == dump(inserted));
}

TEST_CASE("whatever the compiler or linker read, or would now read, is seen") {
  const TempBook book(one_chapter(R"md(
```cpp
#include <lib/outer.hpp>
book::value("sum", inner + optional + FLAG + from_source() + from_archive());
```
)md",
                                  "include = ['first', 'second']\nsources = ['src/*.cpp']\n"
                                  "flags = ['-DFLAG=0']\nlink = ['-Lnear', '-Lfar', 'extra']",
                                  {{"first/unrelated.hpp", ""},
                                   {"second/lib/outer.hpp", R"(#include "inner.hpp"
#if __has_include(<optional.hpp>)
constexpr int optional = 10;
#else
constexpr int optional = 0;
#endif
int from_source();
int from_archive();
)"},
                                   {"second/inner.hpp", "constexpr int inner = 1;\n"},
                                   {"src/a.cpp", "int from_source() { return 100; }\n"},
                                   {"near/.keep", ""},
                                   {"far/.keep", ""}}));
  const auto make_library = [&](const std::string& path, int value) {
    book.write("extra.cpp", fmt::format("int from_archive() {{ return {}; }}\n", value));
    tool(book, {"c++", "-c", "-fPIC", "extra.cpp"});
    tool(book, path.ends_with(".a")
                   ? std::vector<std::string>{"ar", "rc", path, "extra.o"}
                   : std::vector<std::string>{"c++", "-shared", "-o", path, "extra.o"});
  };
  const auto sum = [&] { return value_of(run(book), "sum"); };
  make_library("far/libextra.a", 1000);
  CHECK(sum() == "1101");
  edit_quietly(book, "second/inner.hpp", "1", "2");
  CHECK(sum() == "1102");
  edit_quietly(book, "second/inner.hpp", "2", "1");
  CHECK(counts(run(book)) == "0 executed, 1 cached");
  book.write("first/inner.hpp", "constexpr int inner = 3;\n");
  CHECK(sum() == "1103");
  book.write("second/lib/inner.hpp", "constexpr int inner = 4;\n");
  CHECK(sum() == "1104");
  book.write("first/optional.hpp", "");
  CHECK(sum() == "1114");
  edit_quietly(book, "src/a.cpp", "100", "200");
  CHECK(sum() == "1214");
  make_library("far/libextra.a", 2000);
  CHECK(sum() == "2214");
  make_library("near/libextra.so", 3000);
  CHECK(sum() == "3214");
  make_library("near/libextra.so", 4000);
  CHECK(sum() == "4214");
  book.write("first/vector", "#error shadowed\n");
  CHECK(contains(messages(run(book).diagnostics), "shadowed"));
}

TEST_CASE("a header that comes to shadow one which the compiler names by its real path is seen") {
  const TempBook book(one_chapter("```cpp\n#include <vendor.hpp>\n```\n", "",
                                  {{"first/other.hpp", ""}, {"vendor/vendor.hpp", ""}}));
  book.edit("book.toml", "[cpp]",
            fmt::format("[cpp]\ncompiler = 'g++'\nflags = ['-Ifirst', '-isystem', '{}']",
                        (book.root() / "first/../vendor").string()));
  REQUIRE(messages(run(book).diagnostics) == "");
  book.write("first/vendor.hpp", "#error shadowed\n");
  CHECK(contains(messages(run(book).diagnostics), "shadowed"));
}

TEST_CASE("a file that only the assembler or a quiet -MMD rule would name is seen") {
  for (const std::string compiler : {"g++", "clang++"}) {
    CAPTURE(compiler);
    const TempBook book(
        one_chapter(R"md(
```cpp
#include <vendor.hpp>
book::value("header", vendor);
```
```cpp
asm(".data\ndigit: .incbin \"digit.txt\"\n.text");
extern "C" char digit;
int main() { book::value("embedded", digit - '0'); }
```
)md",
                    "compiler = '" + compiler + "'\nflags = ['-MMD', '-isystem', 'vendor']",
                    {{"vendor/vendor.hpp", "constexpr int vendor = 1;\n"}, {"digit.txt", "1"}}));
    REQUIRE(messages(run(book).diagnostics) == "");
    CHECK(counts(run(book)) == "0 executed, 2 cached");
    book.write("digit.txt", "2");
    CHECK(value_of(run(book), "embedded") == "2");
    book.edit("vendor/vendor.hpp", "1", "2");
    CHECK(value_of(run(book), "header") == "2");
  }
}

TEST_CASE("a file that changes during a build is not remembered as it was") {
  const TempBook book(one_chapter(
      "```cpp\n#include \"n.hpp\"\nbook::value(\"n\", n);\n```\n", "compiler = './meddling'",
      {{"chapters/n.hpp", "int n = 1;\n"},
       {"meddling",
        "#!/bin/sh\nclang++ \"$@\" || exit\n"
        "case \"$*\" in *' -c '*) echo 'int n = 2;' > chapters/n.hpp;; esac\n"}}));
  fs::permissions(book.root() / "meddling", fs::perms::owner_all);
  CHECK(value_of(run(book), "n") == "1");
  CHECK(value_of(run(book), "n") == "2");
}

TEST_CASE("packages and the environment steer the compiler") {
  const TempBook book(
      one_chapter("```cpp\n#include <place.hpp>\nbook::value(\"n\", place + LEVEL);\n```\n",
                  "compiler = 'clang++'\npackages = ['outer']",
                  {{"pc/outer.pc", "Name: o\nDescription: o\nVersion: 1\nRequires: inner\n"},
                   {"pc/inner.pc", "Name: i\nDescription: i\nVersion: 1\nCflags: -DLEVEL=1\n"},
                   {"a/place.hpp", "int place = 10;\n"},
                   {"b/place.hpp", "int place = 20;\n"}}));
  CHECK_THROWS_AS(run(book), Fatal);
  const ScopedVariable search("PKG_CONFIG_PATH", book.root() / "pc");
  const ScopedVariable first("CPATH", book.root() / "a");
  CHECK(value_of(run(book), "n") == "11");
  edit_quietly(book, "pc/inner.pc", "LEVEL=1", "LEVEL=2");
  CHECK(value_of(run(book), "n") == "12");
  const ScopedVariable second("CPATH", book.root() / "b");
  CHECK(value_of(run(book), "n") == "22");
}

TEST_CASE("after any edits, the cache gives what a fresh build gives") {
  const auto snippet = [](int number, unsigned value) {
    return fmt::format(
        "```cpp\nint data = 0;\nstd::ifstream(\"data.txt\") >> data;\nCHECK(data != 3);\n"
        "book::value(\"v{}\", {} + data + level + FLAG + base);\nstd::cout << __FILE__;\n```\n",
        number, value);
  };
  const TempBook book(
      {{"low/level.hpp", "constexpr int level = 1;\n"}, {"chapters/data.txt", "1"}});
  std::vector<std::string> pieces = {snippet(0, 0), snippet(1, 0)};
  std::string name = "one";
  unsigned flag = 0;
  unsigned base = 0;
  // GALLEY_SEED and GALLEY_EDITS make a longer search of this test.
  const auto setting = [](const char* variable, unsigned long usual) {
    return std::getenv(variable) != nullptr ? std::stoul(std::getenv(variable)) : usual;
  };
  std::mt19937 random(static_cast<unsigned>(setting("GALLEY_SEED", 1)));
  const auto below = [&](std::size_t count) { return static_cast<unsigned>(random() % count); };
  const auto level = [&] { return fmt::format("constexpr int level = {};\n", below(3) * 10); };
  int snippets = 2;
  std::vector<std::function<void()>> edits = {
      [&] { pieces.insert(pieces.begin() + below(pieces.size()), "\nProse.\n\n"); },
      [&] { pieces[below(pieces.size())] = snippet(snippets++, below(3)); },
      [&] { pieces.push_back(snippet(snippets++, below(3))); },
      [&] { pieces[below(pieces.size())] = "```cpp\nint wrong = \"type\";\n```\n"; },
      [&] { base = below(3) * 1000; },
      [&] { flag = 100 - flag; },
      [&] { book.write("low/level.hpp", level()); },
      [&] { book.write("high/level.hpp", level()); },
      [&] { fs::remove(book.root() / "high/level.hpp"); },
      [&] { book.write("chapters/data.txt", std::to_string(below(4))); },
      [&] { fs::remove(book.root() / "chapters/data.txt"); },
      [&] { fs::remove(book.root() / "chapters" / (std::exchange(name, name + "x") + ".md")); },
  };
  for (std::size_t step = 0; step < setting("GALLEY_EDITS", edits.size()); ++step) {
    if (step % edits.size() == 0) std::shuffle(edits.begin(), edits.end(), random);
    edits[step % edits.size()]();
    book.write("book.toml", fmt::format("[cpp]\ncompiler = 'clang++'\ninclude = ['high', 'low']\n"
                                        "flags = ['-DFLAG={}']\n",
                                        flag));
    book.write("chapters/" + name + ".md",
               fmt::format("```cpp defs\n#include <level.hpp>\nint base = {};\n```\n{}", base,
                           fmt::join(pieces, "")));
    CAPTURE(step);
    if (below(2) == 0) continue;  // Several edits may come between two builds.
    REQUIRE(dump(run(book, {.jobs = 3})) == dump(run(book, {.reuse = false, .jobs = 1})));
  }
}
