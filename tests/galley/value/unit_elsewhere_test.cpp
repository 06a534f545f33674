#include "claims.hpp"

using namespace galley;
using namespace galley::test;

namespace {

/// Each sentence must stay an error, with a hint and no fix.
void left_alone(const Computed& result, std::initializer_list<std::string_view> sentences,
                std::string_view language = "en") {
  for (const std::string_view sentence : sentences) {
    const Judgement judgement = judged(sentence, result, language);
    INFO(std::string(sentence), " of ", result.display, " became ",
         judgement.fix.value_or("nothing"));
    CHECK_FALSE(judgement.holds());
    CHECK_FALSE(judgement.fix);
    CHECK_FALSE(judgement.hint.empty());
  }
}

void rewritten(const Computed& result, std::string_view fix,
               std::initializer_list<std::string_view> sentences,
               std::string_view language = "en") {
  for (const std::string_view sentence : sentences) {
    const Judgement judgement = judged(sentence, result, language);
    INFO(std::string(sentence), " of ", result.display, ": ", judgement.message, "; ",
         judgement.hint);
    CHECK(judgement.fix.value_or("nothing") == fix);
  }
}

Judgement in_cell(std::string_view text, const Computed& result, std::string_view column,
                  std::string_view row = "") {
  return judge(text, {.column_heading = column, .row_heading = row}, result);
}

}  // namespace

TEST_CASE("the first number of a range takes the unit of the second") {
  const Computed height = computed(0.75, "m");
  holds(height, {"⟦75⟧–80 cm", "⟦75⟧-80cm", "between ⟦75⟧ and 80 cm", "from ⟦75⟧ to 80 cm",
                 "⟦75⟧ or 80 cm", "⟦750⟧ ± 2 mm", "⟦75⟧ 到 80 厘米", "在 ⟦75⟧ 和 80 厘米之间",
                 "$⟦75⟧$–$80$ cm", "between about ⟦75⟧ and 80 cm", "between ⟦0.75⟧ and 0.8 m"});
  expect("claim-adjoining", height,
         {"between ⟦0.75⟧ and 80 cm", "⟦0.76⟧–80 cm", "在 ⟦0.75⟧ 和 80 厘米之间"});
  rewritten(height, "75", {"⟦72⟧–80 cm", "between ⟦60⟧ and 80 cm"});
  rewritten(height, "0.75", {"⟦0.72⟧–0.8 m", "⟦7.50⟧ to 0.8 m"});
  holds(computed(0.75, "m", "100 * x"), {"between ⟦75⟧ and 80 cm"});

  const Computed share = computed(0.44);
  holds(share, {"⟦44⟧–50%", "⟦44⟧ to 50%", "⟦44⟧～50％", "⟦0.44⟧, or 44%", "⟦0.44⟧ or 44%"});
  expect("claim-adjoining", share, {"⟦0.44⟧–50%", "from ⟦0.44⟧ to 50%"});
  rewritten(share, "44", {"⟦41⟧–50%"});
  holds(computed(integer(44)), {"⟦44⟧–50%", "step ⟦44⟧ to 50%"});
}

TEST_CASE("a number that may be right in a unit outside the link is left as an error") {
  left_alone(
      computed(0.75, "m"),
      {"⟦75⟧", "⟦750⟧", "⟦7.5⟧", "⟦76⟧", "⟦75⟧ and 80 cm", "⟦0.70⟧ and 80 cm", "⟦60⟧, 70 and 80 cm",
       "50 cm to ⟦60⟧", "⟦2.46⟧ in feet", "in inches, it is ⟦29.5⟧", "in cubits it is ⟦1.64⟧",
       "⟦1.64⟧ cubits", "⟦1.64 cubits⟧", "⟦1.64⟧ (cubits)", "⟦0.82⟧ 码", "高度（厘米）：⟦60⟧"});
  left_alone(computed(integer(7200), "s"),
             {"⟦2⟧ CPU hours", "⟦3⟧ CPU hours", "⟦2 Stunden⟧", "⟦2⟧ Stunden", "⟦2 小時⟧",
              "⟦2⟧ часа", "⟦2⟧ 時間", "⟦2⟧", "⟦120⟧", "⟦2.0⟧", "⟦3⟧ 时"});
  left_alone(computed(1.286, "m/s"), {"⟦2.5 knots⟧", "⟦2.5⟧ knots", "⟦2.5⟧ in knots", "⟦4.63⟧"});
  left_alone(computed(0.643, "m/s", "2 * x"), {"⟦2.5⟧ knots"});
  left_alone(computed(integer(3 << 20), "B"), {"⟦3⟧", "⟦3072⟧"});
  left_alone(computed(integer(1'500'000)),
             {"⟦1,5 Millionen⟧", "⟦1,2⟧ Millionen", "⟦1,2⟧ Mio.", "⟦1500⟧"}, "de");
  left_alone(computed(integer(1'500'000)),
             {"⟦1.2⟧–2 million", "⟦1.2⟧ millones", "⟦1.2⟧ млн", "⟦120⟧ 만", "in millions, ⟦1.2⟧"});
  left_alone(computed(0.44), {"⟦44⟧", "⟦45⟧", "⟦30⟧ Prozent", "⟦30⟧ pour cent", "⟦30⟧ and 50%",
                              "⟦30⟧ out of a hundred"});
  left_alone(computed(integer(7200)), {"⟦3⟧ hours", "⟦3⟧ core hours", "⟦3⟧ 个小时"});
  left_alone(computed(integer(3 << 20)), {"⟦3⟧ megs", "⟦2⟧ megs", "⟦2.5⟧ MiB"});
  left_alone(computed(20.0, "°C"), {"in °F it is ⟦68⟧", "the temperature (K) is ⟦293⟧"});
  left_alone(computed(44.0), {"44%", "45%"});
}

