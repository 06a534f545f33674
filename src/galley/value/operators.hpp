#pragma once

#include "galley/value/operand.hpp"

namespace galley {

/// Each of these fills in `result`, whose `syntax` and `source` are set. They throw
/// ExpressionError.
void apply_unary(std::string_view symbol, const Operand& operand, Operand& result);
void apply_binary(std::string_view symbol, const Operand& left, const Operand& right,
                  Operand& result);
void apply_power(const Operand& base, const Rational& exponent, Precision precision,
                 Operand& result);

/// The result of a floating-point function, which must have neither overflowed nor underflowed.
Number floating_result(double value, bool may_be_zero, Precision precision, const Operand& result);
/// The number as a double, which must be able to hold it.
double floating_argument(const Number& number, const Operand& result);

}  // namespace galley
