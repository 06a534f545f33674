#include "galley/lab/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/value/format.hpp"
#include "galley/value/shape.hpp"

namespace galley::lab {
namespace {

struct TraceNumber {
  double value = 0;
  std::size_t size = 0;
  bool floating = false;
  bool single = false;
};

/// The number that `text` starts with. Its size is 0 if there is none.
TraceNumber leading_number(std::string_view text) {
  const std::size_t digit = text.starts_with('-') ? 1 : 0;
  if (digit >= text.size() || !is_digit(static_cast<unsigned char>(text[digit]))) return {};
  TraceNumber number;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number.value);
  if (error != std::errc{}) return {};
  const std::string_view digits(text.data(), static_cast<std::size_t>(end - text.data()));
  number.floating = digits.find_first_of(".eE") != std::string_view::npos;
  number.single = contains(digits, 'e') && text.substr(digits.size(), 1) == "f";
  number.size = digits.size() + (number.single ? 1 : 0);
  return number;
}

bool near(const TraceNumber& left, const TraceNumber& right) {
  const double size = std::max(std::abs(left.value), std::abs(right.value));
  const double room =
      left.single && right.single ? std::max(1e-5 * size, 1e-6) : std::max(1e-9 * size, 1e-12);
  return std::abs(left.value - right.value) <= room;
}

/// Writes a trace's "7.50000000000e-01" as "0.75".
std::string readable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const TraceNumber number = leading_number(text);
    const std::size_t size = std::max<std::size_t>(number.size, 1);
    result += number.floating ? fmt::format("{}", number.value) : text.substr(0, size);
    text.remove_prefix(size);
  }
  return std::string(trim(result));
}

/// `absent` stands for the lines that the shorter text lacks.
auto paired_lines(std::string_view one, std::string_view other, std::string_view absent) {
  auto pairs = map_each(split_lines(one), [&](auto line) { return std::pair(line, absent); });
  const auto other_lines = split_lines(other);
  pairs.resize(std::max(pairs.size(), other_lines.size()), {absent, absent});
  for (std::size_t i = 0; i < other_lines.size(); ++i) pairs[i].second = other_lines[i];
  return pairs;
}

/// What a line of a trace is about, and its datum.
std::pair<std::string_view, std::string_view> parts_of(std::string_view line) {
  const std::size_t tab = std::min(line.find('\t'), line.size());
  return {line.substr(0, tab), line.substr(std::min(tab + 1, line.size()))};
}

std::optional<std::string> trace_difference(std::string_view one, std::string_view other,
                                            const RunNames& names) {
  if (one == other) return std::nullopt;
  for (const auto& [line, other_line] : paired_lines(one, other, "nothing")) {
    const auto [what, datum] = parts_of(line);
    const auto [other_what, other_datum] = parts_of(other_line);
    if (what != other_what) {
      return fmt::format("it gives {} {} but {} {}", what, names.one, other_what, names.other);
    }
    if (!same_but_for_rounding(datum, other_datum)) {
      return fmt::format("{} is {} {} but {} {}", what, readable(datum), names.one,
                         readable(other_datum), names.other);
    }
  }
  return std::nullopt;
}

std::optional<std::string> printed_difference(std::string_view one, std::string_view other,
                                              const RunNames& names) {
  for (const auto& [line, other_line] : paired_lines(one, other, "")) {
    if (!same_but_for_rounding(line, other_line)) {
      return fmt::format("it prints `{}` {} but `{}` {}", line, names.one, other_line, names.other);
    }
  }
  return std::nullopt;
}

/// A datum as book/lab/trace.cpp writes it.
std::string traced(const Scalar& scalar) {
  if (const auto* text = std::get_if<std::string>(&scalar))
    return replace_all(replace_all(*text, "\n", " "), "\t", " ");
  const bool is_single = std::holds_alternative<float>(scalar);
  if (!is_single && !std::holds_alternative<double>(scalar) &&
      !std::holds_alternative<long double>(scalar)) {
    return std::visit([](const auto& exact) { return fmt::format("{}", exact); }, scalar);
  }
  const double number = *to_double(scalar) + 0.0;
  if (std::isnan(number)) return "nan";
  return is_single ? fmt::format("{:.8e}f", number) : fmt::format("{:.11e}", number);
}

}  // namespace

bool same_but_for_rounding(std::string_view left, std::string_view right) {
  while (left != right) {
    if (left.empty() || right.empty()) return false;
    const TraceNumber a = leading_number(left);
    const TraceNumber b = leading_number(right);
    if (a.size > 0 && b.size > 0) {
      const bool same =
          a.floating || b.floating ? near(a, b) : left.substr(0, a.size) == right.substr(0, b.size);
      if (!same) return false;
      left.remove_prefix(a.size);
      right.remove_prefix(b.size);
    } else {
      if (left.front() != right.front()) return false;
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return true;
}

std::optional<std::string> first_difference(const LabReport& one, const LabReport& other,
                                            const RunNames& names) {
  if (auto difference = trace_difference(one.trace, other.trace, names)) return difference;
  return printed_difference(one.printed, other.printed, names);
}

std::optional<std::string> difference_from_case(const LabReport& own, const Published& published,
                                                std::size_t snippet) {
  // Names are compared without spaces, which only the case trims from a heading.
  std::map<std::string, std::string_view> given;
  for (const std::string_view line : split(own.trace, '\n')) {
    given.emplace(replace_all(parts_of(line).first, " ", ""), parts_of(line).second);
  }
  std::optional<std::string> difference;
  const auto compare = [&](const std::string& what, const std::string& quoted) {
    const auto found = given.find(replace_all(what, " ", ""));
    if (difference || (found != given.end() && same_but_for_rounding(found->second, quoted)))
      return;
    difference =
        fmt::format("{} is {} in the lab but {} in the run that the claims quote", what,
                    found == given.end() ? "missing" : readable(found->second), readable(quoted));
  };
  for (const Value& value : published.values) {
    if (value.origin.snippet != snippet) continue;
    if (!value.array) {
      compare("`" + value.name + "`", traced(value.scalar));
      continue;
    }
    const std::vector<Scalar>& cells = value.array->cells;
    compare("the number of cells of `" + value.name + "`", std::to_string(cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i)
      compare("`" + value.name + subscripts_of(i, value.array->shape) + "`", traced(cells[i]));
  }
  for (const Table& table : published.tables) {
    if (table.origin.snippet != snippet) continue;
    compare("the number of rows of `" + table.name + "`", std::to_string(table.rows()));
    for (const Column& column : table.columns) {
      for (std::size_t row = 0; row < table.rows(); ++row) {
        compare(fmt::format("`{}.{}[{}]`", table.name, column.name, row),
                traced(column.cells[row]));
      }
    }
  }
  return difference;
}

}  // namespace galley::lab
