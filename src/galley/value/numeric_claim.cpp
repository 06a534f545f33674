#include "galley/value/numeric_claim.hpp"

#include <fmt/format.h>

#include "galley/value/bounds.hpp"
#include "galley/value/stated_unit.hpp"

namespace galley {
namespace {

/// At a tie both roundings hold.
bool within_half(const Rational& gap, const Rational& step) { return 2 * gap <= step; }

bool is_exactly(const Numeral& numeral, const Rational& gap, Precision precision) {
  if (gap == 0 || precision == Precision::exact) return gap == 0;
  const Rational relative = power_of_ten(precision == Precision::of_float ? -6 : -12);
  return gap <= relative * abs(numeral.value) && within_half(gap, numeral.step);
}

bool begins_so(const Numeral& numeral, const Rational& value) {
  const Rational size = numeral.negative ? Rational(-value) : value;
  return size >= abs(numeral.value) && size < abs(numeral.value) + numeral.step;
}

bool is_about(const Numeral& numeral, const Rational& gap) {
  const bool close = 20 * gap <= abs(numeral.value);
  // Every value below 0.75 rounds to 1/2 in halves.
  if (numeral.form == Numeral::Form::fraction) return close && within_half(gap, numeral.step);
  return within_half(gap, numeral.step) || (close && within_half(gap, coarse_step(numeral)));
}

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

/// Gives the first number of a range the unit of the second, if it is right or nearly right in it.
/// Throws TextFault if it is not, and a reader would still read it so.
bool take_unit_of_range(NumericClaim& claim, const Surroundings& around, const Computed& result) {
  using Link = JoinedNumber::Link;
  WrittenQuantity& quantity = claim.written.quantity;
  const Unit& published = result.exact->unit;
  const auto next = quantity.unit ? std::nullopt : around.next_number(published);
  if (!next || next->link == Link::list || !next->quantity.unit) return false;
  const Unit& unit = *next->quantity.unit;
  const auto conversion = stated_conversion(unit, published);
  if (!conversion || *conversion == 1 || next->quantity.numeral.multiplier != 1) return false;

  const Rational converted = claim.value / *conversion;
  if (is_true_of(claim.written, converted, claim.precision) ||
      (!claim.holds() && is_nearer(quantity.numeral.value, converted, claim.value))) {
    quantity.unit = unit;
    return true;
  }
  // With no unit, 44 may be a percentage already, and the 3 of "step 3 to 50%" is none.
  const bool is_share = next->link == Link::range && abs(claim.value) < 1;
  if (result.exact->rescaled || (published.empty() && !is_share)) return false;
  throw TextFault{"claim-adjoining",
                  fmt::format("the range is in {}, but {} is {}", unit.text(), result.expression,
                              result.display),
                  std::string(range_hint)};
}

}  // namespace

Rational times_apart(const Rational& one, const Rational& other) {
  if (one == 0 || other == 0) return 0;
  return std::max<Rational>(abs(one / other), abs(other / one));
}

bool is_nearer(const Rational& written, const Rational& other, const Rational& value) {
  return other != 0 && times_apart(written, other) < times_apart(written, value);
}

std::string smallness_claim(const Computed& result) {
  const Rational& value = result.exact->value;
  return fmt::format("[< 1e{}](=abs({}))", value == 0 ? -9 : leading_exponent(value) + 1,
                     result.expression);
}

Rational coarse_step(const Numeral& numeral) {
  Rational step = numeral.step;
  if (numeral.form != Numeral::Form::whole || numeral.value == 0) return step;
  while (is_whole(numeral.value / (step * 10))) step *= 10;
  return step;
}

bool is_true_of(const WrittenNumber& written, const Rational& value, Precision precision) {
  const Numeral& numeral = written.quantity.numeral;
  const Rational gap = abs(value - numeral.value);
  switch (written.relation) {
    case Relation::less:
      return value < numeral.value;
    case Relation::at_most:
      return value <= numeral.value;
    case Relation::greater:
      return value > numeral.value;
    case Relation::at_least:
      return value >= numeral.value;
    case Relation::interval:
      return gap <= written.tolerance;
    case Relation::approximate:
    case Relation::equal:
      break;
  }
  if (numeral.truncated) return begins_so(numeral, value);
  if (written.relation == Relation::approximate) return is_about(numeral, gap);
  return numeral.is_exact() ? is_exactly(numeral, gap, precision) : within_half(gap, numeral.step);
}

Glyphs read_claim_glyphs(std::string_view text, const ClaimContext& context) {
  if (text.size() <= max_claim_text_bytes) return read_glyphs(text, context.in_math);
  throw TextFault{"claim-limit",
                  fmt::format("the claim's text is longer than {} bytes", max_claim_text_bytes),
                  ""};
}

NumericClaim read_numeric_claim(std::string_view text, const ClaimContext& context,
                                const Surroundings& around, const Computed& result) {
  NumericClaim claim{
      read_claim_glyphs(text, context), {}, result.exact->value, result.exact->precision};
  claim.written = read_written_number(claim.text, context.language, *result.exact);
  WrittenNumber& written = claim.written;
  if (written.starts_text && written.relation != Relation::equal) {
    around.check_sign_before();
  } else if (written.starts_text) {
    around.check_before(written.quantity);
    if (around.approximates()) written.relation = Relation::approximate;
  }
  if (written.ends_text && !take_unit_of_range(claim, around, result))
    around.check_after(written.quantity, result.exact->unit);
  const Numeral& numeral = written.quantity.numeral;
  if (written.relation == Relation::approximate && numeral.value == 0 && numeral.is_exact()) {
    throw TextFault{"claim-about-zero", "\"about zero\" does not say how small the value is",
                    "write a bound, such as " + smallness_claim(result)};
  }
  claim.value = in_unit_of(written.quantity, result);
  check_bound_in_words(claim.text, around, written, claim.value, claim.precision);
  return claim;
}

}  // namespace galley
