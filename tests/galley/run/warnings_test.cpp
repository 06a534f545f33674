#include <doctest/doctest.h>

#include "running.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("a failure that doctest tolerates is a warning, and the case still publishes") {
  const TempBook book(one_chapter(R"md(
```cpp defs
TEST_CASE("fails" * doctest::may_fail()) {
  REQUIRE(1 == 2);  //! check-tolerated
}
TEST_CASE("throws" * doctest::may_fail()) { throw 1; }  //! check-tolerated
TEST_CASE("holds" * doctest::may_fail()) { CHECK(1 == 1); }
TEST_CASE("is meant to fail" * doctest::should_fail()) { CHECK(1 == 2); }
```
```cpp
for (int i = 0; i < 3; ++i) WARN(i == 5);  //! check-tolerated
WARN(1 == 1);
MESSAGE("only a remark");
book::value("kept", 1);
if (std::sqrt(4.0) == 3) {
```
```cpp continue
CHECK(false);  //^ snippet-skipped
}
```
)md",
                                  "compiler = 'clang++'"));
  const Results results = run(book);
  CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
  CHECK(!has_errors(results.diagnostics));
  CHECK(value_of(results, "kept") == "1");
  CHECK(dump(run(book)) == dump(results));
}

TEST_CASE("no failure is lost in a comment, an exit status or a header") {
  const TempBook book(one_chapter(
      R"md(
```cpp throws="mine"
#include "passing.hpp"
#include "failing.hpp"  //! check-failed
throw std::logic_error("mine");
```
```cpp
int x = 1; /* left open  //! compile-error
```
```cpp continue
CHECK(x == 2); /* closed */
```
```cpp fails="unterminated"
/* meant
```
```cpp
int main() { return 256; }  //^ exit-status
```
```cpp
int main() { std::exit(-512); }  //^ exit-status
```
)md",
      "compiler = 'clang++'\nsources = ['own.cpp']",
      {{"chapters/passing.hpp", "TEST_CASE(\"a\") { std::cout << 1; CHECK(true); }\n"},
       {"chapters/failing.hpp", "TEST_CASE(\"b\") {}\nTEST_CASE(\"c\") { CHECK(1 == 2); }\n"},
       {"own.cpp", "#include <doctest/doctest.h>\nTEST_CASE(\"d\") { CHECK(false); }\n"}}));
  const Results results = run(book);
  const std::string said = messages(results.diagnostics);
  INFO(said);
  CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
  CHECK(contains(said, "at chapters/failing.hpp:2"));
  CHECK(contains(said, "exited with status 256"));
  CHECK(results.chapters[0].snippets[0].output == "");
}

TEST_CASE("the compiler's warnings about snippets are shown, also from the cache") {
  const TempBook book(one_chapter(R"md(
```cpp defs
#include "noisy.hpp"
static int used_elsewhere() { return 1; }
const double unused_constant = 2;
template <class T> bool less(T a, unsigned b) { return a < b; }
void prints() { std::printf("%s", 1.5); }  //! compiler-warning
```
```cpp
std::printf("%d", 2.5);  //! compiler-warning
int later = 1;
```
```cpp continue
book::value("later", later);
```
```cpp
CHECK(less(1, 2));  //! compiler-warning
```
```cpp
#define ALONE
CHECK(used_elsewhere() == 1);
```
```cpp norun
int unused = 0;  //! compiler-warning
```
)md",
                                  "flags = ['-Wall', '-Wsign-compare']",
                                  {{"chapters/noisy.hpp", "inline void f() { int idle; }\n"}}));
  for (const std::string compiler : {"g++", "clang++"}) {
    const RunOptions options{.configuration = {.compiler = compiler}};
    const Results results = run(book, options);
    INFO(compiler, "\n", messages(results.diagnostics));
    CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
    CHECK(!has_errors(results.diagnostics));
    CHECK(value_of(results, "later") == "1");
    CHECK(dump(run(book, options)) == dump(results));
  }
}

TEST_CASE("an expected failure with another cause is a warning, which its hint mends") {
  const std::string chapter = R"md(
```cpp fails="const"
const_vec.clear();  //! fails-by-accident
```
```cpp fails="not declared" fails="undeclared"
const_vec.clear();
```
```cpp fails="qualifiers" fails="marked const"
const std::string name;
name.clear();
int size = "text";  //! fails-other-error
```
```cpp fails="deleted"
struct Owner { std::unique_ptr<int> part; };
Owner first;
Owner second = first;
```
```cpp fails="undefined"
int elsewhere();
int n = elsewhere();
```
)md";
  for (const std::string compiler : {"g++", "clang++"}) {
    const TempBook book(one_chapter(chapter, "compiler = '" + compiler + "'"));
    const Results results = run(book);
    INFO(compiler, "\n", messages(results.diagnostics));
    CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
    CHECK(!has_errors(results.diagnostics));
    CHECK(!results.chapters[0].snippets[3].fails_to_link);
    CHECK(results.chapters[0].snippets[4].fails_to_link);
    CHECK(contains(messages(results.diagnostics), "write `fails=\"const_vec\"`"));
    book.edit(chapter_file, "\"const\"", "\"const_vec\"");
    book.edit(chapter_file, "\"qualifiers\"", "\"qualifiers\" fails=\"'int'\"");
    CHECK(messages(run(book).diagnostics) == "");
  }
}
