#include <doctest/doctest.h>

#include <cstdint>
#include <limits>

#include "galley/value/format.hpp"
#include "running.hpp"

using namespace galley;
using namespace galley::testing;
using Status = SnippetResult::Status;

TEST_CASE("each kind of snippet runs, and prints under itself") {
  const TempBook book(one_chapter(R"md(
```cpp defs
#include <twice.hpp>
constexpr int gravity = 2;
```
```cpp
int height = twice(gravity);
std::cout << "first\n";
```
> ```cpp continue
> std::printf("second %d\n", height);
> ```
```cpp ignore
nonsense
```
```cpp
#include "beside.hpp"
int main(int count, char**) {
  std::cout << beside << count << "\n";
  book::value("from_main", twice(4));
}
```
```cpp defs reset
constexpr int gravity = 10;
TEST_CASE("in defs, with a comma") { std::cout << "test "; }
TEST_CASE_TEMPLATE("typed", T, char, int) { std::cout << sizeof(T); }
```
```cpp
std::map<int, int> unasked{{1, gravity}};
std::cout << std::setw(4) << unasked[1] << (std::cin.get() == EOF) << beside;
```
```cpp norun
std::abort();
```
```cpp throws="too high"
throw std::runtime_error("far too high");
```
)md",
                                  "include = ['src']\nsources = ['src/*.cpp']",
                                  {{"src/twice.hpp", "int twice(int);\n"},
                                   {"src/twice.cpp", "int twice(int x) { return 2 * x; }\n"},
                                   {"chapters/beside.hpp", "constexpr auto beside = \"b\";\n"}}));
  const Results results = run(book);
  REQUIRE(messages(results.diagnostics) == "");
  const std::vector<SnippetResult>& snippets = results.chapters[0].snippets;
  CHECK(snippets[0].status == Status::compiled);
  CHECK(snippets[1].output == "first\n");
  CHECK(snippets[2].output == "second 4\n");
  CHECK(snippets[3].status == Status::not_run);
  CHECK(snippets[4].output == "b1\n");
  CHECK(snippets[5].output == "test 14");
  CHECK(snippets[5].status == Status::passed);
  CHECK(snippets[6].output == "  101b");
  CHECK(snippets[7].status == Status::compiled);
  CHECK(snippets[8].expected_failure == "far too high");
  CHECK(value_of(results, "from_main") == "8");
  CHECK(results.chapters[0].complete);
  CHECK(results.counts.total == 9);
  CHECK(results.counts.executed == 7);
  CHECK(results.counts.ignored == 1);
}

TEST_CASE("published data keeps its type and every bit, in C++17 under strict warnings") {
  const TempBook book(one_chapter(
      R"md(
```cpp
const double third = 1.0 / 3;
const struct { float y; } end{0.1f};
BOOK_VALUES(third, end.y);
book::value("高度", std::numeric_limits<std::uint64_t>::max(), "m");
book::value("least", std::numeric_limits<long double>::denorm_min());
book::value("small", std::uint8_t{7});
book::value("text", std::string("a\tb\n\\n"));
book::value("holds", true);
book::table runs("runs", {"name", " rate [Hz] "});
runs.row("slow", 30);
runs.row("fast", -INFINITY);
std::ofstream(book::output("extra 表.json")) << "{}";
```
)md",
      "standard = 'c++17'\nflags = ['-Wall', '-Wextra', '-Wpedantic', '-Wshadow', '-Werror']"));
  const Results results = run(book);
  REQUIRE(messages(results.diagnostics) == "");
  const Published& published = results.chapters[0].published;
  REQUIRE(published.values.size() == 7);
  CHECK(published.values[0].scalar == Scalar(1.0 / 3));
  CHECK(published.values[0].origin.line == 5);
  CHECK(published.values[1].name == "end.y");
  CHECK(published.values[1].scalar == Scalar(0.1F));
  CHECK(published.values[2].scalar == Scalar(std::numeric_limits<std::uint64_t>::max()));
  CHECK(published.values[2].unit == "m");
  CHECK(published.values[3].scalar == Scalar(std::numeric_limits<long double>::denorm_min()));
  CHECK(published.values[4].scalar == Scalar(std::int64_t{7}));
  CHECK(published.values[5].scalar == Scalar(std::string("a\tb\n\\n")));
  CHECK(published.values[6].scalar == Scalar(true));
  CHECK(contains(dump(results), "runs.name []: slow fast\nruns.rate [Hz]: 30 -inf\n"));
  CHECK(results.chapters[0].outputs == FileSet{{"extra 表.json", "{}"}});
}

