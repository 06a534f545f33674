#include "galley/value/rewrite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "galley/base/text.hpp"
#include "galley/value/format.hpp"

namespace galley {
namespace {

using Form = Numeral::Form;
using Relation = WrittenNumber::Relation;

constexpr int double_digits = 17;
constexpr int exact_digits = 40;
/// A computed value this short is written in full rather than rounded.
constexpr int short_digits = 6;
constexpr int usual_digits = 3;
/// Beyond these, a number that had no exponent gets one.
constexpr int least_plain_exponent = -9;
constexpr int most_plain_exponent = 20;
constexpr int largest_new_denominator = 10'000;

int leading_exponent(const Decimal& decimal) {
  return static_cast<int>(decimal.digits.size()) - 1 + decimal.exponent;
}

Decimal without_zeros_past(Decimal decimal, int exponent) {
  while (decimal.exponent < exponent && decimal.digits.size() > 1 &&
         decimal.digits.ends_with('0')) {
    decimal.digits.pop_back();
    ++decimal.exponent;
  }
  return decimal;
}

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
  const auto has_minus = [](std::string_view part) {
    return part.find("−") != std::string_view::npos;
  };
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
      point_(parts_.point.empty() ? default_point(context, parts_.in_math) : parts_.point.in(text)),
      minus_(default_minus(text, context, parts_.in_math)) {}

std::string Rewriter::between(std::size_t begin, std::size_t end) const {
  return std::string(text_.substr(begin, std::max(begin, end) - begin));
}

std::string Rewriter::splice(bool negative, TextRange range, const std::string& body) const {
  std::string sign(parts_.sign.in(text_));
  if (negative != numeral_.negative) sign = negative ? minus_ : "";
  return between(0, parts_.sign.begin) + sign + between(parts_.sign.end, range.begin) + body +
         between(range.end, text_.size());
}

std::string Rewriter::digits_text(Decimal mantissa) const {
  mantissa.negative = false;
  const std::string plain = fixed_text(mantissa);
  const bool wide = is_full_width(parts_.digits.in(text_));
  const std::string_view whole = std::string_view(plain).substr(0, plain.find('.'));
  std::string text = grouped(whole, (whole.size() - 1) % 3 + 1, parts_.group.in(text_));
  if (whole.size() < plain.size()) {
    if (parts_.bare_point && whole == "0") text.clear();
    text += point_;
    text += grouped(plain.substr(whole.size() + 1), 3, parts_.fraction_group.in(text_));
  }
  return wide ? full_width_digits(text) : text;
}

std::string Rewriter::exponent_text(int exponent) const {
  const std::string_view old = parts_.exponent.in(text_);
  std::string sign(parts_.exponent_sign.in(text_));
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
  const TextRange range{parts_.digits.begin, parts_.exponent.end};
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
  const std::string_view old = parts_.all.in(text_);
  const std::string above = digits_text({false, mpz_class(abs(numerator)).get_str(), 0});
  const std::string below = digits_text({false, denominator.get_str(), 0});
  const std::string body =
      old.starts_with('\\')
          ? fmt::format("{}frac{{{}}}{{{}}}", old.substr(0, old.find("frac")), above, below)
          : above + (old.find(" / ") == std::string_view::npos ? "/" : " / ") + below;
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

std::vector<std::string> Rewriter::falsehoods(const Rational& value) const {
  const Rational shown = value / numeral_.multiplier;
  const Rational step = numeral_.step / numeral_.multiplier;
  const auto roughly = [&](const Rational& other) {
    return write_plain(round_to(other, leading_exponent(other) + 1 - usual_digits));
  };
  const Rational far = shown == 0 ? step : Rational(abs(shown) / 2);
  if (written_.relation == Relation::less || written_.relation == Relation::at_most)
    return {roughly(shown - far)};
  if (written_.relation == Relation::greater || written_.relation == Relation::at_least)
    return {roughly(shown + far)};

  const Rational old = numeral_.value / numeral_.multiplier;
  Rational units = 2;
  if (written_.relation == Relation::approximate) {
    // Well past the 5% that a rounder number would be allowed.
    units = std::max<Rational>(2 * coarse_step(numeral_) / numeral_.step,
                               round_down(abs(old) / step / 5));
  }
  if (written_.relation == Relation::interval)
    units += round_down(2 * written_.tolerance / numeral_.step);
  std::vector<std::string> texts;
  for (const int direction : {1, -1}) {
    const Rational other = old + direction * units * step;
    if (numeral_.in_words) {
      texts.push_back(
          write_plain(round_to(other, is_whole(step) ? 0 : leading_exponent(step) - usual_digits)));
    } else if (numeral_.form == Form::power) {
      texts.push_back(write_power(numeral_.negative, numeral_.exponent + 2 * direction));
    } else if (numeral_.form == Form::fraction) {
      texts.push_back(write_fraction(round_nearest(other / step), round_nearest(1 / step)));
    } else {
      texts.push_back(
          write(round_to(other / power_of_ten(numeral_.exponent), numeral_.mantissa.exponent),
                numeral_.exponent));
    }
  }
  return texts;
}

std::string first_text(const Rational& value, Precision precision, int digits,
                       std::string_view unit, const ClaimContext& context) {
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
  if (!context.in_math || unit.empty()) return with_unit(text, unit);
  return unit == "%" ? text + "\\%" : fmt::format("{}\\,\\text{{{}}}", text, unit);
}

}  // namespace galley
