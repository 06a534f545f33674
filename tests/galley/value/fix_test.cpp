#include <cmath>
#include <random>

#include "claims.hpp"
#include "support/falsified.hpp"

using namespace galley;
using namespace galley::test;
using galley::testing::falsified;

namespace {

std::string fixed(std::string_view sentence, Scalar value, std::string unit = "",
                  std::string_view language = "en") {
  return judged(sentence, computed(std::move(value), std::move(unit)), language)
      .fix.value_or("(none)");
}

}  // namespace

TEST_CASE("a fix keeps the precision, sign, separators and unit") {
  CHECK(fixed("0.76 m", 0.7512, "m") == "0.75 m");
  CHECK(fixed("76.0 cm", 0.7512, "m") == "75.1 cm");
  CHECK(fixed("45.0%", 0.44) == "44.0%");
  CHECK(fixed("−0.50", -0.75) == "−0.75");
  CHECK(fixed("−0.50", 0.75) == "0.75");
  CHECK(fixed("0.50", -0.75) == "-0.75");
  CHECK(fixed("from −1 to ⟦0.50⟧", -0.75) == "−0.75");
  CHECK(fixed("+0.50", 0.75) == "+0.75");
  CHECK(fixed(".50", 0.75) == ".75");
  CHECK(fixed("1,320 steps", integer(1234567)) == "1,234,567 steps");
  CHECK(fixed("1\u202F320", integer(12345)) == "12\u202F345");
  CHECK(fixed("$1{,}320$", integer(2640)) == "$2{,}640$");
  CHECK(fixed("1320", integer(12345)) == "12345");
  CHECK(fixed("１３．２ 米", 26.44, "m") == "２６．４ 米");
  CHECK(fixed("1.320,5", 2640.25, "", "de") == "2.640,3");
  CHECK(fixed("3.141 59", 2.718281828) == "2.718 28");
  CHECK(fixed("3.1415…", 2.718281828) == "2.7182…");
  CHECK(fixed("12 万", integer(130000)) == "13 万");
  CHECK(fixed("第 18 次", integer(21)) == "第 21 次");
}

TEST_CASE("a fix keeps the style of an exponent") {
  CHECK(fixed("3.58e-15", 1.554e-14) == "1.55e-14");
  CHECK(fixed("3.58E-05", 9.999e5) == "1.00E+06");
  CHECK(fixed("3.58×10⁻¹⁵", 4.14e8) == "4.14×10⁸");
  CHECK(fixed("4.1 × 10⁸", -2.5e-3) == "-2.5 × 10⁻³");
  CHECK(fixed("$3.58\\times10^{-15}$", 1.55e-9) == "$1.55\\times10^{-9}$");
  CHECK(fixed("$3.6\\times10^8$", 1.5e-12) == "$1.5\\times10^{-12}$");
  CHECK(fixed("35.8e-3", 0.0412) == "41.2e-3");
  CHECK(fixed("10⁻⁶", 1e-9) == "10⁻⁹");
  CHECK(fixed("$10^{-6}$", 2.5e-7) == "$2.5\\times10^{-7}$");
  CHECK(fixed("2¹⁰", integer(4096)) == "2¹²");
  CHECK(fixed("2¹⁰", integer(4097)) == "4.097×10³");
}

TEST_CASE("a fix takes more digits where it would lose the value") {
  CHECK(fixed("100%", 0.995) == "99.5%");
  CHECK(fixed("1", 0.75) == "0.75");
  CHECK(fixed("3", 3.14159265) == "3.14");
  CHECK(fixed("100", 99.99712345) == "99.997");
  CHECK(fixed("0.75", 0.0004) == "0.0004");
  CHECK(fixed("0.75", 0.000423) == "0.00042");
  CHECK(fixed("0", 1.5543e-15) == "1.5543e-15");
  CHECK(fixed("3 million", integer(3'141'592)) == "3.141592 million");
  CHECK(fixed("1/120 s", 1.0 / 60, "s") == "1/60 s");
  CHECK(fixed("88/200", 0.445) == "89/200");
  CHECK(fixed("$\\tfrac{1}{120}$", 1.0 / 240) == "$\\tfrac{1}{240}$");
  CHECK(fixed("1/120", 0.0123456789) == "0.0123");
  CHECK(fixed("≈ 5000", 6123.0) == "≈ 6000");
  CHECK(fixed("about ⟦5000⟧", 1420.0) == "1400");
}

