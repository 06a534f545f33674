#pragma once

#include <cstddef>
#include <string_view>

#include "galley/base/source_text.hpp"
#include "galley/value/claim_text.hpp"
#include "galley/value/cursor.hpp"
#include "galley/value/exact.hpp"

namespace galley {

/// Where the parts of a numeral are in the source, so that another can be written in its style.
struct NumeralParts {
  Span all;  ///< Without the sign and any multiplier.
  Span sign;
  Span digits;  ///< The mantissa, or the base of a power.
  Span point;
  Span group;           ///< A separator of thousands.
  Span fraction_group;  ///< A space among the decimals.
  Span exponent;        ///< With its sign.
  Span exponent_sign;
  Span ordinal;             ///< The "st" of "21st".
  int exponent_width = 1;   ///< More only if it was padded with zeros.
  bool bare_point = false;  ///< ".5"
  bool in_math = false;
};

/// One number as it was written, in digits or in words.
struct Numeral {
  enum class Form { whole, decimal, scientific, power, fraction };
  Form form = Form::whole;
  Rational value;           ///< With its sign, exponent and multiplier.
  Rational step = 1;        ///< One unit of the last digit.
  Rational multiplier = 1;  ///< The "million" of "3 million".
  Decimal mantissa;
  int exponent = 0;
  bool negative = false;
  bool truncated = false;
  bool times_ten = false;  ///< ×10⁻³ rather than e-3.
  bool in_words = false;
  bool everyday = false;  ///< A word, such as "one" or "third", that is often no quantity.
  NumeralParts parts;

  [[nodiscard]] bool is_exact() const { return form != Form::decimal && form != Form::scientific; }
  void scale(const Rational& factor) {
    value *= factor;
    step *= factor;
    multiplier *= factor;
  }
};

bool uses_decimal_comma(std::string_view language);

/// Whether a number in digits starts here, rather than going on or being part of a name like RK4.
bool at_digits(const Cursor& cursor, std::string_view language);

/// Reads the unsigned number at `at_digits`. Throws TextFault.
Numeral take_digits(Cursor& cursor, std::string_view language);

/// Reads "e-3" or "×10⁻³" and applies it, if it is there. Throws TextFault.
bool take_exponent(Cursor& cursor, Numeral& numeral);

/// The length of the run of digits that starts at `offset`.
std::ptrdiff_t digit_run(const Cursor& cursor, std::ptrdiff_t offset = 0);

}  // namespace galley
