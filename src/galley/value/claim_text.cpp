#include "galley/value/claim_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/value/format.hpp"
#include "galley/value/rewrite.hpp"
#include "galley/value/stated_unit.hpp"
#include "galley/value/surroundings.hpp"
#include "galley/value/written_number.hpp"

namespace galley {
namespace {

using Outcome = Judgement::Outcome;
using Relation = WrittenNumber::Relation;

constexpr int first_text_digits = 6;
constexpr int most_digits = 21;
constexpr std::size_t quoted_number_bytes = 96;

Judgement holding() { return {Outcome::holds, "", "", "", std::nullopt}; }

Judgement mismatch(std::string message, std::string hint = "") {
  return {Outcome::mismatch, "claim-mismatch", std::move(message), std::move(hint), std::nullopt};
}

std::string visible_text(const Glyphs& glyphs) {
  return Cursor(glyphs).text_to(Cursor(glyphs, glyphs.size()));
}

Glyphs glyphs_of(std::string_view text, const ClaimContext& context) {
  if (text.size() <= max_claim_text_bytes) return read_glyphs(text, context.in_math);
  throw TextFault{"claim-limit",
                  fmt::format("the claim's text is longer than {} bytes", max_claim_text_bytes),
                  ""};
}

/// A claim of a number, with the value in the unit of its text.
struct NumericClaim {
  WrittenNumber written;
  Rational value;

