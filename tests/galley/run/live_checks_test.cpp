#include <doctest/doctest.h>
#include <fmt/format.h>

#include "running.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

constexpr const char* false_checks = R"md(
```cpp defs
#include "layout.hpp"
void in_defs(int n) { assert(n == 2); }  //! crash
TEST_CASE("in defs") { CHECK(1 == 2); }  //! check-failed
```
```cpp
CHECK(1 == 2);  //! check-failed
CHECK_THROWS(std::sqrt(4.0));  //! check-failed
```
```cpp
assert(std::sqrt(4.0) == 3);  //! crash
```
```cpp
in_defs(N);
```
```cpp
in_header();
const int n = N;
BOOK_VALUES(n);
book::value("agree", sizeof(Layout) == size_in_library() && std::mt19937()() > 0);
```
)md";

const FileSet layout_library = {
    {"chapters/layout.hpp",
     "#include <cassert>\nstruct Layout {\n#ifndef NDEBUG\n  long extra;\n#endif\n};\n"
     "unsigned long size_in_library();\ninline void in_header() { assert(false); }\n"},
    {"layout.cpp",
     "#include \"chapters/layout.hpp\"\n"
     "unsigned long size_in_library() { return sizeof(Layout); }\n"},
    {"flags.rsp", "-DNDEBUG -DDOCTEST_CONFIG_DISABLE -DN=8 -Dfinish=1"},
    {"forced.hpp",
     "#include <cstdio>\n#define NDEBUG\n#define DOCTEST_CONFIG_DISABLE\n#define N 8\n"
     "#define CHECK(...)\n"}};

}  // namespace

TEST_CASE("no flag switches a check off, or breaks Galley's code") {
  const std::pair<const char*, const char*> settings[] = {
      {"g++",
       "'-D', 'NDEBUG', '-Wp,-DDOCTEST_CONFIG_DISABLE,-DN=8', '-Dassert(x)=', '-DGCC=1', '-DT=1', "
       "'-Dvalues=1', '-Ddiscard=1', '-DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS'"},
      {"clang++", "'@flags.rsp'"},
      {"clang++", "'-include', 'forced.hpp'"}};
  for (const auto& [compiler, flags] : settings) {
    const TempBook book(one_chapter(
        false_checks,
        fmt::format("compiler = '{}'\nflags = [{}]\nsources = ['layout.cpp']", compiler, flags),
        layout_library));
    const Results results = run(book);
    INFO(book.read("book.toml"), "\n", messages(results.diagnostics));
    CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
    CHECK(value_of(results, "n") == "8");
    CHECK(value_of(results, "agree") == "true");
  }
}

TEST_CASE("macros of the flags stay hidden in the precompiled header, and follow their file") {
  for (const std::string compiler : {"g++", "clang++"}) {
    const TempBook book(one_chapter("```cpp\nCHECK(N == 8);\n```\n",
                                    "flags = ['@flags.rsp']\ncompiler = '" + compiler + "'",
                                    layout_library));
    CHECK(messages(run(book).diagnostics) == "");
    for (const char* edit : {"8 + 0", "8 + 1"}) {
      book.write(chapter_file, fmt::format("```cpp\nCHECK(N == {});\n```\n", edit));
      CHECK(has_errors(run(book).diagnostics) == (edit == std::string("8 + 1")));
    }
  }
}

TEST_CASE("no macro of a header or snippet switches a check off unseen") {
  const TempBook book(one_chapter(
      R"md(
```cpp defs
#include "quiet.hpp"
#define enter 1
#define runner 2
```
```cpp
assert(std::sqrt(4.0) == 3);  //! crash
```
```cpp
REQUIRE(1 == 2);  //! check-failed
```
```cpp
CHECK(1 == 2);  //! check-redefined
```
```cpp
#undef REQUIRE
#define REQUIRE(x)
REQUIRE(1 == 2);  //! check-redefined
```
```cpp
try {
  std::vector<int>().at(0) = 1;
  REQUIRE(false);
} catch (const std::exception&) {}
#if 0
REQUIRE(false);
#endif
```
)md",
      "compiler = 'clang++'",
      {{"chapters/quiet.hpp",
        "#define NDEBUG\n#define DOCTEST_CONFIG_DISABLE\n#include <cassert>\n"
        "#include <doctest/doctest.h>\n#undef CHECK\n#define CHECK(x) (void)sizeof(x)\n"}}));
  CHECK(lines_and_codes(run(book).diagnostics) == marked_faults(book));
  book.edit(chapter_file, "CHECK(1 == 2);  //! check-redefined",
            "DOCTEST_CHECK(1 == 2);  //! check-failed");
  CHECK(lines_and_codes(run(book).diagnostics) == marked_faults(book));
}

