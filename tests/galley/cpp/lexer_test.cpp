#include "galley/cpp/lexer.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "galley/cpp/outline.hpp"

using namespace galley;

namespace {

/// Each token in brackets, after the first letter of its kind.
std::string spell_tokens(std::string_view code) {
  std::string text;
  for (const CppToken& token : tokenize(code)) {
    text += "wnlmcd"[static_cast<int>(token.kind)] + ("[" + token.text + "]");
  }
  return text;
}

}  // namespace

TEST_CASE("comments and literals hide what is in them") {
  CHECK(spell_tokens("a/* \" */b // '\n高::c") == "w[a]c[/* \" */]w[b]c[// ']w[高]m[::]w[c]");
  CHECK(spell_tokens(R"('"' "\"//" '\'' u8'}')") == R"(l['"']l["\"//"]l['\'']w[u8]l['}'])");
  CHECK(spell_tokens("0xF'F 1'0.5'0f 1''") == "n[0xF'F]n[1'0.5'0f]n[1]l['']");
  CHECK(spell_tokens("u8R\"x(\n)\" /*)x\"a") == "w[u8R]l[\"x(\n)\" /*)x\"]w[a]");
  CHECK(spell_tokens("COLOR\"(\"a") == "w[COLOR]l[\"(\"]w[a]");
  CHECK(spell_tokens("\"open\na") == "l[\"open]w[a]");
  CHECK(tokenize("a /* b").back().is_unclosed);
  CHECK(tokenize("R\"(b").back().is_unclosed);
  CHECK(!tokenize("/**/").back().is_unclosed);
}

TEST_CASE("a backslash joins lines, except in a raw string") {
  CHECK(spell_tokens("ma\\\nin // a \\ \nb\nc") == "w[main]c[// a b]w[c]");
  CHECK(spell_tokens("/\\\n* a *\\\n/b") == "c[/* a */]w[b]");
  CHECK(tokenize("R\"(a)\\\n\" b)\"").size() == 2);
  const CppToken joined = tokenize("\na\\\nb c").at(0);
  CHECK(joined.span == Span{1, 5});
  CHECK(joined.line == 2);
  CHECK(joined.last_line == 3);
}

TEST_CASE("a preprocessor line is one token") {
  CHECK(spell_tokens("a #b\n/**/ #c /*\n*/ \"/*\" \\\n{\nd") ==
        "w[a]m[#]w[b]c[/**/]d[#c /*\n*/ \"/*\" {]w[d]");
  const Outline outline = outline_of("{\n# /**/ include <a.h>  // b\n}\n#define A(x) \\\n  f(x\n");
  REQUIRE(outline.directives.size() == 2);
  CHECK(outline.directives[0].name == "include");
  CHECK(outline.directives[0].operand == "<a.h>");
  CHECK(outline.directives[0].depth == 1);
  CHECK(outline.directives[1].operand == "A(x)   f(x");
  CHECK(outline.identifiers == std::set<std::string>{"A", "f", "x"});
  CHECK(outline.balanced);
}

TEST_CASE("main") {
  CHECK(defines_main("int n = 1'000;\nint\nmain (int, char**) {}"));
  CHECK(defines_main("auto c = '{'; auto main() -> int {}"));
  CHECK(defines_main("#define OPEN {\nint /* ! */ main() {}"));
  CHECK_FALSE(defines_main("// int main() {}\n/* int main() */ auto s = \"\\\" int main(\";"));
  CHECK_FALSE(defines_main("auto s = R\"x(\n)\" int main() {}\n)x\";"));
  CHECK_FALSE(defines_main("struct A { int main(); }; int domain(); int main_loop(); a.main();"));
}

TEST_CASE("no-break spaces become plain outside literals") {
  const std::string code = "\u00a0f(R\"(\"\n\u00a0)\",\u00a0\"\u00a0\");";
  Excerpt excerpt;
  excerpt.append(code, {0, code.size()});
  const Excerpt plain = with_plain_cpp_spaces(excerpt);
  CHECK(plain.text() == " f(R\"(\"\n\u00a0)\", \"\u00a0\");");
  CHECK(plain.origin(1, 2) == Span{2, 3});
}

TEST_CASE("the tokens of any text stand in order, at their true lines") {
  constexpr std::string_view pieces[] = {"/", "*", "\\", "\n", " ", "\"", "'",      "R",
                                         "(", ")", "#",  "1",  "a", "{",  "\u00a0", "\xff"};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string code;
    for (int i = 0; i < 24; ++i) code += pieces[random() % std::size(pieces)];
    CAPTURE(code);
    std::size_t end = 0;
    for (const CppToken& token : tokenize(code)) {
      REQUIRE((end <= token.span.begin && token.span.begin < token.span.end));
      REQUIRE(token.line == 1 + std::ranges::count(code.substr(0, token.span.begin), '\n'));
      end = token.span.end;
    }
    REQUIRE(end <= code.size());
    for (const Directive& each : outline_of(code).directives) REQUIRE(code[each.span.begin] == '#');
  }
}
