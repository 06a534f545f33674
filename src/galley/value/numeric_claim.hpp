#pragma once

#include "galley/value/surroundings.hpp"

namespace galley {

/// Whether the text is true of a value that is in the text's own unit.
bool is_true_of(const WrittenNumber& written, const Rational& value, Precision precision);

/// The unit of the last digit that an approximation vouches for: 1000 for "5000".
Rational coarse_step(const Numeral& numeral);

/// How many times the larger of two sizes is the smaller; zero if either is zero.
Rational times_apart(const Rational& one, const Rational& other);
/// Whether `written` is nearer in order of magnitude to `other` than to `value`.
bool is_nearer(const Rational& written, const Rational& other, const Rational& value);
/// "[< 1e-14](=abs(x))", with the least power of ten that holds.
std::string smallness_claim(const Computed& result);

/// A claim of a number, with the value in the unit of its text.
struct NumericClaim {
  Glyphs text;
  WrittenNumber written;
  Rational value;
  Precision precision;

  [[nodiscard]] bool holds() const { return is_true_of(written, value, precision); }
};

/// These throw TextFault.
Glyphs read_claim_glyphs(std::string_view text, const ClaimContext& context);
NumericClaim read_numeric_claim(std::string_view text, const ClaimContext& context,
                                const Surroundings& around, const Computed& result);

}  // namespace galley
