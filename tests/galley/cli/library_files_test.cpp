#include <doctest/doctest.h>

#include "findings.hpp"

namespace galley::testing {
namespace {

TEST_CASE("an example in a doc comment sees its header and namespace, and stands alone") {
  const TempBook project(
      {{"include/lib/a.hpp", R"header(#pragma once
#include <lib/b.hpp>
namespace lib::inner {
/// @code
/// int n = one() + two();
/// std::ofstream("scratch.txt") << n;
/// @endcode
/// ```
/// n;  // -> 3
/// ```
inline int one() { return 1; }
/*! \code{.cpp}
 *    int m = n;
 *  \endcode
 *  \code{.py}
 *  not C++
 *  \endcode */
//! @code assert(one() == 2); @endcode
/** @code
    struct S { void f() { missing(); } };
    @endcode
    @par Grammar
    @code a = b *c @endcode
    @return @code CHECK(!std::ifstream("scratch.txt")); @endcode */
/// @code
/// one();
}
)header"},
       {"include/lib/b.hpp", "#pragma once\nnamespace lib { inline int two() { return 2; } }\n"}});
  for (const std::string compiler : {"CXX=g++", "CXX=clang++"}) {
    const Findings found = check_examples(project, {"include", "--skip", "grammar"}, {compiler});
    CHECK(found.faults == "13:compile-error 18:crash 20:compile-error 25:unclosed-fence");
    CHECK(found.statuses == "ran ran failed failed failed skipped ran failed");
    CHECK(contains(found.json, R"("file": "include/lib/a.hpp", "line": 13, "column": 15)"));
    CHECK(contains(found.json, "each doc comment stands alone"));
  }
  CHECK(glob_files(project.root(), "**/scratch.txt").empty());
  project.edit("include/lib/b.hpp", "return 2", "return 5");
  CHECK(check_examples(project, {"include"}).faults.starts_with("9:result-mismatch"));
}

TEST_CASE("a macro may open the namespace, and an open @verbatim hides nothing") {
  const TempBook project({{"a.hpp",
                           "#define LIB_BEGIN namespace lib {\n#define LIB_END }\nLIB_BEGIN\n"
                           "/// @verbatim\n/// @code\n/// one();  // -> 2\n/// @endcode\n"
                           "inline int one() { return 1; }\nLIB_END\n"},
                          {"b.txt", ""}});
  CHECK(check_examples(project, {"a.hpp"}).faults == "6:result-mismatch");
}

TEST_CASE("broken examples cost their neighbours neither a verdict nor a compilation each") {
  std::string header;
  std::string expected;
  for (const char* broken :
       {"int x = ;", "template <class T void f() {}", "nothing();", "std::vector<void> v;",
        "std::vector<void> w;", "struct A { int a }", "int f(); f();", "if (true) {", "x y z"}) {
    header += "/// @code\n/// " + std::string(broken) + "\n/// @endcode\n\n";
    header += "/// @code\n/// struct A { int a = 1; };\n/// A().a;  // -> 1\n/// @endcode\n\n";
    expected += "failed ran ";
  }
  const TempBook project({{"a.hpp", header},
                          {"b.hpp", header},
                          {"prelude.hpp", "#include \"a.hpp\"\n#include \"b.hpp\"\n"}});
  project.write_script("counting", "case \"$*\" in *-c\\ *) echo >>runs ;; esac\nexec g++ \"$@\"");
  const Findings found = check_examples(project, {"a.hpp", "b.hpp", "--prelude", "prelude.hpp"},
                                        {"CXX=" + (project.root() / "counting").string()});
  CHECK(found.statuses == trim(expected + expected));
  CHECK(project.read("runs").size() < 18);
}

TEST_CASE("a folder is searched, less what is hidden, ignored or a book") {
  const std::string bad = fences({"wrong"});
  const TempBook project({{"docs/a.md", fences({"int n = 1;"})},
                          {"docs/pages.dox", "/** @code int m = 1; @endcode */"},
                          {"docs/.hidden/b.md", bad},
                          {"docs/built/c.md", bad},
                          {".gitignore", "built/\n"},
                          {"docs/book/book.toml", ""},
                          {"docs/book/chapters/d.md", bad},
                          {"empty/e.hpp", "int e;\n"}});
  REQUIRE(run_process({{"git", "init", "-q"}, project.root()}).ok());
  const Findings found = check_examples(project, {"docs", "docs/a.md"});
  CHECK(found.statuses == "ran ran");
  CHECK(contains(found.json, R"("file": "docs/a.md")"));
  CHECK(contains(found.json, "docs/book is a book"));
  const Findings none = check_examples(project, {"empty"});
  CHECK(none.status == 2);
  CHECK(none.faults == "0:no-examples");
  project.write("empty/large.hpp", std::string((8 << 20) + 1, ' '));
  CHECK(check_examples(project, {"empty"}).faults == "1:too-large");
  for (int i = 0; i < 20'000; ++i) project.write("empty/" + std::to_string(i) + ".h", "");
  CHECK(check_examples(project, {"empty"}).faults == "0:too-large");
}

TEST_CASE("MkDocs' forms are read, and its own markup is left to it") {
  const TempBook project(
      {{"docs/api/page.md", R"md(# Page

::: lib.function

See [this](../other/), {{< ref "x" >}} and [@someone].

??? example "Title"

    === "Tab"

        ``` { .cpp .annotate title="sum.cpp" linenums="1" hl_lines="2 3" }
        --8<-- "examples/sum.cpp"
        ```

!!! note
    ```cpp
    --8<-- "examples/parts.cpp:one"
    CHECK(one == 1);
    ```

## Grammar

### More

```cpp
a ::= b
```

## Missing

```cpp
--8<-- "examples/none.cpp"
```
)md"},
       {"docs/examples/sum.cpp", "int main() {\n  int n = 2;  // n == 3\n  std::cout << n;\n}"},
       {"docs/examples/sum.output", "1"},
       {"docs/examples/parts.cpp",
        "bad\n// --8<-- [start:one]\nint one = 1;\n// --8<-- [end:one]\nbad\n"}});
  const Findings found = check_examples(project, {"docs/api", "--skip", "Grammar"});
  CHECK(found.faults == "32:missing-file 2:result-mismatch 1:output-mismatch");
  CHECK(found.statuses == "failed ran skipped failed");
  project.galley({"fix", "docs/api/page.md", "--skip", "Grammar"});
  CHECK(project.read("docs/examples/sum.output") == "2");
  CHECK(contains(project.read("docs/examples/sum.cpp"), "n == 2"));
  CHECK(
      contains(check_examples(project, {"docs/api/page.md", "--strict"}).faults, "5:broken-link"));
}

TEST_CASE("a claim in a comment is about the number before it") {
  const std::string code = fences({R"(book::value("y", -0.75, "m"); book::value("n", 1200);)"});
  const TempBook project(
      {{"README.md",
        code +
            "In 3 tries, **-0.76 m**<!--=y--> and 1,300 frames<!--=n-->.\n\nNone<!--=n-->. <!--====-->\n"}});
  CHECK(check_examples(project, {"README.md"}).faults ==
        "4:unchecked-number 4:claim-mismatch 4:claim-mismatch 6:claim-malformed");
  project.galley({"fix", "README.md"});
  CHECK(contains(project.read("README.md"), "**-0.75 m**<!--=y--> and 1,200 frames<!--=n-->."));
}

TEST_CASE("on a terminal, paths start at the working directory and numbers are summed up") {
  const TempBook project(FileSet{{"docs/a.md", "It took 3.5 s.\n\nThen 4.5 s.\n"}});
  const Outcome outcome = project.galley({"check", "docs/a.md"});
  CHECK(outcome.err.starts_with("docs/a.md:1: warning: no claim checks the 2 numbers"));
  CHECK(split_lines(outcome.err).size() == 2);
  const Findings found = check_examples(project, {"docs/a.md"});
  CHECK(found.faults == "1:unchecked-number 3:unchecked-number");
  CHECK(contains(found.json, R"("file": "a.md")"));
}

TEST_CASE("the compiler's settings come from options or a compile database") {
  const TempBook project(
      {{"docs/a.md",
        fences({"#include <lib.hpp>\nCHECK(f() == SIZE);\nCHECK(__cplusplus == 201703);"})},
       {"my headers/lib.hpp", "int f();\n"},
       {"src/lib.cpp", "int f() { return 2; }\n"},
       {"build/compile_commands.json", R"([{"directory": ".", "file": "../src/lib.cpp",
  "command": "c++ -I '../my headers' -DSIZE=2 -std=c++14 -c ../src/lib.cpp"}])"}});
  CHECK(check_examples(project, {"docs/a.md", "-I", "my headers", "-D", "SIZE=2", "--std", "c++17",
                                 "--source", "src/lib.cpp"})
            .statuses == "ran");
  REQUIRE(run_process({{"g++", "-c", "src/lib.cpp"}, project.root()}).ok());
  const Texts arguments{
      "docs/a.md", "--compile-commands", "build/compile_commands.json", "--link", "lib.o", "--link",
      "-lm"};
  CHECK(check_examples(project, arguments).statuses == "ran");
  project.edit("build/compile_commands.json", "\"command\":", "\"command\"");
  CHECK(check_examples(project, arguments).faults == "2:bad-config");
  for (const char* wrong : {"--std=17", "--std=c++14", "--link=none.a"})
    CHECK(check_examples(project, {"docs/a.md", wrong}).faults == "0:usage");
}

TEST_CASE("a book covers its [examples], with its Doxyfile, and counts those that it does not") {
  const TempBook book(
      {{"book.toml",
        "[api]\nsources = ['src']\ndoxyfile = 'Doxyfile'\n[examples]\nfiles = ['src/a.*']\n"},
       {"chapters/a.md", fences({"int n = 1;"})},
       {"Doxyfile",
        "# Ours\nALIASES = \"cpp=@code{.cpp}\" \\\n  ecpp=@endcode\nPREDEFINED += EXTRA\nEXAMPLE_PATH = demos\n"},
       {"demos/demo.cpp", "int main() {}\n"},
       {"src/a.hpp",
        "#ifdef EXTRA\n/// One.\n/// \\cpp\n/// one();  // -> 1\n/// \\ecpp\n/// @include demo.cpp\ninline int one() { return 1; }\n#endif\n"},
       {"src/b.hpp", "/// Two.\n/// @code\n/// wrong\n/// @endcode\nint two();\n"}});
  const Findings found = check_examples(book, {});
  CHECK(found.faults == "");
  CHECK(found.statuses == "ran skipped ran skipped");
  book.edit("src/a.hpp", "return 1", "return 2");
  CHECK(lines_and_codes(book.galley({"build"})) == "4:result-mismatch");
  CHECK(check_examples(book, {"chapters/a.md"}).statuses == "ran");
  book.edit("Doxyfile", "demos", "elsewhere");
  CHECK(check_examples(book, {"src/a.hpp"}).faults == "4:result-mismatch 6:missing-file");
  book.edit("book.toml", "src/a.*", "src/c.*");
  CHECK(check_examples(book, {}).faults == "0:no-examples");
}

TEST_CASE("a page may have any number of links that only its own generator knows") {
  std::string page = fences({"CHECK(true);"});
  for (int i = 0; i < 1200; ++i) page += "- [f](../api/f/)\n";
  CHECK(check_examples(TempBook({{"index.md", page}}), {"index.md"}).faults == "");
}

TEST_CASE("`record` covers a book's [examples]") {
  const TempBook book({{"book.toml", "[examples]\nfiles = ['README.md']\n"},
                       {"chapters/a.md", "# A\n"},
                       {"README.md", fences({" recorded\nbook::value(\"n\", 1);"})}});
  CHECK(book.galley({"check"}).status == 1);
  CHECK(book.galley({"record"}).ok());
  CHECK(book.galley({"check"}).ok());
}

TEST_CASE("what a check leaves out is named") {
  const TempBook project({{"book.toml", "[examples]\nfiles = ['README.md']\n"},
                          {"README.md", fences({"CHECK(true);"})},
                          {"chapters/part/a.md", "# A\n"},
                          {"docs/a.md", fences({"CHECK(true);"})},
                          {"common/b.md", fences({"nope();"})}});
  fs::create_directory_symlink("../common", project.root() / "docs/more");
  CHECK(contains(project.galley({"check"}).err, "unlisted-chapter"));
  CHECK(contains(project.galley({"check", "docs"}).err, "docs/more is a link to a folder"));
  CHECK(contains(run_process({{galley_program(), "check", "."}, project.root() / "common"}).err,
                 "give `./`"));
}

TEST_CASE("the last -D and -std of a command in a compile database count") {
  const TempBook project(
      {{"a.md", fences({"CHECK(N == 2);\nCHECK(__cplusplus >= 202002);"})},
       {"compile_commands.json",
        R"([{"directory": ".", "file": "a.cpp", "command": "c++ -std=c++17 -DN=1 -DN=2 -std=gnu++20 a.cpp"}])"}});
  CHECK(check_examples(project, {"a.md", "--compile-commands", "compile_commands.json"}).statuses ==
        "ran");
}

}  // namespace
}  // namespace galley::testing