TEST_CASE("a number that is a part of the value, or is signed or bounded by words, is left too") {
  left_alone(computed(1.0 / 120), {"1/⟦120⟧", "1/⟦60⟧"});
  left_alone(computed(0.75), {"⟦3⟧/4"});
  left_alone(computed(6.2831853), {"⟦2⟧π", "$⟦2⟧\\pi$"});
  left_alone(computed(1e-6), {"$10^{⟦-6⟧}$"});
  left_alone(computed(-0.75, "m"), {"falls by ⟦0.75 m⟧", "⟦0.70 m⟧ below it", "下降了 ⟦0.75 米⟧"});
  left_alone(computed(integer(7)), {"more than ⟦5⟧", "less than ⟦9⟧", "< ⟦9⟧", "⟦exceeds 5⟧"});
  left_alone(computed(integer(7)),
             {"exceeds ⟦5⟧", "exceeds ⟦9⟧", "is below ⟦9⟧", "nearly ⟦8⟧", "at least ⟦5⟧",
              "never exceeds ⟦9⟧", "⟦5⟧ or more", "⟦5⟧-odd", "超过 ⟦5⟧", "不到 ⟦9⟧", "⟦5⟧ 多"});
  rewritten(computed(integer(7)), "7", {"up to ⟦5⟧", "averaged over ⟦9⟧ runs"});
  rewritten(computed(2.5, "m/s"), "2.5",
            {"高度不变，速度为 ⟦2.1⟧。", "the height holds, speed ⟦2.1⟧"});
  rewritten(computed(integer(9), "m/s"), "9 m/s", {"speeds above ⟦8 m/s⟧"});
  rewritten(computed(integer(89)), "89", {"⟦88⟧/200", "1/⟦88⟧"});
}

TEST_CASE("the ordinary stale number is rewritten unaided") {
  rewritten(computed(0.75, "m"), "0.75",
            {"⟦0.76⟧", "ends at ⟦9.99⟧.", "⟦0.76⟧ above the floor", "⟦7.50⟧ m", "⟦0.76⟧ in all",
             "⟦0.76⟧, which is 75 cm", "after 3 s it is at ⟦0.76⟧", "高度为 ⟦0.76⟧ 的球",
             "in the end it is ⟦0.76⟧"});
  rewritten(computed(0.75, "m"), "0.75 m", {"75 m", "⟦0.76 m⟧ Höhe"});
  rewritten(computed(integer(1320)), "1320",
            {"⟦1200⟧ steps", "⟦5⟧ balls", "⟦1200⟧ runs caught 44%", "⟦1200⟧ or 44%", "共 ⟦5⟧ 步",
             "⟦1200⟧ Schritte", "⟦1⟧", "⟦0⟧", "⟦1200⟧ of 2 million"});
  rewritten(computed(integer(1320), "ticks"), "1320", {"⟦1200⟧ steps", "⟦1200⟧ 个刻度"});
  rewritten(computed(integer(22)), "22", {"⟦2⟧"});
  rewritten(computed(integer(7200), "s", "x / 3600"), "2", {"⟦3⟧ Stunden"}, "de");
}