TEST_CASE("a macro ends with its case, but steers the include that follows it") {
  const TempBook book(one_chapter(R"md(
```cpp
#define SIZE 3
#include "sized.hpp"
#if 0
#include <missing_on_purpose.hpp>
#endif
const int table[] = {
#include "numbers.inc"
};
book::value("sum", size + table[1] + SIZE);
// #include <in_a_comment>
std::cout << R"(
#include <in_a_string>)";
```
```cpp
#ifdef SIZE
#error leaked
#endif
book::value("size", size);
```
)md"
                                  "```cpp\n\u00a0\u00a0std::cout << \"\u00a0\";\n```\n",
                                  "",
                                  {{"chapters/sized.hpp", "constexpr int size = SIZE;\n"},
                                   {"chapters/numbers.inc", "10, 20\n"}}));
  const Results results = run(book, {.configuration = {.compiler = "clang++"}});
  CHECK(messages(results.diagnostics) == "");
  CHECK(value_of(results, "sum") == "26");
  CHECK(value_of(results, "size") == "3");
  CHECK(results.chapters[0].snippets[2].output == "\u00a0");
}

TEST_CASE("a case passes only when it is seen to finish") {
  const TempBook book(
      one_chapter(R"md(
```cpp defs
#include <thread>
#include "checked.hpp"
void expect_small(int x) {
  CHECK(x < 2);  //! check-failed
}
TEST_CASE("returns early") {  //! not-finished
  if (std::rand() >= 0) return;
}
TEST_CASE("skipped" * doctest::skip()) {}  //! not-started
TEST_CASE("meant to fail" * doctest::should_fail()) { REQUIRE(false); }
```
```cpp
std::exit(0);  //^ not-finished
```
```cpp
std::_Exit(0);  //^ not-finished
```
```cpp
book::value("lost", 1);
```
```cpp continue
return;  //^ not-finished
```
```cpp continue
CHECK(false);
```
```cpp
std::raise(SIGSEGV);  //^ crash
```
```cpp
int two = 2;
assert(two == 3);  //! crash
```
```cpp
for (int i = 0; i < 1000; ++i) {
  CAPTURE(i);
  CHECK(i < 500);  //! check-failed
}
REQUIRE(1 == 2);  //! check-failed
```
```cpp
expect_small(5);
```
```cpp
in_header();  //^ check-failed
```
```cpp
throw std::logic_error("unplanned");  //^ exception
```
```cpp throws="this"
throw std::logic_error("that");  //^ throws-mismatch
```
```cpp throws="this"
//^ throws-missing
```
```cpp timeout=0.2
for (;;) std::this_thread::sleep_for(std::chrono::seconds(1));  //^ timeout
```
```cpp
int patient = 0;
```
```cpp continue timeout=0.2
for (;;) std::this_thread::sleep_for(std::chrono::seconds(1 + patient));  //^ timeout
```
```cpp
SUBCASE("leaves") { return; }  //^ not-finished
SUBCASE("stays") {}
```
```cpp
int main() { return 3; }  //^ exit-status
```
```cpp
int main() {
  CHECK(1 == 2);  //! check-failed
  std::exit(0);
}
```
```cpp
book::value("survivor", 1);
```
)md",
                  "compiler = 'clang++'",
                  {{"chapters/checked.hpp", "inline void in_header() { CHECK(1 > 2); }\n"}}));
  const Results results = run(book);
  CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
  const std::string said = messages(results.diagnostics);
  CHECK(contains(said, "CHECK(i < 500) failed: 500 <  500\ni := 500"));
  CHECK(contains(said, "while running the snippet at chapters/one.md:43"));
  CHECK(contains(said, "at chapters/checked.hpp:1"));
  CHECK(contains(said, "SIGSEGV"));
  CHECK(contains(said, "unplanned"));
  CHECK(!contains(said, "snippet-"));
  CHECK(value_of(results, "lost") == "unpublished");
  CHECK(value_of(results, "survivor") == "1");
  CHECK(!results.chapters[0].complete);
  CHECK(dump(run(book)) == dump(results));
}

