#include "claims.hpp"

using namespace galley;
using namespace galley::test;

TEST_CASE("a bound in the text must be true, whichever way the expression compares") {
  differs(computed(0.5, "", "x > 1e-9"),
          {"< 1e-9", "≤ 10⁻⁹", "$< 10^{-9}$", "x < 1e-9", "below 1e-9", "less than 1e-9",
           "the error is below 1e-9", "it stays well under 1e-9 throughout", "no more than 1e-9",
           "never exceeds 1e-9", "1e-9 or less", "误差小于 1e-9", "不超过 1e-9",
           "It does not drift: ⟦< 1e-9⟧"});
  holds(computed(0.5, "", "x > 1e-9"), {"> 1e-9", "≥ 1e-9", "above 1e-9", "exceeds 1e-9",
                                        "not below 1e-9", "不小于 1e-9", "more than ⟦1e-9⟧"});
  differs(computed(0.5, "", "1e-9 < x"), {"< 1e-9"});
  differs(computed(0.5, "", "not (x < 1e-9)"), {"< 1e-9"});
  differs(computed(integer(5), "", "x <= 5"), {"< 5", "fewer than five", "fewer than 5 steps"});
  differs(computed(integer(5), "", "x == 5"), {"> 5"});
  holds(computed(integer(5), "", "x <= 5"), {"≥ 5", "at most 5"});
  differs(computed(0.3, "m", "x < 0.5"), {"above 50 cm"});
  differs(computed(0.3, "", "0 < x < 1"), {"> 1", "< 0"});
  CHECK(judged("< 1e-9", computed(0.5, "", "x > 1e-9")).message ==
        "the text says \"< 1e-9\", but x is more than 1e-9");
}

TEST_CASE("a bound over a column is false if no row meets it") {
  const Published published{{}, {{"t", {{"y", "", {1.0, 2.0, 3.0}}}}}};
  const auto result = [&](std::string_view expression) {
    return evaluate(expression, {&published}).result;
  };
  differs(result("all(t.y > 0)"), {"stays below 0"});
  holds(result("all(t.y > 0)"), {"stays above 0", "never below 0"});
  holds(result("not any(t.y > 5)"), {"no row is above 5", "all are below 5"});
  holds(result("any(t.y > 2)"), {"one is above 2", "one is below 2"});
  holds(result("min(t.y[y > 2]) > 0"), {"below 2"});
}

TEST_CASE("a bound that is a condition, or is denied, asserts nothing") {
  holds(computed(integer(30), "Hz", "x >= 30"),
        {"fails below 30 Hz", "below 30 Hz it fails", "it fails if the rate is below 30 Hz",
         "unstable for f < 30 Hz", "低于 30 Hz 时会失败", "never ⟦< 30 Hz⟧",
         "it does not fall ⟦below 30 Hz⟧"});
  holds(computed(integer(9), "m/s", "x == 9"), {"speeds ⟦above 9 m/s⟧ tunnel"});
  holds(computed(integer(9), "m/s"), {"speeds above ⟦9 m/s⟧", "speeds exceeding ⟦9 m/s⟧",
                                      "never ⟦exceeds 9 m/s⟧", "does not exceed 9 m/s"});
}

TEST_CASE("words that bound a claimed number must be true of it") {
  expect("claim-malformed", computed(integer(5)),
         {"exceeds 5", "surpasses 5", "in excess of 5", "beneath 5", "short of 5", "超出 5",
          "不及 5", "mehr als 5", "exceeds 4", "never ⟦exceeds 4⟧"});
  holds(computed(5.02), {"exceeds 5.0"});
}
