#include "galley/value/format.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <type_traits>

#include "galley/base/text.hpp"
#include "galley/value/exact.hpp"
#include "galley/value/shape.hpp"
#include "galley/value/unit_text.hpp"

namespace galley {
namespace {

/// The most digits in a width or a precision.
constexpr std::size_t max_field_digits = 3;

template <typename Floating>
std::string floating_text(Floating value) {
  if (std::isnan(value)) return "nan";
  if (std::isinf(value)) return value < 0 ? "-inf" : "inf";
  // What general_text gives, without its steps, where every digit before the point is significant.
  if (const Floating size = std::abs(value); size >= Floating(0.001) && size < 1'000'000) {
    std::array<char, 64> text{};
    char* const end = text.data() + text.size();
    return {text.data(), std::to_chars(text.data(), end, value, std::chars_format::fixed).ptr};
  }
  return general_text(shortest_decimal(value));
}

bool asks_too_much(std::string_view specification) {
  std::size_t run = 0;
  for (const char character : specification) {
    run = is_digit(static_cast<char32_t>(character)) ? run + 1 : 0;
    if (run > max_field_digits) return true;
  }
  return false;
}

/// The decimals that "%" or ".1%" asks for.
std::optional<int> percent_decimals(std::string_view specification) {
  if (specification == "%") return 0;
  if (!specification.starts_with('.') || !specification.ends_with('%')) return std::nullopt;
  const auto decimals = parse_number<int>(specification.substr(1, specification.size() - 2));
  return decimals >= 0 ? decimals : std::nullopt;
}

std::string percent_text(const Scalar& cell, int decimals, std::string_view unit) {
  if (!is_number(cell)) throw fmt::format_error("only a number can be a percentage");
  const auto number = Number::from(cell);
  if (!number) return to_text(cell);
  const Rational percent = number->exact() * (unit == "%" ? 1 : 100);
  return fixed_text(round_to(percent, -decimals)) + '%';
}

/// A column may mix integers and floating values, so a number takes the type that is asked for.
Scalar in_type_for(const Scalar& cell, std::string_view pattern) {
  const std::size_t close = pattern.find('}');
  if (!is_number(cell) || close == std::string_view::npos || close == 0) return cell;
  const std::string_view type = pattern.substr(close - 1, 1);
  if (type.find_first_of("eEfFgG") == 0 || pattern.find(":.") < close) {
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
      return static_cast<long double>(*integer);
    }
    if (const auto* large = std::get_if<std::uint64_t>(&cell)) {
      return static_cast<long double>(*large);
    }
    if (std::holds_alternative<float>(cell)) return *to_double(cell);
  } else if (const auto number = Number::from(cell); number && type == "d") {
    return Number(number->exact(), Precision::exact).to_scalar();
  }
  return cell;
}

/// fmt would round the binary value, and halves to even. This rounds as a claim does, beforehand.
Scalar rounded_for(const Scalar& cell, std::string_view pattern) {
  const auto number = Number::from(cell);
  const std::size_t colon = pattern.find("{:");
  if (!number || colon == pattern.npos) return cell;
  const std::string field = ascii_lower(pattern.substr(colon, pattern.find('}', colon) - colon));
  std::string_view after_point = std::string_view(field).substr(field.rfind('.') + 1);
  const auto precision = take_number<int>(after_point);
  if (!precision && !contains("efg", field.back())) return cell;
  const Rational value = number->exact();
  const int digits = precision.value_or(6);
  const int place = field.back() == 'f'   ? -digits
                    : field.back() == 'e' ? leading_exponent(value) - digits
                                          : leading_exponent(value) + 1 - std::max(digits, 1);
  const Rational rounded = to_rational(round_to(value, place));
  return rounded == value || field.back() == 'a'
             ? cell
             : Number(rounded, Precision::of_double).to_scalar();
}

std::string formatted(const Scalar& cell, std::string_view specification, std::string_view unit) {
  if (asks_too_much(specification)) throw fmt::format_error("a width or precision is above 999");
  const bool braced = contains(specification, '{');
  const bool one_field = specification.starts_with("{:") && specification.ends_with('}');
  const auto inner = one_field ? specification.substr(2, specification.size() - 3) : specification;
  if (const auto decimals = percent_decimals(inner)) return percent_text(cell, *decimals, unit);

  const std::string pattern =
      braced ? std::string(specification) : fmt::format("{{:{}}}", specification);
  if (pattern.find('{', pattern.find('{') + 1) < pattern.find('}')) {
    throw fmt::format_error("a field cannot hold another");
  }
  return std::visit([&](const auto& value) { return fmt::format(fmt::runtime(pattern), value); },
                    in_type_for(rounded_for(cell, pattern), pattern));
}

void append_csv_text(std::string& csv, std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool formula = first != std::string_view::npos && contains("=+-@\t\r\n", text[first]);
  // A semicolon or tab is the separator in some spreadsheets, and an empty line would be no row.
  const bool quoted = text.empty() || text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (quoted) csv += '"';
  if (formula) csv += '\'';
  csv += replace_all(text, "\"", "\"\"");
  if (quoted) csv += '"';
}

}  // namespace

