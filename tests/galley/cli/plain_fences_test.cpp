#include <doctest/doctest.h>

#include "findings.hpp"

namespace galley::testing {
namespace {

TEST_CASE(
    "definitions are lifted, names are borrowed and declared anew, and gaps are passed over") {
  const TempBook project(
      {{"README.md",
        fences(
            {"using namespace std;\nstruct P { int x; };\nint twice(int n) { return 2 * n; }",
             "int calls = 0;\nstring name = to_string(twice(2));\nstring greet() { ++calls; return name; }\nCHECK(greet() == \"4\");\nCHECK(calls == 1);",
             "ostream& operator<<(ostream& out, P p) { return out << p.x; }",
             "int main(int argc, char** argv) {\n  P p{argc};\n  cout << p;  // prints 1\n}",
             "p.x += 4;\n...\nreturn 0;",
             "int twice(int n) { return 3 * n; }\nCHECK(twice(p.x) == 15);\ndouble p = 0.5;\nCHECK(p == 0.5);",
             "int base = 2;\ntemplate <class T> T scaled(T n) { return base * n; }\nTEST_CASE(\"t\") { CHECK(scaled(twice(1)) == 6); }",
             "namespace geo { struct Q { int y = 7; }; }\n#define SIDE 3",
             "CHECK(geo::Q().y + SIDE + argc == 11);\nCHECK(argv[1] == nullptr);",
             "struct P { string s = \"new\"; };\nCHECK(P().s.size() + calls == 4);"})}});
  for (const std::string compiler : {"CXX=g++", "CXX=clang++"}) {
    const Findings found = check_examples(project, {"README.md"}, {compiler});
    INFO(found.json);
    CHECK(found.faults == "");
    CHECK(found.statuses == "compiled ran compiled ran ran ran ran compiled ran ran");
    CHECK(found.results == "1 checked, 0 failed, 0 unread");
  }
}

TEST_CASE(
    "a variable is as the examples in between left it, also through a function or a reference") {
  const TempBook project(
      {{"README.md", fences({"int count = 0;\nvoid bump() { ++count; }\nstd::vector<int> v{1};",
                             "bump();", "auto& same = v;", "same.push_back(2);",
                             "CHECK(count == 1);", "CHECK(v.size() == 2);"})}});
  CHECK(check_examples(project, {"README.md"}).statuses == "ran ran ran ran ran ran");
}

TEST_CASE("a fault fails its own fence, and those that need it") {
  const TempBook project(
      {{"README.md",
        fences({"#include <nowhere.hpp>\nint a = 1;", "a++;",
                "int f() { return 1; }\nint b = f();\nCHECK(b == 2);", "b++;", "CHECK(f() == 1);",
                "int g() { return 1; }\nTEST_CASE(\"t\") { CHECK(g() == 2); }",
                "int main() { return f(); }", "#include <nowhere.hpp>",
                "int h() { return 1; }\nif (h() == 1) return 0;\nreturn 0;"})}});
  const Findings found = check_examples(project, {"README.md"});
  CHECK(found.faults ==
        "2:compile-error 6:compile-error 11:check-failed 14:compile-error "
        "21:check-failed 23:exit-status 27:compile-error 29:not-finished");
  CHECK(found.statuses == "failed failed failed failed ran failed failed failed failed");
  CHECK(contains(found.json, "which does not compile"));
  CHECK(contains(found.json, "which fails when it runs"));
  CHECK(!contains(found.json, "galley_"));
}

TEST_CASE("what runs again is unseen, and a program that it cuts short does not pass") {
  const TempBook project(
      {{"README.md", fences({"int n = 1;\nbook::value(\"n\", n);\nstd::puts(\"once\");",
                             "std::cout << n + 1;"}) +
                         "```output\n2\n```\nIt is [1](=n).\n" +
                         fences({"int main() {\n  int m = 1;\n  if (m) return 0;\n}",
                                 "int main() { return m; }"})}});
  const Findings found = check_examples(project, {"README.md"});
  CHECK(found.faults == "19:not-finished");
  CHECK(found.statuses == "ran ran ran failed");
}

TEST_CASE("a fence that compiles as written keeps its meaning") {
  const TempBook project(
      {{"README.md", fences({"int abs = 5;\nusing namespace std;", "CHECK(abs(-2) == 2);",
                             " fails=const\nvoid f(const int n) { const_cast<char&>(n); }"})}});
  CHECK(check_examples(project, {"README.md"}).statuses == "ran ran compiled");
}

TEST_CASE("a macro may make a fence look as if it could not compile as written") {
  const TempBook project(
      {{"README.md",
        fences(
            {"#define always\n#define when(x) if (x)\nint n = 1;\nalways when(n == 1) { ++n; }\nCHECK(n == 2);"})},
       {"b.txt", ""}});
  CHECK(check_examples(project, {"README.md"}).statuses == "ran");
}

TEST_CASE("the code around an example draws no warning") {
  const TempBook project(
      {{"book.toml", "[cpp]\nflags = ['-Wall', '-Wextra', '-Wpedantic', '-Wshadow', '-Werror']\n"},
       {"README.md",
        fences(
            {"std::string s = \"a\";\nstd::string f() { return s; }\nint n = 1;\ns.resize(n);\nf();  // -> \"a\"",
             "std::cout << n << argc;  // prints 11\nint n = 2;  // n == 2"})}});
  for (const std::string compiler : {"CXX=g++", "CXX=clang++"})
    CHECK(check_examples(project, {"README.md"}, {compiler}).results ==
          "3 checked, 0 failed, 0 unread");
}

TEST_CASE("an edit to a lender reruns its borrowers, and no edit starts no compiler") {
  const TempBook project(
      {{"README.md",
        fences({"int n = 1;", "int f() { return n; }\nCHECK(f() == 1);", "oops(n);"})}});
  project.write_script("counting", "echo >>runs\nexec g++ \"$@\"");
  const Texts environment{"CXX=" + (project.root() / "counting").string()};
  CHECK(check_examples(project, {"README.md"}, environment).statuses == "ran ran failed");
  project.write("runs", "");
  project.edit("README.md", "```cpp\nint n", "Prose.\n\n```cpp\nint n");
  CHECK(check_examples(project, {"README.md"}, environment).faults == "11:compile-error");
  CHECK(project.read("runs") == "");
  project.edit("README.md", "n = 1", "n = 2");
  CHECK(check_examples(project, {"README.md"}, environment).statuses == "ran failed failed");
}

TEST_CASE("every example sees the prelude and may hide its names; its faults are reported once") {
  const TempBook project(
      {{"prelude.hpp", "const int size = 1;\nstd::map<int, int> table;\nint f() { return 1; }\n"},
       {"README.md",
        fences({"table[0] = size;\nCHECK(table[0] == 1);",
                "int f() { return 2; }\nint size = 3;\nCHECK(f() + size == 5);",
                "CHECK(size == 3);", "int f() { return 0; }\nint main() { return f(); }"})}});
  const Texts arguments{"README.md", "--prelude", "prelude.hpp"};
  CHECK(check_examples(project, arguments).statuses == "ran ran ran ran");
  project.edit("prelude.hpp", "size = 1", "size = 2");
  CHECK(check_examples(project, arguments).faults == "3:check-failed");
  project.edit("prelude.hpp", "return 1", "return nothing");
  const Findings broken = check_examples(project, arguments);
  CHECK(broken.faults == "3:compile-error");
  CHECK(contains(broken.json, R"("file": "prelude.hpp")"));
  CHECK(broken.statuses == "failed failed failed failed");
  const Findings missing = check_examples(project, {"README.md", "--prelude", "none.hpp"});
  CHECK(missing.status == 2);
  CHECK(missing.faults == "0:missing-file");
}

TEST_CASE("past the limit on statements, an example is taken as written") {
  const auto results_with = [](std::size_t statements) {
    const TempBook project(
        {{"README.md", fences({std::string(statements - 1, ';') + "int n = 1;  // n == 1"})}});
    return check_examples(project, {"README.md"}).results;
  };
  CHECK(results_with(5000) == "1 checked, 0 failed, 0 unread");
  CHECK(results_with(5001) == "0 checked, 0 failed, 1 unread");
}

TEST_CASE("outside a book, the files that an example left are named") {
  const TempBook project(
      {{"README.md", fences({"std::ofstream out(\"left.txt\");", "out << 1;"})}});
  const Findings found = check_examples(project, {"README.md"});
  CHECK(found.faults == "");
  CHECK(contains(found.json, "the example at README.md:1 left left.txt"));
}

TEST_CASE("a gap in a function that returns nothing does not stop the example") {
  const TempBook project(
      {{"README.md", fences({"auto note() -> void {\n...\n}\nnote();\nCHECK(1 == 2);"})}});
  CHECK(check_examples(project, {"README.md"}).statuses == "failed");
}

}  // namespace
}  // namespace galley::testing
