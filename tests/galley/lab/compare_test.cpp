#include "galley/lab/compare.hpp"

#include <doctest/doctest.h>

namespace galley::lab {
namespace {

TEST_CASE("floating numbers may differ by rounding and no more") {
  CHECK(same_but_for_rounding("(1.00000000000e+00, 2.5)", "(9.99999999999e-01, 2.5)"));
  CHECK(same_but_for_rounding("1.2e-16", "-3.0e-17"));
  CHECK(same_but_for_rounding("x = 3", "x = 2.9999999999999996"));
  CHECK(same_but_for_rounding("1.00000012e+00f", "1.00000000e+00f"));
  CHECK_FALSE(same_but_for_rounding("1.00000012e+00", "1.00000000e+00"));
  CHECK_FALSE(same_but_for_rounding("1.0001e+00f", "1.0000e+00f"));
  CHECK_FALSE(same_but_for_rounding("1e-11", "0.0"));
  CHECK_FALSE(same_but_for_rounding("1.0", "-1.0"));
  CHECK_FALSE(same_but_for_rounding("nan", "1.0"));
  CHECK_FALSE(same_but_for_rounding("inf", "-inf"));
}

TEST_CASE("integers and words must be equal") {
  CHECK_FALSE(same_but_for_rounding("9007199254740993", "9007199254740992"));
  CHECK_FALSE(same_but_for_rounding("caught", "missed"));
  CHECK_FALSE(same_but_for_rounding("1.5 m", "1.5 mm"));
  CHECK_FALSE(same_but_for_rounding("", "0"));
}

TEST_CASE("the first difference is told in words") {
  const LabReport native{.printed = "a\n", .trace = "`n`\t3\n`y`\t7.50000000000e-01\n"};
  CHECK_FALSE(first_difference(native, native));
  CHECK(first_difference(native, {.printed = "a\n", .trace = "`n`\t3\n`y`\t7.60000000000e-01\n"}) ==
        "`y` is 0.75 natively but 0.76 in WebAssembly");
  CHECK(first_difference(native, {.printed = "a\n", .trace = "`n`\t3\n"}) ==
        "it gives `y` natively but nothing in WebAssembly");
  CHECK(first_difference(native, {.printed = "a\nb\n", .trace = native.trace}) ==
        "it prints `` natively but `b` in WebAssembly");
}

}  // namespace
}  // namespace galley::lab
