#pragma once

#include <string>
#include <vector>

#include "galley/value/exact.hpp"
#include "galley/value/units.hpp"

namespace galley {

/// A number written in an expression, with the unit of what it is added to or compared with.
struct Literal {
  Rational value;
  Unit unit;
};

/// The exact form of a Computed, kept apart so that its users need not include GMP.
struct ExactResult {
  Rational value;  ///< Zero unless the result is a number.
  Precision precision = Precision::exact;
  Unit unit;
  std::vector<Literal> literals;
  std::vector<std::string> strings;  ///< The expression's string literals.
};

}  // namespace galley