TEST_CASE("checks that the flags make impossible are errors") {
  const TempBook disabled(one_chapter("```cpp\nCHECK(1 == 2);\n```\n",
                                      "compiler = 'clang++'\nflags = ['-DDOCTEST_CONFIG_DISABLE', "
                                      "'-include', 'doctest/doctest.h']"));
  CHECK(contains(messages(run(disabled).diagnostics), "so CHECK would check nothing"));
  const TempBook plain(one_chapter("```cpp\nCHECK_THROWS(std::rand());\n```\n",
                                   "compiler = 'clang++'\nflags = ['-fno-exceptions', "
                                   "'-DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS']"));
  CHECK(lines_and_codes(run(plain).diagnostics) == "2:check-failed");
}

TEST_CASE("a benchmark obeys NDEBUG") {
  const TempBook book(one_chapter("```cpp recorded\nassert(false);\n```\n",
                                  "compiler = 'clang++'\nflags = ['-DNDEBUG']"));
  CHECK(lines_and_codes(record(book).diagnostics) == "");
  book.edit("book.toml", "'-DNDEBUG'", "");
  CHECK(lines_and_codes(record(book).diagnostics) == "2:crash");
}

TEST_CASE("an error that a flag causes names the flag") {
  for (const std::string compiler : {"g++", "clang++"}) {
    const TempBook book(one_chapter("```cpp\n#include \"a.hpp\"\n```\n",
                                    "flags = ['-DN=8']\ncompiler = '" + compiler + "'",
                                    {{"chapters/a.hpp", "\ntemplate <int N> struct A {};\n"},
                                     {"bad.hpp", "\n\nint x = y;\n"}}));
    Diagnostics faults = run(book).diagnostics;
    REQUIRE(lines_and_codes(faults) == "2:compile-error");
    CHECK(faults[0].location.file == "chapters/a.hpp");
    CHECK(contains(messages(faults), "`N` is a macro, from the flag -DN=8"));
    book.edit("book.toml", "'-DN=8'", "'-include', 'bad.hpp'");
    faults = run(book).diagnostics;
    REQUIRE(lines_and_codes(faults) == "3:compile-error");
    CHECK(faults[0].location.file == "bad.hpp");
    CHECK(contains(messages(faults), "-include bad.hpp"));
  }
}

TEST_CASE("a check that one test may fail still fails another") {
  const TempBook book(one_chapter(R"md(
```cpp defs
void helper() { CHECK(1 == 2); }
TEST_CASE("a" * doctest::may_fail()) { helper(); }
TEST_CASE("b") { helper(); }
```
)md"));
  CHECK(lines_and_codes(run(book).diagnostics) == "3:check-tolerated 3:check-failed");
}

TEST_CASE("a header's tests run where a `defs` only includes it") {
  const TempBook book(one_chapter("```cpp defs\n#include \"t.hpp\"  //! check-failed\n```\n", "",
                                  {{"chapters/t.hpp", "TEST_CASE(\"t\") { CHECK(1 == 2); }\n"}}));
  CHECK(lines_and_codes(run(book).diagnostics) == marked_faults(book));
}

TEST_CASE("a snippet that cannot run for a `norun` one before it is no pass") {
  const TempBook book(one_chapter(R"md(
```cpp norun
int x = 1;
```
```cpp
CHECK(x == 2);  //^ needs-norun
```
```cpp norun
CHECK(x == 3);
```
)md"));
  const Results results = run(book);
  CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
  CHECK(has_errors(results.diagnostics));
}

TEST_CASE("without a sanitizer, what looks like its report is only output") {
  const TempBook book(one_chapter(
      "```cpp\nstd::cerr << \"script:3:1: runtime error: division by zero\\n\";\n```\n"));
  CHECK(messages(run(book).diagnostics) == "");
}