TEST_CASE("a global that ends the process is reported once") {
  const TempBook book(one_chapter(R"md(
```cpp defs
const int boom = (std::abort(), 1);  //^ crash
```
```cpp
CHECK(boom == 1);
```
)md"));
  CHECK(lines_and_codes(run(book).diagnostics) == marked_faults(book));
}

TEST_CASE("faults in what is published") {
  const TempBook book(one_chapter(R"md(
```cpp
book::value("runs.rate", 1);
book::value("x", 1);
book::value("x", 1);  //! duplicate-name
```
```cpp
book::table runs("runs", {"rate [Hz]"});  //! duplicate-name
```
```cpp
book::table twins("twins", {"a", "a [m]"});  //! duplicate-name
```
```cpp
book::value("two words", 1);  //! bad-name
book::table t("t", {"frame rate [Hz]"});  //! bad-name
```
```cpp
book::table wide("wide", {"a", "b"});
wide.row(1, 2);
wide.row(1, 2, 3);  //! row-width
```
```cpp
std::ofstream(book::output("../escaped.txt")) << 1;  //! bad-output-name
```
```cpp
book::output("forgotten.txt");  //! output-missing
```
```cpp
book::table data("data", {"a"});
std::ofstream(book::output("once.txt")) << 1;
std::ofstream(book::output("data.csv")) << 1;  //! duplicate-output
```
```cpp
std::ofstream(book::output("once.txt")) << 2;  //! duplicate-output
```
```cpp
book::value("same_in_each", 1);
int side = 0;
SUBCASE("left") { side = 1; }
SUBCASE("right") { side = 2; }
book::value("side", side);  //! duplicate-name
```
```cpp
std::ofstream("passed.txt") << 1;
```
```cpp
std::ifstream passed("passed.txt");  //^ shared-file
```
)md"));
  const Results results = run(book);
  CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
  CHECK(value_of(results, "same_in_each") == "1");
}

TEST_CASE("limits end a case alone, and a large table is within them") {
  const TempBook book(one_chapter(R"md(
```cpp
for (const std::string line(10000, 'x');;) std::cout << line;
```
```cpp
for (;;) std::memset(std::malloc(1 << 20), 1, 1 << 20);
```
```cpp
for (;;) book::value("again", 1);
```
```cpp
book::table endless("endless", {"a"});
const std::vector<int> row(1'000'000);
for (;;) endless.row_from(row);
```
```cpp
book::table large("large", {"x"});
for (int i = 0; i < 1'000'000; ++i) large.row(i * 0.001);
```
```cpp
CHECK(std::system("sleep 600 &") == 0);
```
)md",
                                  "memory = 200"));
  const Results results = run(book);
  CHECK(lines_and_codes(results.diagnostics) ==
        "2:too-much-output 5:too-much-memory 9:too-much-data 14:row-width 14:too-much-data");
  REQUIRE(results.chapters[0].published.tables.size() == 1);
  CHECK(results.chapters[0].published.tables[0].rows() == 1'000'000);
}

TEST_CASE("paths may hold spaces, quotes and Chinese") {
  const std::string root = "it's a \"书\" $x #1/";
  const std::string code = "```cpp\n#include <头 文件.hpp>\nbook::value(\"v\", v + w());\n```\n";
  const TempBook outer(
      {{root + "book.toml", "[cpp]\ninclude = ['in clude']\nsources = ['源 码.cpp']\n"},
       {root + "chapters/第 一章.md", code},
       {root + "in clude/头 文件.hpp", "constexpr int v = 1; int w();\n"},
       {root + "源 码.cpp", "int w() { return 10; }\n"}});
  CHECK(value_of(run_at(outer.root() / root), "v") == "11");
  CHECK(run_at(outer.root() / root).counts.cached == 1);
  outer.edit(root + "in clude/头 文件.hpp", "= 1", "= 2");
  CHECK(value_of(run_at(outer.root() / root), "v") == "12");
}

TEST_CASE("a file that a lender writes is not the borrower's, in any of its runs") {
  const TempBook book(one_chapter(R"md(
```cpp
int x = 1;
std::ofstream("f.txt") << x;
```
```cpp run
int y = 0;
std::cin >> y;
std::cout << x + y;
```
```input
1
```
```input
2
```
)md"));
  CHECK(messages(run(book).diagnostics) == "");
}

TEST_CASE("headings and cells may come from a range that makes its strings") {
  const TempBook book(one_chapter(R"md(
```cpp
const std::vector<int> numbers{1, 2};
const auto names = numbers | std::views::transform([](int n) { return "n" + std::to_string(n); });
book::table("t", names).row_from(names);
book::table("flags", {"a", "b"}).row_from(std::vector<bool>{true, false});
```
)md",
                                  "compiler = 'g++'"));
  const Results results = run(book);
  REQUIRE(messages(results.diagnostics) == "");
  CHECK(to_csv(results.chapters[0].published.tables.at(0)) == "n1,n2\r\nn1,n2\r\n");
}
