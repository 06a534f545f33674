#include "galley/value/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "galley/base/text.hpp"

namespace galley {
namespace {

/// Adds exactly. Decimals are gathered by exponent, which needs no common denominator.
class Sum {
 public:
  void add(const Number& number) {
    precision_ = std::max(precision_, number.precision());
    if (const auto compact = number.compact()) {
      const Decimal decimal = shortest_decimal(*compact);
      const long digits = parse_number<long>(decimal.digits).value_or(0);
      decimals_[decimal.exponent] += decimal.negative ? -digits : digits;
      return;
    }
    others_ += number.exact();
    if (mpz_sizeinbase(others_.get_den_mpz_t(), 2) > max_denominator_bits) shorten();
  }

  [[nodiscard]] Number divided_by(std::size_t count) const {
    Rational total = others_;
    for (const auto& [exponent, digits] : decimals_) total += digits * power_of_ten(exponent);
    return {Rational(total / count), precision_};
  }

 private:
  static constexpr std::size_t max_denominator_bits = 2048;
  static constexpr int kept_digits = 100;

  /// The denominator of a sum of unlike quotients grows with every row.
  void shorten() {
    others_ = to_rational(round_to(others_, leading_exponent(others_) - kept_digits));
    precision_ = std::max(precision_, Precision::of_double);
  }

  std::map<int, mpz_class> decimals_;
  Rational others_;
  Precision precision_ = Precision::exact;
};

void require_column(const Operand& argument, std::string_view name) {
  if (argument.is_column()) return;
  refuse(*argument.syntax, "expression-type",
         fmt::format("`{}` needs a column, but {} is one value", name, argument.source));
}

void count(std::string_view name, const Operand& column, Operand& result) {
  require_column(column, name);
  const bool of_truths = column.size() != 0 && std::holds_alternative<bool>(column.cell(0));
  double total = 0;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!of_truths) static_cast<void>(column.cell(row));  // A NaN is an error here too.
    if (!of_truths || column.truth(row)) ++total;
  }
  result.cells.emplace_back(Number(total, Precision::exact));
}

void all_or_any(std::string_view name, const Operand& column, Operand& result) {
  require_column(column, name);
  column.require_rows();
  std::size_t held = 0;
  for (std::size_t row = 0; row < column.size(); ++row) held += column.truth(row) ? 1 : 0;
  result.cells.emplace_back(name == "all" ? held == column.size() : held != 0);
}

void extreme(std::string_view name, const Operand& column, Operand& result) {
  require_column(column, name);
  column.require_rows();
  const int sign = name == "min" ? -1 : 1;
  Number best = column.number(0);
  for (std::size_t row = 1; row < column.size(); ++row) {
    Number number = column.number(row);
    const int order = compare(number, best);
    if (sign < 0 ? order < 0 : order > 0) best = std::move(number);
  }
  result.unit = column.unit;
  result.cells.emplace_back(std::move(best));
}

void sum_or_mean(std::string_view name, const Operand& column, Operand& result) {
  require_column(column, name);
  column.require_rows();
  Sum sum;
  for (std::size_t row = 0; row < column.size(); ++row) sum.add(column.number(row));
  result.unit = column.unit;
  result.cells.emplace_back(sum.divided_by(name == "mean" ? column.size() : 1));
}

template <typename Function>
void map_numbers(const Operand& argument, Operand& result, Function function) {
  result.rows = argument.rows;
  result.constant = argument.constant;
  for (std::size_t row = 0; row < argument.size(); ++row) {
    result.cells.emplace_back(function(argument.number(row)));
  }
}

void to_whole(std::string_view name, const Operand& argument, Operand& result) {
  result.unit = argument.unit;
  map_numbers(argument, result, [&](const Number& number) {
    const Rational value = number.exact();
    if (name == "round") return Number(Rational(round_nearest(value)), Precision::exact);
    if (name == "floor") return Number(Rational(round_down(value)), Precision::exact);
    return Number(Rational(-round_down(-value)), Precision::exact);
  });
}

void exp_or_log(std::string_view name, const Operand& argument, Operand& result) {
  const std::string base = argument.unit.base().text();
  if (!base.empty() && base != "rad") {
    refuse(*argument.syntax, "unit-mismatch",
           fmt::format("`{}` needs a plain number, but {} is in {}", name, argument.source,
                       argument.unit.text()),
           "divide it by a value in that unit");
  }
  map_numbers(argument, result, [&](const Number& number) {
    const Rational exact = number.exact() * argument.unit.factor();
    const double value = floating_argument(Number(exact, number.precision()), result);
    if (name == "exp")
      return floating_result(std::exp(value), /*may_be_zero=*/false, number.precision(), result);
    if (exact <= 0) {
      refuse(*result.syntax, "not-finite",
             fmt::format("{} has no real, finite value", result.source));
    }
    // Near 1, rounding the argument first would lose the whole result.
    const bool near_one = std::abs(value - 1) < 0.5;
    const double logarithm = near_one ? std::log1p(nearest_double(exact - 1)) : std::log(value);
    return floating_result(logarithm, exact == 1, number.precision(), result);
  });
}

void square_root(std::string_view /*name*/, const Operand& argument, Operand& result) {
  apply_power(argument, Rational(1, 2), Precision::exact, result);
}

using Function = void (*)(std::string_view name, const Operand& argument, Operand& result);

const std::map<std::string_view, Function> functions = {
    {"abs", apply_unary}, {"sqrt", square_root}, {"exp", exp_or_log},   {"log", exp_or_log},
    {"floor", to_whole},  {"ceil", to_whole},    {"round", to_whole},   {"min", extreme},
    {"max", extreme},     {"sum", sum_or_mean},  {"mean", sum_or_mean}, {"count", count},
    {"all", all_or_any},  {"any", all_or_any}};

[[noreturn]] void unknown_function(std::string_view name, const Syntax& where) {
  std::vector<std::string> names;
  for (const auto& entry : functions) names.emplace_back(entry.first);
  refuse(where, "unknown-function", fmt::format("there is no function `{}`", name),
         suggestion(name, names, "the functions are").front());
}

}  // namespace

void apply_function(std::string_view name, const std::vector<Operand>& arguments, Operand& result) {
  const auto found = functions.find(name);
  if (found == functions.end()) unknown_function(name, *result.syntax);
  if (arguments.size() == 1) return found->second(name, arguments.front(), result);
  if (name != "min" && name != "max") {
    refuse(*result.syntax, "expression-type", fmt::format("`{}` takes one argument", name));
  }
  const Operand blank = result;
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    Operand next = blank;
    apply_binary(name, index == 1 ? arguments.front() : result, arguments[index], next);
    result = std::move(next);
  }
}

}  // namespace galley
