#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "galley/value/claim_text.hpp"
#include "galley/value/written_number.hpp"

namespace galley {

/// Writes other numbers into a claim's text in the style of the one that is there. Values are in
/// the text's unit.
class Rewriter {
 public:
  Rewriter(std::string_view text, const WrittenNumber& written, const ClaimContext& context);

  /// Texts for the value, from the nearest in precision on; the first that holds is the fix.
  [[nodiscard]] std::vector<std::string> candidates(const Rational& value,
                                                    Precision precision) const;

  /// Each gives the whole text, with this number in place of its own.
  [[nodiscard]] std::string write(const Decimal& mantissa, int exponent) const;
  [[nodiscard]] std::string write_plain(const Decimal& number) const;
  [[nodiscard]] std::string write_fraction(const mpz_class& numerator,
                                           const mpz_class& denominator) const;
  [[nodiscard]] std::string write_power(bool negative, int exponent) const;

 private:
  [[nodiscard]] std::vector<std::string> exact_forms(const Rational& value,
                                                     Precision precision) const;
  [[nodiscard]] std::string scientific(const Rational& value) const;
  [[nodiscard]] std::string positional(const Rational& value) const;
  [[nodiscard]] std::string with_more_digits(const Rational& value, Precision precision) const;
  [[nodiscard]] Decimal cut(const Rational& value, int exponent) const;
  [[nodiscard]] std::string digits_text(Decimal mantissa) const;
  [[nodiscard]] std::string exponent_text(int exponent) const;
  /// The text with `body` in place of `range`, and the right sign.
  [[nodiscard]] std::string splice(bool negative, Span range, const std::string& body) const;
  [[nodiscard]] std::string between(std::size_t begin, std::size_t end) const;

  std::string_view text_;
  const WrittenNumber& written_;
  const Numeral& numeral_;
  const NumeralParts& parts_;
  std::string_view point_;
  std::string_view minus_;
};

/// The number for a claim that has none: an exact one in full, any other to so many digits.
std::string first_text(const Rational& value, Precision precision, int digits,
                       const ClaimContext& context);

/// The number and its unit, in TeX if the claim is in a formula.
std::string with_unit(const std::string& text, std::string_view unit, const ClaimContext& context);

}  // namespace galley
