#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "galley/value/format.hpp"
#include "galley/value/numeric_claim.hpp"
#include "galley/value/rewrite.hpp"

namespace galley::testing {

/// How many units of its last digit take a number well clear of all that it holds for.
inline Rational units_to_break(const WrittenNumber& written) {
  const Numeral& numeral = written.quantity.numeral;
  if (written.relation == Relation::approximate) {
    // Well past the 5% that a rounder number would be allowed.
    return std::max<Rational>(2 * coarse_step(numeral) / numeral.step,
                              round_down(abs(numeral.value) / numeral.step / 5));
  }
  if (written.relation != Relation::interval) return 2;
  return 2 + Rational(round_down(2 * written.tolerance / numeral.step));
}

/// Variants of a numeric claim that holds, each of which must fail: two units of the last digit
/// up and down, or far enough to break a bound, interval or approximation. None for other claims.
inline std::vector<std::string> falsified(std::string_view text, const ClaimContext& context,
                                          const Computed& result) {
  if (!is_number(result.scalar)) return {};
  const NumericClaim claim = read_numeric_claim(text, context, Surroundings(context), result);
  const Rewriter writer(text, claim.written, context);
  const Numeral& numeral = claim.written.quantity.numeral;
  const Relation relation = claim.written.relation;
  const Rational shown = claim.value / numeral.multiplier;
  const Rational step = numeral.step / numeral.multiplier;
  const auto roughly = [&](const Rational& other) {
    return writer.write_plain(round_to(other, leading_exponent(other) - 2));
  };
  const Rational far = shown == 0 ? step : Rational(abs(shown) / 2);
  if (relation == Relation::less || relation == Relation::at_most) return {roughly(shown - far)};
  if (relation == Relation::greater || relation == Relation::at_least)
    return {roughly(shown + far)};

  std::vector<std::string> texts;
  for (const int direction : {1, -1}) {
    const Rational other =
        numeral.value / numeral.multiplier + direction * units_to_break(claim.written) * step;
    if (numeral.in_words) {
      texts.push_back(
          writer.write_plain(round_to(other, is_whole(step) ? 0 : leading_exponent(step) - 3)));
    } else if (numeral.form == Numeral::Form::power) {
      texts.push_back(writer.write_power(numeral.negative, numeral.exponent + 2 * direction));
    } else if (numeral.form == Numeral::Form::fraction) {
      texts.push_back(writer.write_fraction(round_nearest(other / step), round_nearest(1 / step)));
    } else {
      texts.push_back(
          writer.write(round_to(other / power_of_ten(numeral.exponent), numeral.mantissa.exponent),
                       numeral.exponent));
    }
  }
  return texts;
}

}  // namespace galley::testing
