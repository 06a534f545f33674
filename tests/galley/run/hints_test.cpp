#include <doctest/doctest.h>

#include "running.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

struct Mend {
  std::string code;  ///< Snippets with one fault.
  std::string hint;
  std::string from;  ///< The edit that the hint proposes.
  std::string to;
};

std::string notes_at(const Diagnostics& diagnostics, const std::string& mark) {
  std::string notes;
  for (const Diagnostic& fault : diagnostics) {
    if (contains(fault.location.line_text, mark)) notes += messages({fault});
  }
  return notes;
}

}  // namespace

TEST_CASE("following a hint mends its fault") {
  const Mend mends[] = {
      {"```cpp id=b\nint b = 1;\n```\n```cpp defs\nint after_b = b;\n```\n",
       "; move it to a `cpp defs` snippet", "cpp id=b", "cpp defs"},
      {"```cpp lab id=c\nint c() { return 1; }\n```\n", "put functions, templates", "cpp lab id=c",
       "cpp defs"},
      {"```cpp\nint dots[] = {1, ...};\nstd::cout << 1 + ...;\n```\n", "only on a line of its own",
       "{1, ...};\nstd::cout << 1 + ...;", "{1,\n...\n};\n..."},
      {"```cpp defs id=d\nbook::value(\"d\", 1);\n```\n", "put statements in a plain",
       "cpp defs id=d", "cpp"},
      {"```cpp\nint e();\nCHECK(e() == 1);\n```\n", "define it", "```cpp\nint e();",
       "```cpp defs\nint e() { return 1; }\n```\n```cpp"},
      {"```cpp id=f\nthrow std::logic_error(\"f\");\n```\n", "add `throws=\"TEXT\"`", "cpp id=f",
       "cpp throws=f"},
      {"```cpp timeout=0.1\nstd::this_thread::sleep_for(std::chrono::milliseconds(300));\n```\n",
       "add `timeout=SECONDS`", "timeout=0.1", "timeout=60"},
      {"```cpp\nint main() { std::_Exit(0); }\n```\n", "end it with `return` or `exit`",
       "std::_Exit", "std::exit"},
      {"```cpp\nbook::output(\"g.txt\");\n```\n", "write `std::ofstream file(",
       "book::output(\"g.txt\")", "std::ofstream file(book::output(\"g.txt\"))"},
      {"```cpp\nstd::ofstream(book::output(\"h/h.txt\"));\n```\n", "give a plain file name",
       "h/h.txt", "h.txt"},
      {"```cpp\nbook::value(\"i j\", 1);\n```\n", "a name is letters", "i j", "i_j"},
      {"```cpp\nfor (int k : {1, 2}) book::value(\"k\", k);\n```\n", "vary the name", "\"k\"",
       "\"k\" + std::to_string(k)"},
      {"```cpp\nstd::ofstream(book::output(\"values.json\"));\n```\n", "choose another name",
       "values.json", "mine.json"},
      {"```cpp\nstd::ofstream(\"m.txt\") << 1;\n```\n```cpp id=m\nstd::ifstream m(\"m.txt\");\n```\n",
       "join the two with `cpp continue`", "cpp id=m", "cpp continue"},
  };
  std::string chapter;
  for (const Mend& mend : mends) chapter += mend.code;
  const TempBook book(one_chapter(chapter, "compiler = 'clang++'"));
  const std::string said = messages(run(book).diagnostics);
  INFO(said);
  for (const Mend& mend : mends) {
    CHECK_MESSAGE(contains(said, mend.hint), mend.hint);
    book.edit(chapter_file, mend.from, mend.to);
  }
  CHECK(messages(run(book).diagnostics) == "");
}

TEST_CASE("a lab's function outside a lab gets a hint, from either compiler") {
  for (const std::string compiler : {"g++", "clang++"}) {
    const TempBook book(one_chapter("```cpp\nbook::button(\"go\", \"Go\");\n```\n",
                                    "compiler = '" + compiler + "'"));
    CHECK(contains(messages(run(book).diagnostics), "mark the fence `cpp lab id=NAME`"));
    book.edit(chapter_file, "cpp", "cpp lab id=go");
    CHECK(messages(run(book).diagnostics) == "");
  }
}

TEST_CASE("raising the limit that a hint names mends its fault") {
  const TempBook book(one_chapter(R"md(```cpp defs id=slow
const int slow = (std::this_thread::sleep_for(std::chrono::milliseconds(300)), 1);
```
)md",
                                  "compiler = 'clang++'\ntimeout = 0.1\nmemory = 50"));
  CHECK(contains(messages(run(book).diagnostics), "add `timeout=SECONDS`"));
  book.edit(chapter_file, "id=slow", "timeout=60");
  CHECK(messages(run(book).diagnostics) == "");
  book.edit(chapter_file, "const int", "const std::string large(100 << 20, 'x');\nconst int");
  CHECK(contains(messages(run(book).diagnostics), "raise `memory`"));
  book.edit("book.toml", "memory = 50", "memory = 500");
  CHECK(messages(run(book).diagnostics) == "");
}

TEST_CASE("no hint proposes an edit that would not mend the fault") {
  const TempBook book(one_chapter(R"md(
```cpp
namespace lib { int f() { return nothing; } }
```
```cpp
lib::g();  // after a snippet that does not compile
```
```cpp
for (int inner = 0; inner < 1; ++inner) { int deeper = inner; (void)deeper; }

```
```cpp
CHECK(inner == deeper);  // out of scope
```
```cpp throws=x
int thrown = 1;
throw std::logic_error("x");
```
```cpp
CHECK(thrown == 1);  // after a throw
```
```cpp
int main() { return thrown; }  // in a program
```
```cpp defs
void lacks_semicolon() {
  CHECK(1 == 1) int x;  // inside a function
}
```
```cpp id=first
throw std::logic_error("early");
```
```cpp continue
std::cout << 1;
```
```cpp
std::ofstream("far.txt") << 1;
```
```cpp
std::cout << 1;
```
```cpp id=far
std::ifstream far("far.txt");
```
)md",
                                  "compiler = 'clang++'"));
  const Diagnostics faults = run(book).diagnostics;
  const std::pair<std::string, std::string> useless[] = {
      {"does not compile", "`cpp"}, {"out of scope", "`cpp"},      {"after a throw", "continue"},
      {"in a program", "`cpp"},     {"inside a function", "`cpp"}, {"id=first", "throws="},
      {"id=far", "continue"}};
  for (const auto& [mark, hint] : useless) {
    const std::string notes = notes_at(faults, mark);
    INFO(notes);
    CHECK(notes != "");
    CHECK(!contains(notes, hint));
  }
}