TEST_CASE("words, bounds and units are never rewritten") {
  for (const char* text : {"seven", "七", "< 1", "5.0 ± 0.2", "7 s", "7 of 9", "1,5", "⟦7⟧ cm"}) {
    CHECK(fixed(text, 8.0, "m") == "(none)");
  }
  CHECK(fixed("≈ 5", 0.0) == "(none)");
  CHECK(fixed("caught", std::string("missed")) == "(none)");
  CHECK(fixed("it rests", false) == "(none)");
}

TEST_CASE("an empty claim is filled in") {
  CHECK(fixed("", 0.75, "m") == "0.75 m");
  CHECK(fixed("⟦⟧ m", 0.75, "m") == "0.75");
  CHECK(fixed("⟦⟧ cm", 0.75, "m") == "(none)");
  CHECK(fixed("", 0.1 + 0.2) == "0.300000");
  CHECK(fixed("", 1234567.89) == "1234567.9");
  CHECK(fixed("", integer(123456789)) == "123456789");
  CHECK(fixed("", 44.0, "%") == "44%");
  CHECK(fixed("$⟦⟧$", 3.58e-15, "m") == "3.58\\times10^{-15}\\,\\text{m}");
  CHECK(fixed("", std::string("a_b")) == "a_b");
  CHECK(fixed("$⟦⟧$", std::string("a_b")) == "\\text{a\\_b}");
}

TEST_CASE("each true claim can be made false") {
  const auto variants = [](std::string_view text, double value) {
    return falsified(text, {}, computed(value));
  };
  CHECK(variants("0.75", 0.75) == Texts{"0.77", "0.73"});
  CHECK(variants("3.58e-15", 3.58e-15) == Texts{"3.60e-15", "3.56e-15"});
  CHECK(variants("1/120", 1.0 / 120) == Texts{"3/120", "-1/120"});
  CHECK(variants("seven", 7) == Texts{"9", "5"});
  CHECK(variants("≈ 5000", 5002) == Texts{"≈ 7000", "≈ 3000"});
  CHECK(variants("< 1e-12", 4e-15) == Texts{"< 2.00e-15"});
  CHECK(variants("5.0 ± 0.2", 5.2) == Texts{"5.6 ± 0.2", "4.4 ± 0.2"});
  CHECK(falsified("it rests", {}, computed(true)).empty());
}

