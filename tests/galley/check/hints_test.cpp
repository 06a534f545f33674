#include <doctest/doctest.h>

#include "bench.hpp"
#include "galley/base/text.hpp"

namespace galley::testing {
namespace {

Bench saying(const std::string& text) {
  Bench bench = Bench::of("```cpp\nint a;\n```\n\n" + text + "\n");
  bench.publish("y", 0.75, "m");
  bench.publish("dy", -0.75, "m");
  bench.publish("top", 0.8, "m");
  bench.publish("t", 7200.0, "s");
  bench.publish("n", std::int64_t{22});
  bench.publish("big", 1.5e6);
  bench.publish("share", 0.44);
  bench.publish("points", 44.0);
  bench.publish("err", 3e-7);
  bench.publish("energy", 5002.0);
  bench.publish("on", true);
  bench.publish("off", false);
  bench.publish("end.speed", 2.0);
  bench.results.chapters[0].published.tables.push_back({"runs", {{"rate", "", {30.0, 60.0}}}});
  bench.print(0, "\a100%\n");
  return bench;
}

/// A fault, a part of its hint, and the text after the hint is followed.
struct Advice {
  std::string text;
  std::string code;
  std::string hint;
  std::string mended;
};

// clang-format off
const Advice advice[] = {
    {"[](=)", "claim-empty", "name a published value", "[22](=n)"},
    {"[](=on)", "claim-empty", "say in words", "[it is on](=on)"},
    {"[many](=n)", "claim-no-number", "write the number", "[22](=n)"},
    {"[many](=n)", "claim-no-number", "with a comparison", "[many](=n > 20)"},
    {"[false](=off)", "claim-mismatch", "[false](=not off)", "[false](=not off)"},
    {"[5000](=energy)", "claim-mismatch", "write ≈", "[≈ 5000](=energy)"},
    {"[0](=err)", "claim-mismatch", "[< 1e-6](=abs(err))", "[< 1e-6](=abs(err))"},
    {"[≈ 0](=err)", "claim-about-zero", "[< 1e-6](=abs(err))", "[< 1e-6](=abs(err))"},
    {"[< 1](=n > 1)", "claim-mismatch", "write `more than 1`", "[more than 1](=n > 1)"},
    {"[more than 22](=n >= 22)", "claim-mismatch", "write `22`", "[22](=n >= 22)"},
    {"[more than thirty](=n > 5)", "claim-bound-unchecked", "one number in both", "[more than five](=n > 5)"},
    {"exceeds [25](=n)", "claim-mismatch", "reword the sentence, and write 22", "is [22](=n)"},
    {"| share (%) |\n|-|\n| [0.44](=share) |", "claim-unit-unchecked", "inside the brackets", "| share (%) |\n|-|\n| [44%](=share) |"},
    {"| h | unit |\n|-|-|\n| [0.75](=y) | cm |", "claim-unit-unchecked", "inside the brackets", "| h | unit |\n|-|-|\n| [0.75 m](=y) | m |"},
    {"[above 30](=n < 30)", "claim-mismatch", "move its words out", "above [30](=n < 30)"},
    {"[75](=y)", "claim-mismatch", "as in 75 cm", "[75 cm](=y)"},
    {"$\\href{=y}{75}$", "claim-mismatch", "as in 75\\,\\text{cm}", "$\\href{=y}{75\\,\\text{cm}}$"},
    {"| h (cm) |\n|-|\n| [75](=y) |", "claim-mismatch", "as in 75 cm", "| h (cm) |\n|-|\n| [75 cm](=y) |"},
    {"[2 Stunden](=t)", "claim-mismatch", "as in 2 h", "[2 h](=t)"},
    {"[44](=share)", "claim-mismatch", "as in 44%", "[44%](=share)"},
    {"[1.5](=y) cubits", "claim-mismatch", "scale the expression", "[1.5](=y/0.5) cubits"},
    {"[1.5](=big) Millionen", "claim-mismatch", "scale the expression", "[1.5](=big/1e6) Millionen"},
    {"[1.5](=big)", "claim-mismatch", "multiplier inside the brackets", "[1.5 million](=big)"},
    {"[220](=n)", "claim-mismatch", "if not, write 22", "[22](=n)"},
    {"[44%](=points)", "claim-mismatch", "if not, write 4400%", "[4400%](=points)"},
    {"[21](=n)st", "claim-mismatch", "move the `st` inside", "[22nd](=n)"},
    {"[3](=y)/[4](=)", "claim-mismatch", "the whole number inside", "[3/4](=y)"},
    {"by [0.75 m](=dy)", "claim-mismatch", "abs(dy)", "by [0.75 m](=abs(dy))"},
    {"more than [20](=n)", "claim-mismatch", "write > 20", "[> 20](=n)"},
    {"[0.75 cubits](=y)", "claim-unit-unchecked", "write m", "[0.75 m](=y)"},
    {"[0.75 exactement](=y)", "claim-unit-unchecked", "move it out", "[0.75](=y) exactement"},
    {"| h (cm) |\n|-|\n| [0.75](=y) |", "claim-unit-unchecked", "unit inside the brackets", "| h (cm) |\n|-|\n| [75 cm](=y) |"},
    {"[0.75 s](=y)", "claim-unit", "write m", "[0.75 m](=y)"},
    {"[22 s](=n)", "claim-unit", "move the unit out", "[22](=n) s"},
    {"−[0.75](=dy)", "claim-adjoining", "move it inside", "[−0.75](=dy)"},
    {"[44](=share)%", "claim-adjoining", "move it inside", "[44%](=share)"},
    {"[1.5](=big) million", "claim-adjoining", "move it inside", "[1.5 million](=big)"},
    {"[3](=err)×10⁻⁷", "claim-adjoining", "move it inside", "[3×10⁻⁷](=err)"},
    {"[1.5](=big) mil", "claim-adjoining", "in digits", "[1500000](=big)"},
    {"[22](=n) squared", "claim-adjoining", "in digits", "[484](=n^2)"},
    {"[22](=n) and a half", "claim-adjoining", "in digits", "[22.5](=n+0.5)"},
    {"[75](=y) cm", "claim-adjoining", "move the unit inside", "[75 cm](=y)"},
    {"[0.75](=y) s", "claim-adjoining", "write m", "[0.75 m](=y)"},
    {"[0.75](=y)–[80 cm](=top)", "claim-adjoining", "its own unit", "[0.75 m](=y)–[80 cm](=top)"},
    {"[up to 22](=n)", "claim-malformed", "write it with <", "[≤ 22](=n)"},
    {"[up to 22](=n)", "claim-malformed", "move the words out", "up to [22](=n)"},
    {"[double 11](=n)", "claim-malformed", "say the same in the expression", "double [11](=n/2)"},
    {"[22!](=n)", "claim-malformed", "keep only the number", "[22](=n)!"},
    {"[0.7 m ± 1](=y)", "claim-malformed", "5.0 ± 0.2 m", "[0.7 ± 1 m](=y)"},
    {"[0,75](=y)", "claim-ambiguous", "as 1.5", "[0.75](=y)"},
    {"[22 of 30](=n)", "claim-second-number", "a claim of its own", "[22](=n) of [30](=runs.rate[0])"},
    {"[2](=end.sped)", "unknown-name", "`end.speed`", "[2](=end.speed)"},
    {"[2](=speed)", "unknown-name", "`end.speed`", "[2](=end.speed)"},
    {"[30](=runs[0])", "unknown-name", "are rate", "[30](=runs.rate[0])"},
    {"[low](=y < 1m)", "unknown-name", "has no unit", "[low](=y < 1)"},
    {"[45](=maen(runs.rate))", "unknown-function", "`mean`", "[45](=mean(runs.rate))"},
    {"[60](=runs.rate[2])", "no-such-row", "[-1]", "[60](=runs.rate[-1])"},
    {"[30](=runs.rate)", "not-one-row", "[0]", "[30](=runs.rate[0])"},
    {"[2](=sum(runs.rate > 0))", "expression-type", "`count`", "[2](=count(runs.rate > 0))"},
    {"[so](=not n)", "expression-type", "compare it", "[so](=not n == 0)"},
    {"[0](=log(y))", "unit-mismatch", "divide it", "[0](=log(y/y))"},
    {"[3](=3)", "nothing-published", "[TEXT](=)", "[3](=)"},
    {"[so](=n = 22)", "expression-syntax", "`==`", "[so](=n == 22)"},
    {"[so](=on && on)", "expression-syntax", "`and`", "[so](=on and on)"},
    {"[so](=!off)", "expression-syntax", "`not`", "[so](=not off)"},
    {"[so](=share < 50%)", "expression-syntax", "fraction of one", "[so](=share < 0.5)"},
    {"[484](=n ** 2)", "expression-syntax", "`^`", "[484](=n ^ 2)"},
    {"```output\nold\n```", "output-mismatch", "put `...`", "```output\n...100%\n```"},
};
// clang-format on

TEST_CASE("following a hint mends its fault") {
  for (const Advice& row : advice) {
    CAPTURE(row.text);
    const Diagnostics before = saying(row.text).check().diagnostics;
    const auto fault = std::ranges::find(before, row.code, &Diagnostic::code);
    REQUIRE_MESSAGE(fault != before.end(), lines_and_codes(before));
    CHECK_MESSAGE(contains(join(fault->notes, "\n"), row.hint), join(fault->notes, "\n"));
    CHECK(saying(row.mended).said() == "");
  }
}

TEST_CASE("a hint that would not mend the fault is not given") {
  const std::pair<std::string, std::string> withheld[] = {{"[false](=on)", "not on"},
                                                          {"[](=off)", "say in words"},
                                                          {"[1000](=energy/4)", "≈"},
                                                          {"[2](=on + 1)", "`count`"},
                                                          {"[2](=* n)", "`^`"},
                                                          {"[0.75](=y) s", "is converted"},
                                                          {"[22](=n) squared", "move it inside"}};
  for (const auto& row : withheld) {
    const std::string said = saying(row.first).said();
    CHECK_MESSAGE((!said.empty() && !contains(said, row.second)), row.first, ": ", said);
  }
}

}  // namespace
}  // namespace galley::testing
