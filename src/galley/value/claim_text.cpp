#include "galley/value/claim_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/value/format.hpp"
#include "galley/value/numeric_claim.hpp"
#include "galley/value/rewrite.hpp"
#include "galley/value/stated_unit.hpp"

namespace galley {
namespace {

constexpr int first_text_digits = 6;
constexpr int most_digits = 21;
constexpr std::size_t quoted_number_bytes = 96;

Judgement mismatch(std::string message, std::string hint = "") {
  return {"claim-mismatch", std::move(message), std::move(hint)};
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
  const NumericClaim claim = read_numeric_claim(text, context, around, result);
  if (claim.holds()) return {};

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
  const std::string words = Cursor(glyphs).text_to(Cursor(glyphs, glyphs.size()));
  const bool truth = std::get<bool>(result.scalar);
  // [false](=flag) reads as the flag's value, so it must not hold once the flag is true.
  const bool denies = ascii_lower(words) == "false" &&
                      result.expression.find_first_of(" (<>=") == std::string::npos;
  if (truth && !denies) return {};
  return mismatch(
      fmt::format("the text says \"{}\", but {} is {}", words, result.expression, result.display),
      denies ? fmt::format("to say that it is false, write [false](=not {})", result.expression)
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
    return {"claim-empty",
            fmt::format("the claim has no text; {} is {}", result.expression, result.display),
            std::holds_alternative<bool>(result.scalar) ? "say in words what is true" : "",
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
    return {std::move(fault.code), std::move(fault.message), std::move(fault.hint)};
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
