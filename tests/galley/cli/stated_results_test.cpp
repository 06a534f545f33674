#include <doctest/doctest.h>
#include <fmt/format.h>

#include "findings.hpp"

namespace galley::testing {
namespace {

/// Code with `@` where a result stands, a wrong result, and the right one.
struct Statement {
  std::string code;
  std::string wrong;
  std::string right;
};

const Statement statements[] = {
    {"std::cout << 42;  // prints @", "41", "42"},
    {"std::cout << \"a b\";  // prints @", "\"a c\"", "\"a b\""},
    {"std::cerr << \"to the log\";  // Output: @", "elsewhere", "to the log"},
    {"std::cout << \"a\\nb\\nc\\n\";\n// Output:\n// a\n@", "// x", "// b\n// c"},
    {"int main() {\n  std::puts(\"a\");\n  return 0;\n}\n// Output:\n@", "// a\n// b", "// a"},
    {"std::cout << 0 << 1;  // Output: @", "1.5", "01"},
    {"std::cout << 255;  // prints @", "0xff", "255"},
    {"std::cout << true;  // prints @", "true", "1"},
    {"std::cout << 1 + 2 << '\\n';  // -> @", "4", "3"},
    {"std::cout << (1 < 2);  // @", "false", "true"},
    {"int n = 3;\n// n == @", "4", "3"},
    {"std::string s = \"ab\";  // s is @", "\"a\"", "\"ab\""},
    {"std::vector<int> v{1, 2, 3};  // v is now @", "{1,  5, 3}", "{1,  2, 3}"},
    {"int a[] = {1, 2};  /* a is @ */", "{1}", "{1, 2}"},
    {"std::map<int, char> m{{1, 'a'}};  // m == @", "{{1, 'b'}}", "{{1, 'a'}}"},
    {"std::sqrt(2.0);  // -> @", "1.42", "1.41"},
    {"auto third = 1.0f / 3;  // => @", "0.334f", "0.333f"},
    {"std::abs(-255);  // returns @", "0xFE", "0xFF"},
    {"std::string().empty();  // @", "false", "true"},
    {"std::optional<long>(1234567);  // -> @", "1234568", "1234567"},
    {"std::stoi(\"x\");  // throws @\nstd::puts(\"on\");", "std::out_of_range",
     "std::invalid_argument"},
};

std::string page_of(std::string Statement::*result) {
  return fences(map_each(statements, [&](const Statement& each) {
    return replace_all(each.code, "@", each.*result);
  }));
}

TEST_CASE("each form of result is caught when wrong, and mended") {
  for (const std::string compiler : {"CXX=g++", "CXX=clang++"}) {
    const TempBook project({{"README.md", page_of(&Statement::wrong)}});
    const Findings wrong = check_examples(project, {"README.md"}, {compiler});
    INFO(wrong.json);
    CHECK(wrong.results == fmt::format("{0} checked, {0} failed, 0 unread", std::size(statements)));
    CHECK(!contains(wrong.statuses, "ran"));
    CHECK(project.galley({"fix", "README.md"}, {compiler}).status == 0);
    CHECK(project.read("README.md") == page_of(&Statement::right));
  }
}

TEST_CASE("a result in looser words is checked if it holds, and else counted as unread") {
  std::vector<std::string> examples;
  for (const std::string words : {"should be", "gives", "yields", "Result:", "-->", "="}) {
    for (const char* result : {" 6", " 5"})
      examples.push_back("std::abs(-6);  // " + words + result);
  }
  const Findings found = check_examples(TempBook({{"README.md", fences(examples)}}), {"README.md"});
  CHECK(found.status == 0);
  CHECK(found.results == "6 checked, 0 failed, 6 unread");
}

TEST_CASE("a comment that may mean something else is never wrong") {
  const TempBook project(
      {{"README.md",
        fences({"int a = 1;  // a is positive",
                "int b = 1;  // 2",
                "for (int i = 0; i < 2; ++i) {\n  int c = i;  // c == 0\n}",
                "int d = 1;\n\n// d == 2\nd = 2;",
                "std::cout << \"total: \" << 5;  // prints 5",
                "std::vector<int> e{1, 2, 3};  // e is {1, ..., 3}",
                "int f() {\n  return 1;  // returns 2\n}",
                "int* g = nullptr;  // *g == 1",
                "struct H {} h;  // h == 1",
                "int i = 1;  // i.size() == 1",
                "int out[4];\nout[0] = 7;  // out is now {7}",
                "bool r = false;\nr = !r;  // false -> true",
                "auto greet = [] { std::puts(\"hi\"); };  // prints \"hi\"",
                "std::puts(\"one\");\n// Output:\n// one\n// Next comes a number\nint k = 1;",
                "std::vector<int> data;\n...\ndata.size();  // -> 100",
                "int gap(int) {\n  ...\n}\ngap(1);  // -> 3",
                "std::cout << 1;\nstd::cout << 2;  // prints 2",
                "std::stoi(\"z\");  // throws std::invalid_argument: not a number",
                "std::puts(\"a\");  // prints a\nstd::puts(\"b\");\n// Output:\n// a\n// b",
                "int j = 1;  // the answer is 42, they say"})}});
  const Findings found = check_examples(project, {"README.md"});
  CHECK(found.faults == "");
  CHECK(found.results == "4 checked, 0 failed, 15 unread");
  CHECK(contains(found.json, R"("unread_results": [{"file": "README.md", "line": 2})"));
}

TEST_CASE("looking at a comment's expression changes nothing") {
  const TempBook project(
      {{"README.md", fences({"std::map<int, int> m;  // m[1] == 0\nCHECK(m.empty());"})}});
  const Findings found = check_examples(project, {"README.md"});
  CHECK(found.faults == "");
  CHECK(found.results == "1 checked, 0 failed, 0 unread");
}

TEST_CASE("a line must throw or be refused if it says so, and the rest runs") {
  const TempBook project(
      {{"README.md",
        fences(
            {"const int c = 1;\nc = 2;  // error\n// c++;  // does not compile\nCHECK(c == 2);",
             "const int k = 1;\nk = 2;  // error: read-only\nint n = 1;\n// n = 2;  // error\nCHECK(n == 1);",
             "std::stoi(\"1\");  // throws", " throws=stoi\nstd::stoi(\"x\");  // throws",
             "renamed(-1);  // error: negative size\n{ int inner = 1; }\ninner++;  // error",
             "std::optional<int> none;  // none == 42"})}});
  const Findings found = check_examples(project, {"README.md"});
  CHECK(
      found.faults ==
      "5:check-failed 11:error-compiles 15:result-mismatch 21:fails-by-accident 26:result-mismatch");
  CHECK(found.statuses == "failed ran failed ran ran failed");
}

TEST_CASE("in a chapter a wrong result is a warning, and a volatile one is not mended") {
  const std::string page = fences({"int n = 1;  // n == 2", " volatile\nint m = 1;  // m == 2"});
  const TempBook book({{"chapters/a.md", page}});
  const Findings found = check_examples(book, {});
  CHECK(found.status == 0);
  CHECK(found.faults == "2:result-mismatch 5:result-mismatch");
  book.galley({"fix"});
  CHECK(book.read("chapters/a.md") == replace_all(page, "n == 2", "n == 1"));
}

TEST_CASE("fix changes only the stale bytes of a header, however it was saved") {
  const std::string header =
      "// \xA9 M\xFCller\n#pragma once\n/**\n *\t@code\n *\tint n = 1; \t// n == A \n"
      " *\tstd::cout << \"x\\ny\\n\";\n *\t// Output:\n *\t// xB\n *\t@endcode\n */\n"
      "/// @code\n/// std::cout << \"x\\ny\\n\";\n/// @endcode\n/// @code{.output}\n/// xC\n/// @endcode";
  const auto saved = [&](std::string_view end, const Texts& parts) {
    return replace_all(
        replace_all(replace_all(replace_all(header, "A ", parts[0]), "B", parts[1]), "C", parts[2]),
        "\n", end);
  };
  for (const std::string_view end : {"\n", "\r\n"}) {
    const TempBook project({{"a.hpp", saved(end, {"2 ", "", ""})}});
    CHECK(project.galley({"fix", "a.hpp"}).status == 0);
    CHECK(project.read("a.hpp") == saved(end, {"1 ", "\n *\t// y", "\n/// y"}));
  }
}

TEST_CASE("fix writes nothing that would end the comment") {
  const std::string header = "/** @code\nstd::cout << \"*\" \"/\";  // Output: x\n@endcode */\n";
  const TempBook project({{"a.hpp", header}});
  CHECK(project.galley({"fix", "a.hpp"}).status == 1);
  CHECK(project.read("a.hpp") == header);
}

TEST_CASE("one side of a decimal point is not the number that was printed") {
  const TempBook project({{"README.md", fences({"std::cout << 7 / 2.0;  // prints 3",
                                                "std::cout << 1 / 2.0;  // Output: 5"})}});
  CHECK(check_examples(project, {"README.md"}).results == "2 checked, 2 failed, 0 unread");
}

TEST_CASE("a comment may be about an earlier snippet's variable, or one that is gone") {
  const TempBook project(
      {{"README.md", fences({" defs\nint n = 3;\nvoid bump() { ++n; }", "bump();  // n == 99",
                             "bump();  // total == 99", "bump();  // throws nothing"})}});
  CHECK(check_examples(project, {"README.md"}).results == "1 checked, 1 failed, 1 unread");
}

}  // namespace
}  // namespace galley::testing
