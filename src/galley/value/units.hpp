#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/value/exact.hpp"

namespace galley {

/// A product of powers of symbols, such as km·h⁻¹. A symbol that the table lacks is a dimension of
/// its own.
class Unit {
 public:
  struct Term {
    std::string symbol;
    Rational exponent;
  };

  Unit() = default;
  explicit Unit(std::string symbol);

  /// True for no unit at all; `%` is a unit.
  [[nodiscard]] bool empty() const { return terms_.empty(); }
  /// True for `%` and its like, and for no unit.
  [[nodiscard]] bool is_ratio() const { return dimensions_.empty(); }
  /// As it was published, or else built from its terms: "kg·m/s²".
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }
  /// Its size in base units.
  [[nodiscard]] const Rational& factor() const { return factor_; }

  void multiply(const Unit& other, const Rational& exponent = 1);
  void spell(std::string_view spelling) { spelling_ = spelling; }
  /// The same dimension in base units, whose factor is 1.
  [[nodiscard]] Unit base() const;

  /// What a number in this unit is multiplied by to be in `target`, if they measure the same thing.
  [[nodiscard]] std::optional<Rational> conversion_to(const Unit& target) const;

 private:
  std::vector<Term> terms_;
  std::map<std::string, Rational, std::less<>> dimensions_;
  Rational factor_ = 1;
  std::string spelling_;
};

/// A unit that arithmetic gave, and what the number must be multiplied by to be in it.
struct ScaledUnit {
  Unit unit;
  Rational scale = 1;
};

/// `left` times `right` to the power ±1. Like terms merge (cm·m is cm²), and ms·Hz is no unit.
ScaledUnit product(const Unit& left, const Unit& right, int exponent);

}  // namespace galley
