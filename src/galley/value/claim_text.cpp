#include "galley/value/claim_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/value/array_claim.hpp"
#include "galley/value/bounds.hpp"
#include "galley/value/fix_doubts.hpp"
#include "galley/value/format.hpp"
#include "galley/value/nearby_units.hpp"
#include "galley/value/numeric_claim.hpp"
#include "galley/value/rewrite.hpp"
#include "galley/value/stated_unit.hpp"

namespace galley {
namespace {

constexpr int first_text_digits = 6;
constexpr int approximate_digits = 2;
constexpr int most_digits = 21;
constexpr std::size_t quoted_number_bytes = 96;

Judgement mismatch(std::string message, std::string hint = "") {
  return {{"claim-mismatch", std::move(message), std::move(hint)}};
}

std::optional<std::string> first_that_holds(const std::vector<std::string>& texts,
                                            const ClaimContext& context, const Surroundings& around,
                                            const Computed& result) {
  const auto found = std::ranges::find_if(texts, [&](const std::string& text) {
    try {
      return read_numeric_claim(text, context, around, result).holds();
    } catch (const TextFault&) {
      return false;
    }
  });
  return found == texts.end() ? std::nullopt : std::optional(*found);
}

std::string mismatch_hint(const NumericClaim& claim, const Computed& result) {
  const Numeral& numeral = claim.written.quantity.numeral;
  if (!numeral.is_exact() || claim.written.relation != Relation::equal) return "";
  WrittenNumber rounded = claim.written;
  rounded.relation = Relation::approximate;
  if (!is_true_of(rounded, claim.value, claim.precision)) return "";
  if (numeral.value == 0)
    return "0 is exactly zero; for a small value write a bound, such as " + smallness_claim(result);
  return "a whole number, fraction or bare power is exact; to round, write ≈ before it";
}

int decimals_of(const Numeral& numeral) {
  return numeral.form == Numeral::Form::decimal && !numeral.truncated ? -numeral.mantissa.exponent
                                                                      : 0;
}

/// Gives the judgement the text that would hold, or a hint if writing it could make the sentence
/// false.
void add_fix(Judgement& judgement, std::string_view text, const NumericClaim& claim,
             const ClaimContext& context, const Surroundings& around, const Computed& result) {
  auto fix = first_that_holds(
      Rewriter(text, claim.written, context).candidates(claim.value, claim.precision), context,
      around, result);
  if (!fix) return;
  if (auto doubt = context.unit_is_sure ? std::nullopt
                                        : doubt_about_fix(text, *fix, claim, context, result)) {
    judgement.hint = std::move(*doubt);
    return;
  }
  const WrittenNumber fixed = read_numeric_claim(*fix, context, around, result).written;
  const Numeral& numeral = fixed.quantity.numeral;
  const int decimals = decimals_of(numeral);
  if (decimals > decimals_of(claim.written.quantity.numeral)) judgement.decimals_needed = decimals;
  judgement.unit = fixed.quantity.unit ? fixed.quantity.unit->text() : result.unit;
  const Decimal longer = round_to(claim.value / numeral.multiplier, -context.least_decimals);
  const bool lengthen = decimals > 0 && decimals < context.least_decimals &&
                        fixed.relation == Relation::equal &&
                        std::ssize(longer.digits) <= first_text_digits;
  judgement.fix = lengthen ? Rewriter(*fix, fixed, context).write(longer, 0) : *fix;
}

Judgement judge_number(std::string_view text, const ClaimContext& context, const Computed& result) {
  const Surroundings around(context);
  const NumericClaim claim = read_numeric_claim(text, context, around, result);
  if (claim.holds()) return {.warning = unchecked_unit(claim, context, result)};

  std::string actual = result.display;
  if (claim.value != result.exact->value) {
    const Scalar converted = Number(claim.value, result.exact->precision).to_scalar();
    actual +=
        fmt::format(" ({})", with_unit(to_text(converted), claim.written.quantity.unit->text()));
  }
  Judgement judgement =
      mismatch(fmt::format("the text says {}, but {} is {}", trim(text), result.expression, actual),
               mismatch_hint(claim, result));
  add_fix(judgement, text, claim, context, around, result);
  return judgement;
}

/// Throws TextFault if a number of the text goes on outside the link, or is bounded the wrong way.
void check_numbers_of_truth(const Glyphs& glyphs, const ClaimContext& context,
                            const Computed& result) {
  std::vector<WrittenQuantity> numbers = read_literals(glyphs, context.language, *result.exact);
  if (numbers.empty()) return;
  const Surroundings around(context);
  for (const WrittenQuantity& number : numbers) {
    const Comparison* found = refuting_comparison(glyphs, around, number, *result.exact);
    if (found == nullptr || !std::get<bool>(result.scalar)) continue;
    const auto [less, equal, greater] = found->orders;
    const std::string_view order = less == greater ? ""
                                   : less          ? (equal ? "at most " : "less than ")
                                                   : (equal ? "at least " : "more than ");
    const std::string actual = std::string(order) + number.text_in(glyphs);
    throw TextFault{
        "claim-mismatch",
        fmt::format("the text says \"{}\", but {} is {}",
                    Cursor(glyphs).text_to(Cursor(glyphs, glyphs.size())), found->subject, actual),
        fmt::format(
            "write `{}`; if the bound is about something else, move its words out of the link",
            actual)};
  }
  // Among other words, a number word need be no quantity: "all four agree".
  std::erase_if(numbers, [&](const WrittenQuantity& number) {
    return number.numeral.in_words &&
           (number.first != 0 || number.last != glyphs.size() || number.numeral.everyday);
  });
  if (numbers.empty()) return;
  if (numbers.front().first == 0) around.check_before(numbers.front());
  const WrittenQuantity& last = numbers.back();
  for (const Literal& literal : result.exact->literals) {
    if (last.last == glyphs.size() && (last.unit || literal.value == last.numeral.value))
      return around.check_after(last, last.unit ? *last.unit : literal.unit);
  }
}

Judgement judge_truth(const Glyphs& glyphs, const ClaimContext& context, const Computed& result) {
  check_numbers_of_truth(glyphs, context, result);
  const std::string words = Cursor(glyphs).text_to(Cursor(glyphs, glyphs.size()));
  const bool truth = std::get<bool>(result.scalar);
  // [false](=flag) reads as the flag's value, so it must not hold once the flag is true.
  std::string_view name = result.expression;
  if (name.ends_with(']')) name = name.substr(0, name.find('['));
  const bool denies = ascii_lower(words) == "false" && name.find_first_of(" (<>=") == name.npos;
  if (truth && !denies) return {.warning = unchecked_bound(glyphs, *result.exact)};
  return mismatch(
      fmt::format("the text says \"{}\", but {} is {}", words, result.expression, result.display),
      denies && !truth
          ? fmt::format("to say that it is false, write [false](=not {})", result.expression)
          : "");
}

/// In TeX, a string is written as \text{…} with its special characters escaped.
std::string string_in_tex(std::string_view value) {
  std::string tex = "\\text{";
  for (const char character : value) {
    if (contains("#$%&_{}", character)) tex += '\\';
    tex += character;
  }
  return tex + '}';
}

bool spells(std::string_view text, std::string_view value) {
  text = trim(text);
  if (text == value) return true;
  if (text.size() > 2 && text.starts_with('$') && text.ends_with('$'))
    text = text.substr(1, text.size() - 2);
  return text == value || replace_all(text, "\\mathrm{", "\\text{") == string_in_tex(value);
}

Judgement judge_string(std::string_view text, const Computed& result) {
  const auto& value = std::get<std::string>(result.scalar);
  if (spells(text, trim(value))) return {};
  return mismatch(
      fmt::format("the text says \"{}\", but {} is \"{}\"", trim(text), result.expression, value));
}

std::optional<std::string> filled_string(std::string_view value, bool in_math) {
  value = trim(value);
  if (value.empty() || value.size() > max_claim_text_bytes / 2 ||
      value.find_first_of(in_math ? "\r\n\\^~" : "\r\n") != std::string_view::npos) {
    return std::nullopt;
  }
  return in_math ? string_in_tex(value) : std::string(value);
}

/// Whether a heading would make a reader take a bare 0.44 for 0.44%, or 5000 for 5000 thousand.
bool is_scaled_by_heading(const ClaimContext& context, const Rational& value) {
  return std::ranges::any_of(units_in_headings(context, Unit()), [&](const NearbyUnit& unit) {
    return unit.declared && unit.factor && unit.looks_unscaled(value);
  });
}

std::optional<std::string> filled(const ClaimContext& context, const Computed& result) {
  if (const auto* text = std::get_if<std::string>(&result.scalar))
    return filled_string(*text, context.in_math);
  if (!is_number(result.scalar)) return std::nullopt;
  const Surroundings around(context);
  const ExactResult& exact = *result.exact;
  const std::string unit = around.states_unit(exact.unit) ? "" : result.unit;
  if (result.unit.empty() && is_scaled_by_heading(context, exact.value)) return std::nullopt;
  const bool approximate = around.approximates();
  for (int digits = approximate ? approximate_digits : first_text_digits; digits <= most_digits;
       ++digits) {
    const Precision precision = approximate ? Precision::of_double : exact.precision;
    const std::string text =
        with_unit(first_text(exact.value, precision, digits, context), unit, context);
    if (auto fix = first_that_holds({text}, context, around, result)) return fix;
  }
  return std::nullopt;
}

}  // namespace

Judgement judge(std::string_view text, const ClaimContext& context, const Computed& result) {
  if (!result.shape.empty()) return judge_array(text, context, result);
  if (trim(text).empty()) {
    return {{"claim-empty",
             fmt::format("the claim has no text; {} is {}", result.expression, result.display),
             result.scalar == Scalar(true) ? "say in words what is true" : ""},
            filled(context, result)};
  }
  try {
    if (is_number(result.scalar)) return judge_number(text, context, result);
    if (std::holds_alternative<std::string>(result.scalar)) return judge_string(text, result);
    return judge_truth(read_claim_glyphs(text, context), context, result);
  } catch (TextFault& fault) {
    if (fault.code == "claim-no-number") {
      fault.message = fmt::format("the text \"{}\" has no number, but {} is {}", trim(text),
                                  result.expression, result.display);
      fault.hint = "write the number, or make the expression true or false with a comparison";
    }
    return {std::move(fault)};
  }
}

Agreement agreement(const std::vector<Computed>& results) {
  const bool numeric =
      std::ranges::all_of(results, [](const Computed& each) { return is_number(each.scalar); });
  if (results.empty() || !numeric) return {};
  const Rational& first = results.front().exact->value;
  const int leading = leading_exponent(first);
  for (int digits = double_digits; digits > 0; --digits) {
    const Decimal rounded = round_to(first, leading + 1 - digits);
    const bool alike = std::ranges::all_of(results, [&](const Computed& each) {
      if (first == 0) return each.exact->value == 0;
      return to_rational(round_to(each.exact->value, rounded.exponent)) == to_rational(rounded);
    });
    if (!alike) continue;
    // Zeros that pad a whole number would claim to be exact.
    const std::string prefix = rounded.exponent >= 0 ? "≈ " : "";
    return {digits,
            with_unit(prefix + (first == 0 ? "0" : general_text(rounded)), results.front().unit)};
  }
  return {};
}

std::optional<QuotedNumber> read_quoted_number(std::string_view prose, std::size_t offset,
                                               std::string_view language, bool in_math) {
  if (offset >= prose.size()) return std::nullopt;
  const Glyphs glyphs = read_glyphs(prose.substr(offset, quoted_number_bytes), in_math);
  Cursor at(glyphs);
  at.take_any(U"-−–+");
  try {
    auto quantity = at_digits(at, language) ? take_quantity(at, language, Unit()) : std::nullopt;
    if (!quantity) return std::nullopt;
    std::size_t end = offset + at.glyph(-1).end;
    // Close the groups that the number opened, as in 10^{-6}.
    const std::string_view taken = prose.substr(offset, end - offset);
    auto open = std::ranges::count(taken, '{') - std::ranges::count(taken, '}');
    for (; open > 0 && prose.substr(end).starts_with('}'); --open) ++end;
    auto written = std::make_shared<WrittenNumber>();
    written->quantity = std::move(*quantity);
    return QuotedNumber{offset, end, std::move(written)};
  } catch (const TextFault&) {
    return std::nullopt;
  }
}

std::size_t significant_digits(const QuotedNumber& number) {
  const Numeral& numeral = number.written->quantity.numeral;
  if (numeral.form == Numeral::Form::fraction || numeral.form == Numeral::Form::power) return 0;
  std::string_view digits = numeral.mantissa.digits;
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return numeral.mantissa.exponent < 0 ? digits.size() : digits.find_last_not_of('0') + 1;
}

namespace {

/// From the unit in which the number is written to `unit`.
std::optional<Rational> conversion_to(std::string_view unit, const QuotedNumber& number) {
  const WrittenQuantity& quantity = number.written->quantity;
  if (!quantity.unit || quantity.unit->text() == unit) return Rational(1);
  if (unit.empty() && !quantity.unit->is_ratio()) return std::nullopt;
  return stated_conversion(*quantity.unit, parse_unit(unit));
}

}  // namespace

std::optional<std::pair<double, double>> range_to_match(const QuotedNumber& number,
                                                        std::string_view unit) {
  const auto conversion = conversion_to(unit, number);
  if (!conversion) return std::nullopt;
  const auto& numeral = number.written->quantity.numeral;
  const double written = numeral.value.get_d();
  const double room = numeral.step.get_d() + std::abs(written) * 1e-5;
  return std::pair((written - room) * conversion->get_d(), (written + room) * conversion->get_d());
}

bool matches(const QuotedNumber& number, const Scalar& scalar, std::string_view unit) {
  const auto value = Number::from(scalar);
  const auto range = range_to_match(number, unit);
  if (!value || !range || value->approximate() < range->first ||
      value->approximate() > range->second)
    return false;
  return is_true_of(*number.written, value->exact() / *conversion_to(unit, number),
                    value->precision());
}

}  // namespace galley