TEST_CASE("for any value and style, what fix writes holds, and fails two units off") {
  const std::vector<std::string_view> styles = {"0.75",
                                                "−0.99988",
                                                ".5",
                                                "+1.0",
                                                "0.12345678901234567",
                                                "1320",
                                                "1,320",
                                                "1 320.50",
                                                "0",
                                                "１２．５",
                                                "44.0 cm",
                                                "100 mm",
                                                "2.5 km",
                                                "3.58e-15",
                                                "1E+03",
                                                "35.8e-3",
                                                "3.58×10⁻¹⁵",
                                                "$3.58\\times10^{-15}$",
                                                "$2\\cdot10^3\\,\\mathrm{mm}$",
                                                "10⁻⁶",
                                                "$10^3$",
                                                "2¹⁰",
                                                "1/120",
                                                "$\\frac{7}{8}$",
                                                "3 million",
                                                "1.2 万",
                                                "3.1415…",
                                                "1.41…e3",
                                                "≈ 5000",
                                                "~45",
                                                "约 0.50 米",
                                                "≈ 1/3",
                                                "≈ 10³",
                                                ""};
  std::mt19937_64 random(1320);
  const auto any_value = [&]() -> Scalar {
    const double sign = random() % 3 == 0 ? -1 : 1;
    const double mantissa =
        sign * (1 + static_cast<double>(random() % 9'000'000'000'000'000) / 1e15);
    const auto power = [&](int range) {
      return std::pow(10.0, static_cast<int>(random() % static_cast<unsigned>(2 * range)) - range);
    };
    switch (random() % 7) {
      case 0:
        return static_cast<std::int64_t>(random()) >> (random() % 64);
      case 1:
        return static_cast<float>(mantissa * power(12));
      case 2:
        return std::round(mantissa * 100) / 1000;  // Ties.
      case 3:
        return sign * std::nextafter(power(20), 0);  // Carries.
      case 4:
        return mantissa * power(300);
      case 5:
        return sign / static_cast<double>(1 + random() % 500);
      default:
        return mantissa * power(7);
    }
  };
  int fixes = 0;
  for (int round = 0; round < 120; ++round) {
    const Computed result = computed(any_value(), "m");
    for (const std::string_view style : styles) {
      const Judgement stale = judge(style, {}, result);
      if (stale.holds() || (result.display == "0 m" && !stale.fix)) continue;
      INFO(std::string(style), " for ", result.display, " became ", stale.fix.value_or("nothing"));
      // A bare number may, by chance, be the value in a usual unit.
      CHECK((stale.fix || stale.hint.starts_with("the number may be right in another unit")));
      if (!stale.fix) continue;
      ++fixes;
      CHECK(judge(*stale.fix, {}, result).holds());
      const std::vector<std::string> wrong = falsified(*stale.fix, {}, result);
      CHECK(wrong.size() == 2);
      for (const std::string& text : wrong) CHECK_MESSAGE(!judge(text, {}, result).holds(), text);
    }
  }
  CHECK(fixes > 3500);
}

TEST_CASE("results agree to the digits at which they round alike") {
  const Agreement spring =
      agreement({computed(-0.9998826546596778, "m"), computed(-0.999882654659677, "m")});
  CHECK(spring.digits == 14);
  CHECK(spring.text == "-0.99988265465968 m");
  CHECK(agreement({computed(0.0), computed(3.58e-15)}).digits == 0);
  CHECK(agreement({computed(1.0), computed(-1.0)}).digits == 0);
  CHECK(agreement({computed(integer(1320)), computed(integer(1321))}).text == "≈ 1320");
}

TEST_CASE("a number in running prose is read with its unit, and matched against values") {
  const auto extent = [](std::string_view prose, std::size_t offset, bool in_math = false) {
    const auto number = read_quoted_number(prose, offset, "en", in_math);
    return number ? std::string(prose.substr(number->begin, number->end - number->begin))
                  : "(none)";
  };
  CHECK(extent("ends 75 cm above", 5) == "75 cm");
  CHECK(extent("−3.58×10⁻¹⁵.", 0) == "−3.58×10⁻¹⁵");
  CHECK(extent("1,320 steps", 0) == "1,320");
  CHECK(extent("3 in a row", 0) == "3");
  CHECK(extent("12 万次", 0) == "12 万");
  CHECK(extent("3\\times10^{-6} + x", 0, true) == "3\\times10^{-6}");
  CHECK(extent("1,5", 0) == "(none)");

  const QuotedNumber height = *read_quoted_number("75 cm", 0);
  CHECK(matches(height, 0.75, "m"));
  CHECK_FALSE(matches(height, 75.0, "m"));
  CHECK_FALSE(matches(height, 0.75, "s"));
  CHECK_FALSE(matches(height, 75.0, ""));
  CHECK(matches(*read_quoted_number("44.0%", 0), 0.4401, ""));
  CHECK_FALSE(matches(*read_quoted_number("1", 0), true, ""));
}
