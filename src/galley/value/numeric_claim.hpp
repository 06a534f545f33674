#pragma once

#include "galley/value/surroundings.hpp"

namespace galley {

/// Whether the text is true of a value that is in the text's own unit.
bool is_true_of(const WrittenNumber& written, const Rational& value, Precision precision);

/// The unit of the last digit that an approximation vouches for: 1000 for "5000".
Rational coarse_step(const Numeral& numeral);

/// A claim of a number, with the value in the unit of its text.
struct NumericClaim {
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
