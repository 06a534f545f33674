#include "galley/value/rewrite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/value/format.hpp"
#include "galley/value/number_words.hpp"
#include "galley/value/numeric_claim.hpp"

namespace galley {
namespace {

using Form = Numeral::Form;

constexpr int exact_digits = 40;
/// A computed value this short is written in full rather than rounded.
constexpr int short_digits = 6;
constexpr int usual_digits = 3;
/// Beyond these, a number that had no exponent gets one.
constexpr int least_plain_exponent = -9;
constexpr int most_plain_exponent = 20;
constexpr int largest_new_denominator = 10'000;

std::string grouped(std::string_view digits, std::size_t first, std::string_view separator) {
  std::string text(digits.substr(0, first));
  for (std::size_t at = first; at < digits.size(); at += 3) {
    text += separator;
    text += digits.substr(at, 3);
  }
  return text;
}

bool is_full_width(std::string_view text) {
  const char32_t first = code_point_at(text, 0).value;
  return first >= U'．' && first <= U'９';
}

std::string full_width_digits(std::string_view text) {
  std::string wide;
  for (const char character : text) {
    const auto narrow = static_cast<char32_t>(character);
    wide += is_digit(narrow) ? to_utf8(narrow - U'0' + U'０') : std::string(1, character);
  }
  return wide;
}

std::string new_exponent(int exponent, bool in_math) {
  return in_math ? fmt::format("\\times10^{{{}}}", exponent) : fmt::format("e{}", exponent);
}

std::string_view default_point(const ClaimContext& context, bool in_math) {
  if (!uses_decimal_comma(context.language)) return ".";
  return in_math ? "{,}" : ",";
}

/// A true minus sign where the author uses one nearby.
std::string_view default_minus(std::string_view text, const ClaimContext& context, bool in_math) {
  const auto has_minus = [](std::string_view part) { return contains(part, "−"); };
  return !in_math && (has_minus(text) || has_minus(context.before) || has_minus(context.after))
             ? "−"
             : "-";
}

}  // namespace

Rewriter::Rewriter(std::string_view text, const WrittenNumber& written, const ClaimContext& context)
    : text_(text),
      written_(written),
      numeral_(written.quantity.numeral),
      parts_(numeral_.parts),
      point_(parts_.point.size() == 0 ? default_point(context, parts_.in_math)
                                      : part_of(text, parts_.point)),
      minus_(default_minus(text, context, parts_.in_math)) {}

std::string Rewriter::between(std::size_t begin, std::size_t end) const {
  return std::string(text_.substr(begin, std::max(begin, end) - begin));
}

std::string Rewriter::splice(bool negative, Span range, const std::string& body) const {
  std::string sign(part_of(text_, parts_.sign));
  if (negative != numeral_.negative) sign = negative ? minus_ : "";
  return between(0, parts_.sign.begin) + sign + between(parts_.sign.end, range.begin) + body +
         between(range.end, text_.size());
}

std::string Rewriter::digits_text(Decimal mantissa) const {
  mantissa.negative = false;
  const std::string plain = fixed_text(mantissa);
  const bool wide = is_full_width(part_of(text_, parts_.digits));
  const std::string_view whole = std::string_view(plain).substr(0, plain.find('.'));
  std::string text = grouped(whole, (whole.size() - 1) % 3 + 1, part_of(text_, parts_.group));
  if (whole.size() < plain.size()) {
    if (parts_.bare_point && whole == "0") text.clear();
    text += point_;
    text += grouped(plain.substr(whole.size() + 1), 3, part_of(text_, parts_.fraction_group));
  }
  return wide ? full_width_digits(text) : text;
}

std::string Rewriter::exponent_text(int exponent) const {
  const std::string_view old = part_of(text_, parts_.exponent);
  std::string sign(part_of(text_, parts_.exponent_sign));
  const bool was_negative = !sign.empty() && sign != "+" && sign != "⁺";
  if (was_negative != (exponent < 0)) sign = exponent < 0 ? "-" : "";
  // printf's style, e-07, also writes e+07.
  if (sign.empty() && was_negative && parts_.exponent_width > 1) sign.push_back('+');
  const std::string digits = fmt::format("{:0{}}", std::abs(exponent), parts_.exponent_width);
  const char32_t last = code_point_before(old, old.size()).value;
  if (last >= U'０' && last <= U'９') return sign + full_width_digits(digits);
  if (!is_digit(last)) {
    std::string raised = sign == "-" ? "⁻" : sign == "+" ? "" : sign;
    for (const char digit : digits) raised += to_utf8(superscript(static_cast<char32_t>(digit)));
    return raised;
  }
  const bool unbraced =
      parts_.in_math && trim_right(text_.substr(0, parts_.exponent.begin)).ends_with('^');
  return unbraced && (sign + digits).size() > 1 ? '{' + sign + digits + '}' : sign + digits;
}

std::string Rewriter::write(const Decimal& mantissa, int exponent) const {
  const std::string middle = between(parts_.digits.end, parts_.exponent.begin);
  const Span range{parts_.digits.begin, parts_.exponent.end};
  if (numeral_.form == Form::scientific) {
    return splice(mantissa.negative, range,
                  digits_text(mantissa) + middle + exponent_text(exponent));
  }
  if (numeral_.form == Form::power) {
    const std::string times = parts_.in_math ? "\\times10" : "×10";
    return splice(mantissa.negative, range,
                  digits_text(mantissa) + times + middle + exponent_text(exponent));
  }
  const std::string suffix = exponent == 0 ? "" : new_exponent(exponent, parts_.in_math);
  if (numeral_.form == Form::fraction)
    return splice(mantissa.negative, parts_.all, digits_text(mantissa) + suffix);
  return splice(mantissa.negative, parts_.digits, digits_text(mantissa) + suffix);
}

std::string Rewriter::write_plain(const Decimal& number) const {
  const int leading = number.digits == "0" ? 0 : leading_exponent(number);
  const bool has_exponent = numeral_.form == Form::scientific || numeral_.form == Form::power;
  if (!has_exponent && leading >= least_plain_exponent && leading <= most_plain_exponent) {
    return write(number, 0);
  }
  return write({number.negative, number.digits, number.exponent - leading}, leading);
}

std::string Rewriter::write_fraction(const mpz_class& numerator,
                                     const mpz_class& denominator) const {
  const std::string_view old = part_of(text_, parts_.all);
  const std::string above = digits_text({false, mpz_class(abs(numerator)).get_str(), 0});
  const std::string below = digits_text({false, denominator.get_str(), 0});
  const std::string body =
      old.starts_with('\\')
          ? fmt::format("{}frac{{{}}}{{{}}}", old.substr(0, old.find("frac")), above, below)
          : above + (!contains(old, " / ") ? "/" : " / ") + below;
  return splice(numerator < 0, parts_.all, body);
}

std::string Rewriter::write_power(bool negative, int exponent) const {
  return splice(negative, parts_.exponent, exponent_text(exponent));
}

Decimal Rewriter::cut(const Rational& value, int exponent) const {
  if (!numeral_.truncated) return round_to(value, exponent);
  return {value < 0, round_down(abs(value) / power_of_ten(exponent)).get_str(), exponent};
}

std::string Rewriter::scientific(const Rational& value) const {
  const int last = numeral_.mantissa.exponent;
  // 35.8e-3 keeps its exponent while that leaves it any digits; 3.58e-2 stays normalised.
  if (leading_exponent(numeral_.mantissa) != 0 || value == 0) {
    const Decimal kept = cut(value / power_of_ten(numeral_.exponent), last);
    if (value == 0 || (kept.digits != "0" && leading_exponent(kept) <= short_digits)) {
      return write(kept, numeral_.exponent);
    }
  }
  int exponent = leading_exponent(value);
  if (leading_exponent(cut(value / power_of_ten(exponent), last)) > 0) ++exponent;
  return write(cut(value / power_of_ten(exponent), last), exponent);
}

std::string Rewriter::positional(const Rational& value) const {
  const int last = numeral_.mantissa.exponent;
  const int leading = leading_exponent(value);
  const int digits = static_cast<int>(numeral_.mantissa.digits.size());
  if (leading > most_plain_exponent && digits <= most_plain_exponent) {
    return write_plain(cut(value, leading + 1 - std::max(digits, usual_digits)));
  }
  const Decimal same = cut(value, last);
  if (same.digits != "0" || value == 0) return write(same, 0);
  const Decimal longer = cut(value, leading + 1 - digits);
  return write_plain(to_rational(longer) == value ? without_zeros_past(longer, last) : longer);
}

std::string Rewriter::with_more_digits(const Rational& value, Precision precision) const {
  if (const auto full =
          terminating(value, precision == Precision::exact ? exact_digits : short_digits)) {
    return write_plain(*full);
  }
  const int leading = leading_exponent(value);
  int last = leading + 1 - usual_digits;
  if (numeral_.form != Form::power && leading <= most_plain_exponent) last = std::min(last, -1);
  // 99.97 is not written as 100.0, which would hide that it is no longer whole.
  while (last < 0 && last > leading - double_digits && is_whole(to_rational(round_to(value, last))))
    --last;
  return write_plain(round_to(value, last));
}

std::vector<std::string> Rewriter::exact_forms(const Rational& value, Precision precision) const {
  std::vector<std::string> texts;
  if (numeral_.form == Form::power) {
    const double base = nearest_double(to_rational(numeral_.mantissa));
    const double size = std::abs(nearest_double(value));
    if (base > 1 && std::isnormal(size)) {
      texts.push_back(
          write_power(value < 0, static_cast<int>(std::lround(std::log(size) / std::log(base)))));
    }
    return texts;
  }
  const mpz_class numerator(numeral_.mantissa.digits, 10);
  const mpz_class denominator = round_nearest(numeral_.multiplier / numeral_.step);
  if (value == 0) return {write(Decimal{}, 0)};
  if (numerator == 1 && abs(value) <= 1)
    texts.push_back(write_fraction(sgn(value), round_nearest(1 / abs(value))));
  texts.push_back(write_fraction(round_nearest(value * denominator), denominator));
  if (precision == Precision::exact && value.get_den() <= largest_new_denominator &&
      !is_whole(value)) {
    texts.push_back(write_fraction(value.get_num(), value.get_den()));
  }
  return texts;
}

std::vector<std::string> Rewriter::candidates(const Rational& value, Precision precision) const {
  const bool approximate = written_.relation == Relation::approximate;
  if (numeral_.in_words || (written_.relation != Relation::equal && !approximate)) return {};
  const Rational shown = value / numeral_.multiplier;
  if (parts_.ordinal.size() > 0) {
    const mpz_class rank = round_nearest(shown);
    const std::string middle = between(parts_.digits.end, parts_.ordinal.begin);
    return {splice(rank < 0, {parts_.digits.begin, parts_.ordinal.end},
                   digits_text(round_to(shown, 0)) + middle + std::string(ordinal_suffix(rank)))};
  }
  if (numeral_.form == Form::scientific) return {scientific(shown)};
  if (numeral_.form == Form::decimal) return {positional(shown)};

  std::vector<std::string> texts;
  if (numeral_.form != Form::whole) {
    texts = exact_forms(shown, precision);
  } else if (approximate) {
    const int zeros = leading_exponent(coarse_step(numeral_) / numeral_.step);
    const int leading = leading_exponent(shown);
    const int digits = static_cast<int>(numeral_.mantissa.digits.size()) - zeros;
    for (int last = leading + 1 - digits, tries = 0; zeros > 0 && last > 0 && tries < usual_digits;
         ++tries) {
      texts.push_back(write_plain(round_to(shown, last--)));
    }
    texts.push_back(positional(shown));
  } else if (leading_exponent(shown) <= most_plain_exponent) {
    texts.push_back(write(round_to(shown, 0), 0));
  }
  texts.push_back(with_more_digits(shown, precision));
  return texts;
}

std::string first_text(const Rational& value, Precision precision, int digits,
                       const ClaimContext& context) {
  const auto full = terminating(value, precision == Precision::exact ? exact_digits : digits);
  const int leading = leading_exponent(value);
  Decimal number = full ? *full : round_to(value, leading + 1 - digits);
  const bool plain =
      leading >= -4 &&
      leading <= (precision == Precision::exact ? most_plain_exponent : double_digits - 2);
  const int exponent = plain ? 0 : leading_exponent(number);
  number.exponent -= exponent;
  // "1e-7" would vouch for only one digit.
  if (!plain && number.digits.size() == 1) number = {number.negative, number.digits + '0', -1};

  std::string text = replace_all(fixed_text(number), ".", default_point(context, context.in_math));
  text = replace_all(text, "-", default_minus("", context, context.in_math));
  if (!plain) text += new_exponent(exponent, context.in_math);
  return text;
}

std::string with_unit(const std::string& text, std::string_view unit, const ClaimContext& context) {
  if (!context.in_math || unit.empty()) return with_unit(text, unit);
  return unit == "%" ? text + "\\%" : fmt::format("{}\\,\\text{{{}}}", text, unit);
}

}  // namespace galley
