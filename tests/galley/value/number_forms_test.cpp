#include "claims.hpp"

using namespace galley;
using namespace galley::test;

TEST_CASE("a decimal holds within half a unit of its last digit") {
  holds(computed(0.75), {"0.75", "0.750", "0.8", "0.7", ".75", "+0.75", "75.0%", "75%", "75 %",
                         "０．７５", "$0.75$", "0.750 000"});
  differs(computed(0.75), {"0.76", "0.74", "0.751", "0.9", "−0.75", "-0.75", "–0.75", "7.5",
                           "0.75%", "0.750 001", "minus 0.75"});
  holds(computed(-0.9998826546596778),
        {"−0.99988", "-0.99988265465968", "−1.000", "$-0.99988$", "minus 1.0", "负1.0"});
  differs(computed(-0.9998826546596778), {"0.99988", "−0.999882654659677", "−0.99989", "+1.0"});
  holds(computed(integer(1320)), {"1320.0", "1.32e3"});
}

TEST_CASE("a floating value means its shortest decimal, in its own type") {
  holds(computed(2.675), {"2.67", "2.68", "2.67500000000000000000"});
  holds(computed(0.1F), {"0.1", "0.100000000000"});
  differs(computed(0.1F), {"0.100000001"});
  holds(computed(0.1L), {"0.1000000000000000000000"});
  holds(computed(0.1 + 0.2), {"0.30000000000000004"});
  differs(computed(0.1 + 0.2), {"0.30000000000000000"});
}

TEST_CASE("scientific notation in each style") {
  holds(computed(3.5804e-15),
        {"3.58e-15", "3.58E-15", "3.58e−15", "3.58×10⁻¹⁵", "3.58 × 10⁻¹⁵", "3.58x10^-15",
         "3.58*10^(-15)", "3.58·10^−15", "$3.58\\times10^{-15}$", "$3.58 \\cdot 10^{-15}$",
         "$x = ⟦3.58 \\times 10^{-15}⟧$", "35.8e-16", "4e-15"});
  differs(computed(3.5804e-15),
          {"3.58e-14", "3.59e-15", "3.58e15", "3.58×10¹⁵", "$3.58\\times10^{15}$", "3.58"});
  // TeX raises one character only, so the reader sees 10¹5.
  CHECK_FALSE(judged("$3.58\\times10^15$", computed(3.58e15)).holds());
  CHECK_FALSE(judged("$3.58\\times10^15$", computed(35.8)).holds());
}

TEST_CASE("whole numbers, fractions and bare powers are exact") {
  holds(computed(integer(1320)), {"1320", "1,320", "1 320", "1\u202F320", "1'320", "１３２０",
                                  "１，３２０", "$1{,}320$", "$1\\,320$", "1320 steps", "1320."});
  differs(computed(integer(1321)), {"1320", "1,320"});
  differs(computed(0.995), {"100%", "1", "99%"});
  holds(computed(1 + 9e-13), {"1", "100%"});
  differs(computed(1 + 2e-12), {"1"});
  holds(computed(1.0000005F), {"1"});
  differs(computed(1.000002F), {"1"});
  differs(computed(1e15 + 1), {"1000000000000000"});
  differs(computed(1e-300), {"0", "0%", "zero"});
  holds(computed(-0.0), {"0", "zero", "零"});
  holds(computed(1.0 / 120),
        {"1/120", "2/240", "1 / 120", "$\\frac{1}{120}$", "$\\tfrac{1}{120}$", "一百二十分之一"});
  differs(computed(0.00833), {"1/120"});
  holds(computed(0.5), {"½", "$\\frac12$"});
  holds(computed(1e-6), {"10⁻⁶", "10^-6", "$10^{-6}$"});
  differs(computed(1.1e-6), {"10⁻⁶"});
  holds(computed(integer(1024)), {"2¹⁰", "$2^{10}$"});
  differs(computed(integer(2)), {"2¹⁰"});
  holds(computed(std::uint64_t{18446744073709551615U}), {"18,446,744,073,709,551,615"});
  differs(computed(integer(9007199254740993)), {"9007199254740992"});
  differs(computed(integer(3'000'000'000'001), "", "x / 3"), {"1000000000000"});
}

