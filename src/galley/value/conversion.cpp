#include "galley/value/conversion.hpp"

#include "galley/value/unit_text.hpp"

namespace galley {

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
