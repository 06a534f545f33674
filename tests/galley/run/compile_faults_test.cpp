#include <doctest/doctest.h>

#include "running.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

/// With the precompiled header that a second build makes, the many small units cost little.
Results run_with(const TempBook& book, const std::string& compiler) {
  const std::string chapter = book.read(chapter_file);
  const RunOptions options{.configuration = {.compiler = compiler}};
  for (const char* warm_up : {"```cpp\n1;\n```\n", "```cpp\n2;\n```\n"}) {
    book.write(chapter_file, warm_up);
    run(book, options);
  }
  book.write(chapter_file, chapter);
  return run(book, options);
}

}  // namespace

TEST_CASE("one run finds each snippet's compile error, with a hint, and runs the rest") {
  const TempBook book(one_chapter(R"md(
```cpp defs
template <class T> int size_of(T x) { return x.size(); }
int undefined_function();
```
```cpp
int speed = 1;
book::value("before", speed);
```
```cpp
CHECK(sped == 1);  //! compile-error
CHECK(sped == 2);
```
```cpp
int square(int x) { return x * y; }  //! compile-error
CHECK(square(2) == 4);
```
- In a list:

  ```cpp
  int 高 = 1;
  size_of(高);  //! compile-error
  ```
```cpp
int missing_semicolon = 1  //! compile-error
```
```cpp
if (true) {  //! compile-error
```
```cpp
int unused = 0;
undefined_function();  //! link-error
```
```cpp norun
book::value("pointer", new int);  //! compile-error
```
```cpp
book::value("after", 2);
```
```cpp fails="discards qualifiers" fails="not marked const"
const std::string text;
text.clear();
```
```cpp fails="undefined reference to 'undefined_function()'"
undefined_function();
```
```cpp defs fails="No such file" fails="file not found"
#include <nowhere.hpp>
```
```cpp fails="echoed"
int x = "echoed";  //^ fails-mismatch
```
```cpp fails="anything"
int fine = 0;  //^ fails-compiles
```
)md"));
  for (const std::string compiler : {"g++", "clang++"}) {
    CAPTURE(compiler);
    const Results results = run_with(book, compiler);
    const std::string said = messages(results.diagnostics);
    INFO(said);
    CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));

    CHECK(contains(said, "only numbers, bool and strings can be published"));
    CHECK(!contains(said, "snippet-"));
    CHECK(!contains(said, book.root().string()));
    CHECK(results.diagnostics.at(0).location.column == 7);
    CHECK(value_of(results, "before") == "1");
    CHECK(value_of(results, "after") == "2");
    CHECK(contains(results.chapters[0].snippets[10].expected_failure, "const"));
    CHECK(results.counts.failed == 9);
  }
}

TEST_CASE("broken snippets cost no compilation each, and their neighbours no verdict") {
  const auto fenced = [](const std::string& code) { return "```cpp\n" + code + "\n```\n"; };
  std::string chapter = "```cpp defs\n#define END }\n```\n";
  for (int round = 0; round < 5; ++round) {
    for (const char* broken : {"missing();", "int last = 1", "int x = ;", "if (true) {"})
      chapter += fenced(broken + std::string("  //! compile-error")) + fenced("CHECK(1 == 1);");
  }
  for (const char* fine : {"extern int clash;", "extern double clash;", "if (true) { END"})
    chapter += fenced(fine);
  for (const std::string compiler : {"g++", "clang++"}) {
    CAPTURE(compiler);
    const TempBook book(one_chapter(chapter, "compiler = './counting'"));
    add_counting_compiler(book, compiler);
    const Results results = run(book);
    CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
    CHECK(results.counts.failed == 20);
    CHECK(results.diagnostics.back().message == "expected '}' to match this '{'");
    CHECK(results.diagnostics.back().location.column == 11);
    CHECK(compiler_runs(book) < 20);
  }
}

TEST_CASE("what the compiler concluded for one snippet is not held against a later one") {
  const TempBook book(one_chapter(R"md(
```cpp defs
struct P {};
template <class T> constexpr bool has_order = requires(T a) { a < a; };
```
```cpp
static_assert(has_order<P>);  //! compile-error
```
```cpp defs
bool operator<(P, P) { return false; }
```
```cpp
static_assert(has_order<P>);
```
)md"));
  CHECK(lines_and_codes(run(book).diagnostics) == marked_faults(book));
}

TEST_CASE("broken definitions and includes cause no further errors, and hide none") {
  const TempBook book(one_chapter(R"md(
```cpp
#include "absent.hpp"  //! compile-error
from_absent();
```
```cpp defs
int broken() { return 1 +; }  //! compile-error
```
```cpp defs
int built_on_broken() { return broken(); }
```
```cpp defs
int sound() { return 5; }
```
```cpp
built_on_broken();
```
```cpp
int own = "fault";  //! compile-error
```
```cpp
book::value("sound", sound());
```
)md"));
  const Results results = run_with(book, "clang++");
  CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
  CHECK(value_of(results, "sound") == "5");
}

TEST_CASE("a fault in the library is reported once, in its own file") {
  const std::string chapter = "```cpp\n#include <lib.hpp>\nCHECK(f() == 1);\n```\n";
  const TempBook book(
      one_chapter(chapter, "compiler = 'clang++'\ninclude = ['src']\nsources = ['src/lib.cpp']",
                  {{"chapters/two.md", chapter},
                   {"src/lib.hpp", "int f();\n"},
                   {"src/lib.cpp", "#include \"lib.hpp\"\nint f() { return one; }\n"}}));
  const Results in_source = run(book);
  REQUIRE(lines_and_codes(in_source.diagnostics) == "2:compile-error");
  CHECK(in_source.diagnostics[0].location.file == "src/lib.cpp");
  CHECK(!in_source.chapters[0].complete);

  book.edit("src/lib.cpp", "one", "1");
  book.write("src/lib.hpp", "int f();\n\nint g() = nonsense;\n");
  const Results in_header = run(book);
  REQUIRE(lines_and_codes(in_header.diagnostics) == "3:compile-error");
  CHECK(in_header.diagnostics[0].location.file == "src/lib.hpp");

  book.write("src/lib.hpp", "int f();\n");
  CHECK(messages(run(book).diagnostics) == "");
}

TEST_CASE("what a neighbour instantiates is no fault of a snippet") {
  const TempBook book(one_chapter(R"md(
```cpp defs
template <class T> struct S { friend int f() { return 1; } };
```
```cpp
S<int> a;
```
```cpp
S<double> b;
```
)md"));
  CHECK(messages(run(book).diagnostics) == "");
}