TEST_CASE("number words and multipliers") {
  holds(computed(integer(7)), {"seven", "Seven steps", "七", "七次", "第七次", "seventh", "7th",
                               "7×", "7x", "7 times", "step 7", "n = 7", "第 7 帧"});
  differs(computed(integer(7)),
          {"eight", "八", "seventy", "seventeen", "十七", "七十", "seven hundred", "minus seven",
           "-$7", "负七", "seven eighths", "7k", "7 dozen", "7 tenths", "7 万"});
  holds(computed(integer(21)), {"twenty-one", "twenty one", "twenty-first", "二十一"});
  holds(computed(integer(2305)), {"two thousand three hundred and five", "两千三百零五"});
  holds(computed(integer(15000)), {"一万五", "一万五千", "1.5 万", "15k", "fifteen thousand"});
  holds(computed(integer(10005)), {"一万零五"});
  holds(computed(integer(3'000'000)),
        {"3 million", "three million", "300 万", "3 百万", "三百万", "3M"});
  differs(computed(integer(3'000'001)), {"3 million", "300 万"});
  holds(computed(integer(3'140'000)), {"3.1 million"});
  holds(computed(integer(120'000'000)), {"一亿两千万", "1.2 亿"});
  holds(computed(integer(12)), {"a dozen", "twelve", "十二"});
  holds(computed(0.5), {"half", "a half", "one half", "一半", "二分之一", "fifty percent",
                        "百分之五十", "百分之 50", "零点五", "5 成"});
  holds(computed(2.0 / 3), {"two thirds", "two-thirds", "三分之二"});
  holds(computed(integer(500'000)), {"half a million"});
  holds(computed(integer(2)), {"twice", "两倍"});
  holds(computed(1.0, "s"), {"one second", "一秒"});
}

TEST_CASE("approximations") {
  holds(computed(5002.0),
        {"≈ 5000", "~5000", "about 5000", "约 5000", "大约5000", "$\\approx 5000$", "5000 左右",
         "about five thousand", "about ⟦5000⟧", "≈ ⟦5000⟧", "≈⟦5000⟧", "is ~⟦5000⟧", "约⟦5000⟧",
         "$E \\approx ⟦5000⟧$", "$\\approx$ ⟦5000⟧", "it is about $⟦5000⟧$"});
  differs(computed(5002.0), {"5000", "≈ 5001", "≈ 5100", "节约⟦5000⟧", "4000~⟦5000⟧",
                             "roundabout ⟦5000⟧", "$E~⟦5000⟧$"});
  holds(computed(5250.0), {"≈ 5000"});
  differs(computed(5251.0), {"≈ 5000"});
  differs(computed(1400.0), {"≈ 1000"});
  differs(computed(5251.0), {"≈ 5200"});
  holds(computed(0.446), {"~45%", "≈ 0.4"});
  differs(computed(0.44), {"~45%"});
  differs(computed(0.52), {"≈ 0.50"});
  holds(computed(0.34), {"≈ 1/3"});
  differs(computed(0.7), {"≈ 1/2"});
  expect("claim-about-zero", computed(1e-20),
         {"≈ 0", "about 0", "about ⟦0⟧", "约 0", "~0%", "about zero"});
}

TEST_CASE("truncation") {
  holds(computed(3.14159265), {"3.1415…", "3.1415...", "3.14……", "$3.1415\\ldots$", "31.41…e-1"});
  differs(computed(3.14159265), {"3.1416…", "3.1414…", "−3.1415…"});
  holds(computed(-0.0019), {"−0.001…", "−0.00…"});
  differs(computed(-0.0019), {"0.00…", "−0.002…"});
}

TEST_CASE("bounds and intervals") {
  holds(computed(integer(9)), {"≤ 9", "<= 9", "≥ 9", ">=9", "< 10", "> 2", "> −10", "$\\le 9$",
                               "$> 2$", "＜ 10", "x < 10"});
  differs(computed(integer(9)), {"< 9", "> 9", "≤ 8.99", "≥ 9.01", "< −10"});
  holds(computed(1e-13), {"< 1e-12", "< 10⁻¹²"});
  differs(computed(1.2e-12), {"< 1e-12"});
  holds(computed(5.2), {"5.0 ± 0.2", "5.4 +/- 0.2", "$5.0 \\pm 0.2$", "(50 ± 2)×10⁻¹"});
  differs(computed(5.21), {"5.0 ± 0.2", "(50 ± 2)×10⁻¹"});
  holds(computed(5.1, "m"),
        {"5.0 ± 0.2 m", "500 ± 20 cm", "5.0 m ± 20 cm", "(500 ± 20) cm", "5.0 m ± 2%"});
  differs(computed(5.1, "m"), {"5.0 ± 0.2 cm", "5.0 m ± 2 cm", "5.0 m ± 1%", "(5.0 ± 0.2) cm"});
  expect("claim-malformed", computed(5.0),
         {"5 ±", "5 ± 1 million", "5.0 ± 0.2×10⁻³", "±5", "< 5 ± 1"});
}

TEST_CASE("separators follow the language") {
  expect("claim-ambiguous", computed(1.5),
         {"1,5", "1,50", "0,750", "1,3200", "12,34,567", "1.5.0", "1234,567"});
  CHECK(judged("1,5", computed(1.5)).message.find("ambiguous") != std::string::npos);
  holds(computed(1320.5), {"1.320,5", "1 320,5", "1320,5"}, "de");
  holds(computed(1.32), {"1,320"}, "fr-CA");
  differs(computed(1.32), {"1.320"}, "de");
  expect("claim-ambiguous", computed(1.5), {"1.5"}, "de");
  holds(computed(1320.5), {"1,320.5"}, "zh");
}

TEST_CASE("no part of the text goes uncompared") {
  expect(
      "claim-second-number", computed(integer(88)),
      {"88 of 200", "88–90", "88, 89", "88 or ninety", "88 and a half", "half of 88", "88 1/2",
       "88½", "88×2", "88x2", "88：1", "88 个半", "eighty-eight or two", "八十八或九十", "88 + 1"});
  holds(computed(integer(88), "", "x / 200"), {"44% of 200"});
  holds(computed(integer(88)),
        {"88 with RK4", "88 in one frame", "88 个四边形", "x₀ = 88", "top-88", "88 (C++20)"});
  expect("claim-malformed", computed(integer(88)),
         {"88π",      "88 π",       "$88\\pi$", "$88v$",      "$88/v$",       "- 88",
          "√88",      "−(88)",      "sqrt(88)", "log 88",     "$\\sqrt{88}$", "88!",
          "88+",      "88q",        "88e",      "88 squared", "≠ 88",         "not 88",
          "$x - 88$", "≪ 88",       "88^n",     "$88\\foo$",  "88 &foo;",     "less than 88",
          "up to 88", "88 or more", "超过 88",  "88 多",      "88 steps %",   "88.0²"});
  expect("claim-no-number", computed(integer(4)), {"many", "RK4", "NaN", "∞"});
  expect("claim-malformed", computed(integer(0)), {"0xF", "1/0"});
}

TEST_CASE("words are true when the expression is, and any number in them is one of its literals") {
  holds(computed(0.3, "m", "x < 0.5"),
        {"stays low", "below 0.5", "below 0.50 m", "below 50 cm", "all four agree", "under RK4"});
  differs(computed(0.7, "m", "x < 0.5"), {"stays low", "below 0.5"});
  expect("claim-second-number", computed(0.3, "m", "x < 0.5"),
         {"below 0.4", "below 0.5 cm", "below −0.5", "below 0.5 s", "below 0.5 million", "0.3"});
  expect("claim-second-number", computed(integer(8), "", "x == 8"), {"seven", "七"});
  differs(computed(true), {"false"});
  holds(computed(false, "", "not x"), {"false"});
  holds(computed(0.44, "", "x > 0.4"), {"above 40%"});
  holds(computed(0.44, "", "100 * x > 40"), {"above 40%"});
  expect("claim-second-number", computed(0.44, "", "x < 40"), {"below 40%"});
  holds(computed(0.0, "", "x > -1e-12"), {"above −10⁻¹²"});
  holds(computed(std::string("30 Hz"), "", "x == '30 Hz'"), {"the 30 Hz run"});
  expect("claim-adjoining", computed(0.3, "m", "x < 0.5"), {"⟦below 0.5⟧ cm", "⟦below 0.5⟧%"});
}

TEST_CASE("a string must be equal") {
  holds(computed(std::string("caught")),
        {"caught", " caught ", "$\\text{caught}$", "$⟦\\mathrm{caught}⟧$"});
  differs(computed(std::string("caught")), {"Caught", "missed", "not caught", "caught 3"});
  differs(computed(std::string("1.0")), {"1.00", "1"});
}

TEST_CASE("an empty claim never holds") {
  for (const Scalar& value : {Scalar(0.0), Scalar(true), Scalar(std::string())}) {
    expect("claim-empty", computed(value), {"", " "});
  }
}

TEST_CASE("a mismatch names both numbers") {
  CHECK(judged("0.76 m", computed(0.75, "m")).message == "the text says 0.76 m, but x is 0.75 m");
  CHECK(judged("76 cm", computed(0.75, "m")).message ==
        "the text says 76 cm, but x is 0.75 m (75 cm)");
  CHECK(judged("100%", computed(0.995)).hint.find("exact") != std::string::npos);
}

TEST_CASE("absurd text is refused without being computed") {
  expect("claim-limit", computed(1.0),
         {"1e999999999999", "10^99999999", "999999^5000", std::string(3000, '1')});
}

TEST_CASE("a fraction in words is held to the same closeness as one in digits") {
  differs(computed(0.52), {"about two thirds", "about ⟦two thirds⟧"});
  holds(computed(0.65), {"about two thirds", "about 2/3"});
}

TEST_CASE("a large ordinal is read to its last word") {
  differs(computed(integer(100)), {"one hundred and first"});
  holds(computed(integer(101)), {"one hundred and first"});
}

TEST_CASE("an arrow is no bound") { CHECK_FALSE(judged("x -> 5", computed(integer(7))).holds()); }

TEST_CASE("`false` does not hold for a true cell, however it is selected") {
  Computed cell = computed(true);
  cell.expression = "runs.ok[rate==30]";
  differs(cell, {"false"});
}