std::string to_text(const Scalar& scalar) {
  return std::visit(
      []<typename Type>(const Type& value) -> std::string {
        if constexpr (std::is_same_v<Type, std::string>) {
          return value;
        } else if constexpr (std::is_same_v<Type, bool>) {
          return value ? "true" : "false";
        } else if constexpr (std::is_integral_v<Type>) {
          return std::to_string(value);
        } else {
          return floating_text(value);
        }
      },
      scalar);
}

std::string with_unit(std::string text, std::string_view unit) {
  if (!unit.empty() && unit != "%" && unit != "°") text += ' ';
  text += unit;
  return text;
}

bool is_number(const Scalar& scalar) {
  return !std::holds_alternative<bool>(scalar) && !std::holds_alternative<std::string>(scalar);
}

std::optional<double> to_double(const Scalar& scalar) {
  return std::visit(
      []<typename Type>(const Type& value) -> std::optional<double> {
        if constexpr (std::is_same_v<Type, std::string>) {
          return std::nullopt;
        } else if constexpr (std::is_same_v<Type, float>) {
          // 0.1f means 0.1, not 0.10000000149.
          return parse_number<double>(floating_text(value));
        } else {
          return static_cast<double>(value);
        }
      },
      scalar);
}

FormattedCell format_cell(const Scalar& cell, std::string_view specification,
                          std::string_view unit) {
  if (is_number(cell) && to_text(cell) == "-0") return format_cell(0.0, specification, unit);
  if (specification.empty()) return {to_text(cell), ""};
  try {
    return {formatted(cell, specification, unit), ""};
  } catch (const fmt::format_error& error) {
    const std::string text = to_text(cell);
    const bool is_text = std::holds_alternative<std::string>(cell);
    return {text, fmt::format("the format \"{}\" cannot show {}: {}", specification,
                              is_text ? fmt::format("the text \"{}\"", text) : text, error.what())};
  }
}

std::string heading(const Column& column) {
  return column.unit.empty() ? column.name : fmt::format("{} [{}]", column.name, column.unit);
}

std::string to_csv(const Table& table) {
  std::string csv;
  for (const Column& column : table.columns) {
    if (&column != &table.columns.front()) csv += ',';
    append_csv_text(csv, column.name);
  }
  csv += "\r\n";
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const Column& column : table.columns) {
      if (&column != &table.columns.front()) csv += ',';
      if (const auto* text = std::get_if<std::string>(&column.cells[row])) {
        append_csv_text(csv, *text);
      } else {
        csv += to_text(column.cells[row]);
      }
    }
    csv += "\r\n";
  }
  return csv;
}

std::string to_json(const Scalar& scalar) {
  const std::string text = to_text(scalar);
  const bool quoted = std::holds_alternative<std::string>(scalar) || text == "nan" ||
                      std::string_view(text).ends_with("inf");
  return quoted ? quote_json(text) : text;
}

std::string value_to_json(const Value& value) {
  if (!value.array) return to_json(value.scalar);
  return nested_list(map_each(value.array->cells, to_json), value.array->shape, '[', ']');
}

std::string values_to_json(const Published& published) {
  std::string json = "{";
  for (const Value& value : published.values) {
    if (&value != &published.values.front()) json += ',';
    json += fmt::format("\n  {}: {{\"value\": {}, \"unit\": {}}}", quote_json(value.name),
                        value_to_json(value), quote_json(value.unit));
  }
  return json + "\n}\n";
}

std::optional<Column> in_unit(const Column& column, std::string_view unit) {
  const auto factor = parse_unit(column.unit).conversion_to(parse_unit(unit));
  if (!factor) return std::nullopt;
  Column converted{column.name, std::string(unit), column.cells};
  for (Scalar& cell : converted.cells) {
    if (const auto number = Number::from(cell)) {
      cell = Number(number->exact() * *factor, number->precision()).to_scalar();
    }
  }
  return converted;
}

}  // namespace galley
