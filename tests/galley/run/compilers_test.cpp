// What must hold with every supported version of GCC and Clang.

#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "running.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("C++23 is accepted, and its headers are included where the library has them") {
  for (const std::string compiler : {"g++", "clang++"}) {
    CAPTURE(compiler);
    const TempBook book(one_chapter(R"md(
```cpp
#include <version>
book::value("standard", __cplusplus > 202002L);
#ifdef __cpp_lib_expected
CHECK(std::expected<int, char>(std::unexpected('x')).error() == 'x');
#endif
#ifdef __cpp_lib_format
CHECK(std::format("{:.1f}", 0.25) == "0.2");
#endif
#ifdef __cpp_lib_print
std::println("{}", 1);
#endif
```
)md",
                                    "standard = 'c++23'\ncompiler = '" + compiler + "'"));
    const Results results = run(book);
    CHECK(messages(results.diagnostics) == "");
    CHECK(value_of(results, "standard") == "true");
  }
}

TEST_CASE("a call that matches no overload is one error, with the candidates as notes") {
  const TempBook book(one_chapter("```cpp\nstd::vector<int>().push_back(\"a\", 2);\n```\n"));
  const Diagnostics faults = run(book).diagnostics;
  REQUIRE(lines_and_codes(faults) == "2:compile-error");
  CHECK(contains(join(faults[0].notes, "\n"), "candidate"));
}

TEST_CASE("a column counts characters, also after tabs and wide characters") {
  const TempBook book(one_chapter(
      "```cpp\nint x;\n```\n", "sources = ['a.cpp']",
      {{"a.cpp", "#include \"a.hpp\"\n"}, {"a.hpp", "\t\tint a = /* 中 */ absent;\n"}}));
  const Diagnostics faults = run(book).diagnostics;
  REQUIRE(lines_and_codes(faults) == "1:compile-error");
  CHECK(faults[0].location.column == 19);
}