TEST_CASE("a table's heading may hold the unit") {
  const Computed height = computed(0.75, "m");
  for (const char* heading :
       {"height (cm)", "height [cm]", "height / cm", "height, cm", "height in cm", "高度（厘米）",
        "$h$ ($\\mathrm{cm}$)", "height (in)", "height (cubits)"}) {
    CAPTURE(std::string(heading));
    for (const char* text : {"75", "60", "0.70"}) {
      CHECK_FALSE(in_cell(text, height, heading).fix);
      CHECK_FALSE(in_cell(text, height, "Euler", heading).fix);
    }
    CHECK(in_cell("70 cm", height, heading).fix == "75 cm");
    CHECK(in_cell("0.75", height, heading).warning.has_value() !=
          std::string_view(heading).ends_with("cubits)"));
    CHECK_FALSE(in_cell("75 cm", height, heading).warning);
  }
  CHECK_FALSE(in_cell("0.70", height, "cm").fix);
  CHECK_FALSE(in_cell("68", computed(20.0, "°C"), "T (°F)").fix);
  CHECK_FALSE(in_cell("1.00", computed(6.28, "rad/s"), "rate [Hz]").fix);
  CHECK(in_cell("7.50", height, "height (m)").fix == "0.75");
  CHECK(in_cell("0.70", height, "height", "Euler").fix == "0.75");
  CHECK_FALSE(in_cell("0.75", height, "height (m)").warning);
  CHECK_FALSE(in_cell("0.5", computed(0.5, "s"), "h").warning);
  CHECK_FALSE(in_cell("75", computed(0.75, "m", "100 * x"), "height (cm)").warning);
  CHECK_FALSE(in_cell("30", computed(0.44), "caught (%)").fix);
  CHECK_FALSE(in_cell("", computed(0.44), "caught (%)").fix);
  CHECK_FALSE(in_cell("12", computed(integer(15000)), "rows (thousands)").fix);
  CHECK(in_cell("30", computed(integer(44)), "caught (%)").fix == "44");
}

TEST_CASE("an unknown word after a measure, inside the link, gets a warning") {
  const auto warns = [](std::string_view text, const Computed& result) {
    const Judgement judgement = judged(text, result);
    REQUIRE(judgement.holds());
    return judgement.warning.has_value();
  };
  for (const char* text : {"2.5 knots", "2.5 furlongs", "2.5 Knoten", "2.5 节", "2.5-knot",
                           "2.5 (knots)", "2.5 in knots", "$2.5\\,\\mathrm{kn}$", "< 3 knots"})
    CHECK_MESSAGE(warns(text, computed(2.5, "m/s")), std::string(text));
  for (const char* text : {"2.5", "2.5 m/s", "2.5 m/s downwards", "2.5 at most once", "⟦2.5⟧ knots",
                           "2.5 whole long m/s", "speed 2.5"})
    CHECK_FALSE_MESSAGE(warns(text, computed(2.5, "m/s")), std::string(text));
  CHECK_FALSE(warns("1320 steps", computed(integer(1320))));
  CHECK_FALSE(warns("1 step", computed(integer(1), "steps")));
}

TEST_CASE("an ordinal's suffix changes with its number") {
  for (const auto& [value, text] : {std::pair{22, "22nd"},
                                    {23, "23rd"},
                                    {24, "24th"},
                                    {11, "11th"},
                                    {112, "112th"},
                                    {101, "101st"}})
    rewritten(computed(integer(value)), text, {"21st"});
  rewritten(computed(integer(22)), "the 22nd step", {"the 21st step"});
  rewritten(computed(integer(22)), "$22\\text{nd}$", {"$21\\text{st}$"});
  rewritten(computed(integer(31)), "31", {"⟦21⟧st"});
  left_alone(computed(integer(22)), {"⟦21⟧st", "⟦21⟧^st", "$⟦21⟧^{\\text{st}}$"});
  CHECK_FALSE(judged("21st", computed(21.5)).fix);
}

TEST_CASE("an empty claim after a mark of approximation gets two digits") {
  rewritten(computed(5.39196, "ns"), "5.4 ns", {"~⟦⟧", "about ⟦⟧", "约 ⟦⟧"});
  rewritten(computed(integer(1324)), "1300", {"≈ ⟦⟧"});
  rewritten(computed(integer(7)), "7", {"≈ ⟦⟧"});
  rewritten(computed(3.5804e-15), "3.6e-15", {"roughly ⟦⟧"});
}
