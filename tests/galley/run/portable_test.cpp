#include "galley/run/portable.hpp"

#include <doctest/doctest.h>

#include "running.hpp"
#include "support/skip.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("portable runs leave out no compiler for spelling C++23 otherwise") {
  const TempBook book(one_chapter("", "standard = 'c++23'"));
  Build build(book);
  const PortablePlan plan = plan_portable_runs(load(book.root()), build.context);
  CHECK(find_by(plan.configurations, "clang++", &Configuration::compiler) != nullptr);
}

TEST_CASE("portable runs ask each compiler again when a response file changes") {
  const TempBook book({{"book.toml", "[cpp]\nflags = ['@flags.txt']\n"},
                       {"flags.txt", "-DA\n"},
                       {"chapters/a.md", "```cpp\n```\n"}});
  const auto leaves_out_clang = [&] {
    Build build(book);
    return is_among("clang++ does not accept the book's standard or flags",
                    plan_portable_runs(load(book.root()), build.context).left_out);
  };
  CHECK(!leaves_out_clang());
  book.write("flags.txt", "-fconcepts-diagnostics-depth=2\n");
  CHECK(leaves_out_clang());
}

TEST_CASE("portable runs show a result that depends on fusing") {
  const TempBook book(one_chapter(R"md(
```cpp
volatile double tenth = 0.1;
book::value("rest", tenth * 10 - 1);
```
)md"));
  Build build(book);
  const PortablePlan plan = plan_portable_runs(load(book.root()), build.context);
  REQUIRE(plan.configurations.size() == (plan.left_out.empty() ? 8 : 4));
  if (!plan.left_out.empty()) return skip_because(plan.left_out.front());
  CHECK(plan.configurations[7].name == "clang++ -O2 with fused multiply-add");
  CHECK(value_of(run(book, {.configuration = plan.configurations[6]}), "rest") == "0");
  CHECK(value_of(run(book, {.configuration = plan.configurations[7]}), "rest") ==
        "5.551115123125783e-17");
}
