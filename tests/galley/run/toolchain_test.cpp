#include <doctest/doctest.h>

#include <cstdlib>

#include "running.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("a compiler is needed only where there is something to compile") {
  const TempBook book(one_chapter("```cpp ignore\nx\n```\n", "compiler = 'no-such-compiler'"));
  const Results results = run(book);
  CHECK(results.compiler == "");
  CHECK(results.chapters[0].complete);
  book.edit(chapter_file, " ignore", "");
  CHECK_THROWS_AS(run(book), Fatal);
}

TEST_CASE("settings that cannot work stop Galley") {
  for (const char* setting :
       {"flags = ['-fno-such-flag']", "link = ['-static']", "sources = ['none/*.cpp']",
        "launcher = 'no-such-launcher'", "launcher = 'false'"}) {
    CAPTURE(setting);
    CHECK_THROWS_AS(run(TempBook(one_chapter("```cpp\nint x;\n```\n", setting))), Fatal);
  }
}

TEST_CASE("flags that the prebuilt runner cannot serve get one built from source") {
  const TempBook book(one_chapter(R"md(
```cpp
book::value("text", std::string("of the old ABI"));
std::ofstream(book::output("a.txt")) << "a";
CHECK(std::string("a") == "b");  //! check-failed
```
)md",
                                  "compiler = 'clang++'\nflags = ['-D_GLIBCXX_USE_CXX11_ABI=0']"));
  CHECK(lines_and_codes(run(book).diagnostics) == marked_faults(book));
}

TEST_CASE("ccache serves a build whose own cache is gone") {
  const TempBook book(one_chapter("```cpp\nbook::value(\"x\", 1);\n```\n", "launcher = 'ccache'"));
  const ScopedVariable folder("CCACHE_DIR", book.root() / "ccache");
  CHECK(value_of(run(book), "x") == "1");
  fs::remove_all(book.root() / ".galley");
  CHECK(value_of(run(book), "x") == "1");
  const Outcome statistics = run_process({.arguments = {"ccache", "--print-stats"}});
  CHECK(contains(statistics.out, "cache_miss\t1\n"));
  CHECK(contains(statistics.out, "_cache_hit\t1\n"));
}

TEST_CASE("sanitizers report at the chapter's line") {
  const TempBook book(one_chapter(R"md(
```cpp
std::vector<int> small(2);
std::cout << small[2];  //! sanitizer
```
```cpp
std::vector<int> small(2);
std::cout << small.data()[2];  //! sanitizer
```
```cpp
std::vector<int> roomy(2);
roomy.reserve(8);
std::cout << roomy[roomy.size()];  //! sanitizer
```
```cpp
std::optional<int> none;
std::cout << *none;  //! sanitizer
```
```cpp
assert(std::sqrt(4.0) == 3);  //! crash
```
```cpp
int most = std::numeric_limits<int>::max();
std::cout << most + 1;  //! sanitizer
```
```cpp
for (int i = 0; i < 9; ++i) *new int = 1;  //! sanitizer
```
```cpp
int n = 0;
std::ifstream("n.txt") >> n;
book::value("n", n);
```
)md"));
  for (const std::string compiler : {"g++", "clang++"}) {
    CAPTURE(compiler);
    const RunOptions options{.configuration = {.compiler = compiler, .sanitize = true}};
    book.write("chapters/n.txt", "1");
    const Results results = run(book, options);
    INFO(messages(results.diagnostics));
    CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
    CHECK(contains(messages(results.diagnostics), "heap-buffer-overflow"));
    book.write("chapters/n.txt", "2");
    CHECK(value_of(run(book, options), "n") == "2");
  }
}
