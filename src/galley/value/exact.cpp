#include "galley/value/exact.hpp"

#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <type_traits>
#include <utility>

#include "galley/value/format.hpp"

namespace galley {
namespace {

constexpr std::int64_t largest_compact_integer = std::int64_t{1} << DBL_MANT_DIG;

std::size_t bits(const mpz_class& integer) { return mpz_sizeinbase(integer.get_mpz_t(), 2); }

template <typename Floating>
Floating nearest_floating(const Rational& value) {
  constexpr int ample_digits = 40;
  const int leading = leading_exponent(value);
  const Decimal decimal = round_to(value, leading - ample_digits);
  // With no decimal point in the text, the locale cannot matter.
  const std::string text = decimal.digits + 'e' + std::to_string(decimal.exponent);
  Floating size = 0;
  if constexpr (std::is_same_v<Floating, double>) {
    size = std::strtod(text.c_str(), nullptr);
  } else {
    size = std::strtold(text.c_str(), nullptr);
  }
  return decimal.negative ? -size : size;
}

}  // namespace

Rational power_of_ten(int exponent) {
  Rational result = 1;
  mpz_class& part = exponent < 0 ? result.get_den() : result.get_num();
  mpz_ui_pow_ui(part.get_mpz_t(), 10, static_cast<unsigned long>(std::abs(exponent)));
  return result;
}

Rational power(const Rational& base, long exponent) {
  Rational result;
  const auto count = static_cast<unsigned long>(std::labs(exponent));
  mpz_pow_ui(result.get_num_mpz_t(), base.get_num_mpz_t(), count);
  mpz_pow_ui(result.get_den_mpz_t(), base.get_den_mpz_t(), count);
  if (exponent < 0) result = 1 / result;
  return result;
}

Rational to_rational(const Decimal& decimal) {
  Rational value = power_of_ten(decimal.exponent);
  value.get_num() *= mpz_class(decimal.digits, 10);
  value.canonicalize();
  if (decimal.negative) value = -value;
  return value;
}

std::size_t size_in_bits(const Rational& value) {
  return bits(value.get_num()) + bits(value.get_den());
}

mpz_class round_down(const Rational& value) {
  mpz_class result;
  mpz_fdiv_q(result.get_mpz_t(), value.get_num_mpz_t(), value.get_den_mpz_t());
  return result;
}

mpz_class round_nearest(const Rational& value) {
  return sgn(value) * round_down(abs(value) + Rational(1, 2));
}

int leading_exponent(const Rational& value) {
  if (value == 0) return 0;
  const Rational size = abs(value);
  int exponent = static_cast<int>(mpz_sizeinbase(size.get_num_mpz_t(), 10)) -
                 static_cast<int>(mpz_sizeinbase(size.get_den_mpz_t(), 10)) + 1;
  while (size < power_of_ten(exponent)) --exponent;
  return exponent;
}

Decimal round_to(const Rational& value, int exponent) {
  const mpz_class count = round_nearest(value / power_of_ten(exponent));
  return {count < 0, mpz_class(abs(count)).get_str(), exponent};
}

std::optional<Decimal> terminating(const Rational& value, int digits) {
  if (value == 0) return Decimal{};
  Decimal decimal = round_to(value, leading_exponent(value) + 1 - digits);
  if (to_rational(decimal) != value) return std::nullopt;
  return without_zeros_past(decimal, leading_exponent(decimal));
}

double nearest_double(const Rational& value) {
  if (bits(value.get_num()) <= DBL_MANT_DIG && bits(value.get_den()) <= DBL_MANT_DIG) {
    return value.get_num().get_d() / value.get_den().get_d();
  }
  return nearest_floating<double>(value);
}

Number::Number(Rational value, Precision precision) : precision_(precision) {
  if (is_whole(value) && bits(value.get_num()) <= DBL_MANT_DIG) {
    compact_ = value.get_d();
  } else {
    big_ = std::make_shared<const Rational>(std::move(value));
  }
}

std::optional<Number> Number::from(const Scalar& scalar) {
  if (const auto* value = std::get_if<double>(&scalar)) {
    if (std::isfinite(*value)) return Number(*value, Precision::of_double);
  } else if (const auto* integer = std::get_if<std::int64_t>(&scalar)) {
    if (*integer > -largest_compact_integer && *integer < largest_compact_integer) {
      return Number(static_cast<double>(*integer), Precision::exact);
    }
    return Number(Rational(std::to_string(*integer), 10), Precision::exact);
  } else if (const auto* large = std::get_if<std::uint64_t>(&scalar)) {
    return Number(Rational(std::to_string(*large), 10), Precision::exact);
  } else if (const auto* single = std::get_if<float>(&scalar)) {
    if (std::isfinite(*single)) return Number(*to_double(scalar), Precision::of_float);
  } else if (const auto* extended = std::get_if<long double>(&scalar)) {
    if (std::isfinite(*extended)) {
      return Number(to_rational(shortest_decimal(*extended)), Precision::of_double);
    }
  }
  return std::nullopt;
}

Rational Number::exact() const {
  if (big_) return *big_;
  if (std::abs(compact_) < largest_compact_integer && compact_ == std::trunc(compact_)) {
    return {compact_};
  }
  return to_rational(shortest_decimal(compact_));
}

std::optional<double> Number::compact() const {
  return big_ ? std::nullopt : std::optional(compact_);
}

Scalar Number::to_scalar() const {
  if (precision_ == Precision::exact) {
    const Rational value = exact();
    if (is_whole(value) && value.get_num().fits_slong_p()) {
      return std::int64_t{value.get_num().get_si()};
    }
    if (is_whole(value) && value.get_num().fits_ulong_p()) {
      return std::uint64_t{value.get_num().get_ui()};
    }
  }
  const double value = approximate();
  if (big_ && !std::isnormal(value)) return nearest_floating<long double>(*big_);
  return value;
}

int compare(const Number& left, const Number& right) {
  const auto first = left.compact();
  const auto second = right.compact();
  if (first && second) return *first < *second ? -1 : static_cast<int>(*first > *second);
  return cmp(left.exact(), right.exact());
}

}  // namespace galley