  [[nodiscard]] bool holds(const Computed& result) const {
    return is_true_of(written, value, result.exact->precision);
  }
};

Rational in_unit_of(const WrittenQuantity& quantity, const Computed& result) {
  const ExactResult& exact = *result.exact;
  if (!quantity.unit) return exact.value;
  if (const auto conversion = stated_conversion(*quantity.unit, exact.unit))
    return exact.value / *conversion;
  const std::string unit = quantity.unit->text();
  if (exact.unit.empty()) {
    throw TextFault{"claim-unit",
                    fmt::format("the text is in {}, but {} has no unit", unit, result.expression),
                    "publish the value with its unit, or move the unit out of the link"};
  }
  throw TextFault{
      "claim-unit",
      fmt::format("the text is in {}, but {} is {}", unit, result.expression, result.display),
      fmt::format("write {}, or a unit that converts to it", result.unit)};
}

/// Throws TextFault.
NumericClaim read_claim(std::string_view text, const ClaimContext& context,
                        const Surroundings& around, const Computed& result) {
  NumericClaim claim{read_written_number(glyphs_of(text, context), context.language, *result.exact),
                     0};
  WrittenNumber& written = claim.written;
  if (written.starts_text && written.relation != Relation::equal) {
    around.check_sign_before();
  } else if (written.starts_text) {
    around.check_before(written.quantity);
    if (around.approximates()) written.relation = Relation::approximate;
  }
  if (written.ends_text) around.check_after(written.quantity, result.exact->unit);
  const Numeral& numeral = written.quantity.numeral;
  if (written.relation == Relation::approximate && numeral.value == 0 && numeral.is_exact()) {
    throw TextFault{"claim-about-zero", "\"about zero\" does not say how small the value is",
                    "write a bound, such as [< 1e-9](=abs(x))"};
  }
  claim.value = in_unit_of(written.quantity, result);
  return claim;
}

std::optional<std::string> first_that_holds(const std::vector<std::string>& texts,
                                            const ClaimContext& context, const Surroundings& around,
                                            const Computed& result) {
  const auto found = std::find_if(texts.begin(), texts.end(), [&](const std::string& text) {
    try {
      return read_claim(text, context, around, result).holds(result);
    } catch (const TextFault&) {
      return false;
    }
  });
  return found == texts.end() ? std::nullopt : std::optional(*found);
}

std::string mismatch_hint(const NumericClaim& claim) {
  const Numeral& numeral = claim.written.quantity.numeral;
  const bool near = 2 * abs(claim.value - numeral.value) <= coarse_step(numeral);
  if (!near || !numeral.is_exact() || claim.written.relation != Relation::equal) return "";
  if (numeral.value == 0)
    return "0 is exactly zero; for a small value write a bound, such as < 1e-9";
  return "a whole number, fraction or bare power is exact; to round, write decimals or ≈";
}

Judgement judge_number(std::string_view text, const ClaimContext& context, const Computed& result) {
  const Surroundings around(context);
  const NumericClaim claim = read_claim(text, context, around, result);
  if (claim.holds(result)) return holding();

  std::string actual = result.display;
  if (claim.value != result.exact->value) {
    const Scalar converted = Number(claim.value, result.exact->precision).to_scalar();
    actual +=
        fmt::format(" ({})", with_unit(to_text(converted), claim.written.quantity.unit->text()));
  }
  Judgement judgement =
      mismatch(fmt::format("the text says {}, but {} is {}", trim(text), result.expression, actual),
               mismatch_hint(claim));
  const Rewriter rewriter(text, claim.written, context);
  judgement.fix = first_that_holds(rewriter.candidates(claim.value, result.exact->precision),
                                   context, around, result);
  return judgement;
}

Judgement judge_truth(const Glyphs& glyphs, const ClaimContext& context, const Computed& result) {
  const std::vector<WrittenQuantity> numbers =
      read_literals(glyphs, context.language, *result.exact);
  if (!numbers.empty()) {
    const Surroundings around(context);
    if (numbers.front().first == 0) around.check_before(numbers.front());
    for (const Literal& literal : result.exact->literals) {
      const WrittenQuantity& last = numbers.back();
      if (last.last == glyphs.size() && (last.unit || literal.value == last.numeral.value)) {
        around.check_after(last, last.unit ? *last.unit : literal.unit);
        break;
      }
    }
  }
  const std::string words = visible_text(glyphs);
  const bool truth = std::get<bool>(result.scalar);
  // [false](=flag) reads as the flag's value, so it must not hold once the flag is true.
  const bool denies = ascii_lower(words) == "false" &&
                      result.expression.find_first_of(" (<>=") == std::string::npos;
  if (truth && !denies) return holding();
  return mismatch(
      fmt::format("the text says \"{}\", but {} is {}", words, result.expression, result.display),
      denies ? fmt::format("to say that it is false, write [false](=not {})", result.expression)
             : "");
}

/// In TeX, a string is written as \text{…} with its special characters escaped.
std::string string_in_tex(std::string_view value) {
  std::string tex = "\\text{";
  for (const char character : value) {
    if (std::string_view("#$%&_{}").find(character) != std::string_view::npos) tex += '\\';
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
  if (spells(text, trim(value))) return holding();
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

std::optional<std::string> filled(const ClaimContext& context, const Computed& result) {
  if (const auto* text = std::get_if<std::string>(&result.scalar))
    return filled_string(*text, context.in_math);
  if (!is_number(result.scalar)) return std::nullopt;
  const Surroundings around(context);
  const ExactResult& exact = *result.exact;
  const std::string unit = around.states_unit(exact.unit) ? "" : result.unit;
  for (int digits = first_text_digits; digits <= most_digits; ++digits) {
    const std::string text = first_text(exact.value, exact.precision, digits, unit, context);
    if (auto fix = first_that_holds({text}, context, around, result)) return fix;
  }
  return std::nullopt;
}

}  // namespace

Judgement judge(std::string_view text, const ClaimContext& context, const Computed& result) {
  if (trim(text).empty()) {
    return {Outcome::mismatch, "claim-empty",
            fmt::format("the claim has no text; {} is {}", result.expression, result.display),
            std::holds_alternative<bool>(result.scalar) ? "say in words what is true" : "",
            filled(context, result)};
  }
  try {
    if (is_number(result.scalar)) return judge_number(text, context, result);
    if (std::holds_alternative<std::string>(result.scalar)) return judge_string(text, result);
    return judge_truth(glyphs_of(text, context), context, result);
  } catch (TextFault& fault) {
    if (fault.code == "claim-no-number") {
      fault.message = fmt::format("the text \"{}\" has no number, but {} is {}", trim(text),
                                  result.expression, result.display);
      fault.hint = "write the number, or make the expression true or false with a comparison";
    }
    return {Outcome::malformed, std::move(fault.code), std::move(fault.message),
            std::move(fault.hint), std::nullopt};
  }
}

Agreement agreement(const std::vector<Computed>& results) {
  const bool numeric = std::all_of(results.begin(), results.end(),
                                   [](const Computed& each) { return is_number(each.scalar); });
  if (results.empty() || !numeric) return {};
  const Rational& first = results.front().exact->value;
  const int leading = leading_exponent(first);
  constexpr int double_digits = 17;
  for (int digits = double_digits; digits > 0; --digits) {
    const Decimal rounded = round_to(first, leading + 1 - digits);
    const bool alike = std::all_of(results.begin(), results.end(), [&](const Computed& each) {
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

std::vector<std::string> falsified(std::string_view text, const ClaimContext& context,
                                   const Computed& result) {
  if (!is_number(result.scalar)) return {};
  try {
    const NumericClaim claim = read_claim(text, context, Surroundings(context), result);
    return Rewriter(text, claim.written, context).falsehoods(claim.value);
  } catch (const TextFault&) {
    return {};
  }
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
    auto open =
        std::count(taken.begin(), taken.end(), '{') - std::count(taken.begin(), taken.end(), '}');
    for (; open > 0 && prose.substr(end).starts_with('}'); --open) ++end;
    auto written = std::make_shared<WrittenNumber>();
    written->quantity = std::move(*quantity);
    return QuotedNumber{offset, end, std::move(written)};
  } catch (const TextFault&) {
    return std::nullopt;
  }
}

bool matches(const QuotedNumber& number, const Scalar& scalar, std::string_view unit) {
  const auto value = Number::from(scalar);
  if (!value || !number.written) return false;
  const WrittenQuantity& quantity = number.written->quantity;
  Rational conversion = 1;
  if (quantity.unit && quantity.unit->text() != unit) {
    const auto found = unit.empty() && !quantity.unit->is_ratio()
                           ? std::nullopt
                           : stated_conversion(*quantity.unit, parse_unit(unit));
    if (!found) return false;
    conversion = *found;
  }
  const double written = quantity.numeral.value.get_d();
  const double gap = std::abs(value->approximate() / conversion.get_d() - written);
  if (gap > quantity.numeral.step.get_d() + std::abs(written) * 1e-5) return false;
  return is_true_of(*number.written, value->exact() / conversion, value->precision());
}

}  // namespace galley
