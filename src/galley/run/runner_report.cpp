#include "galley/run/runner_report.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>
#include <map>

#include "galley/base/text.hpp"
#include "galley/value/shape.hpp"

namespace galley {
namespace {

template <class Number>
std::optional<Scalar> to_scalar(std::string_view text) {
  const auto number = parse_number<Number>(text);
  return number ? std::optional<Scalar>(*number) : std::nullopt;
}

std::optional<Scalar> parse_datum(std::string_view field) {
  if (field.size() < 2 || field[1] != ':') return std::nullopt;
  const std::string_view text = field.substr(2);
  switch (field[0]) {
    case 'b':
      return text == "true" || text == "false" ? std::optional<Scalar>(text == "true")
                                               : std::nullopt;
    case 'i':
      return to_scalar<std::int64_t>(text);
    case 'u':
      return parse_number<std::int64_t>(text) ? to_scalar<std::int64_t>(text)
                                              : to_scalar<std::uint64_t>(text);
    case 'f':
      return to_scalar<float>(text);
    case 'd':
      return to_scalar<double>(text);
    case 'l': {
      // from_chars in libstdc++ takes a subnormal long double for one out of range.
      const std::string digits(text);
      char* end = nullptr;
      const long double number = std::strtold(digits.c_str(), &end);
      return *end == '\0' && !digits.empty() ? std::optional<Scalar>(number) : std::nullopt;
    }
    case 's':
      return repair_utf8(unescape_field(text));
    default:
      return std::nullopt;
  }
}

/// Each `read_` function returns whether its line made sense.
class ReportParser {
 public:
  RunnerReport run(std::string_view text) {
    // What follows the last line end was cut off by a crash.
    for (std::size_t end = 0; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1)) {
      fields_ = split(text.substr(0, end), '\t');
      if (!read_line(fields_[0])) report_.damaged = true;
    }
    return std::move(report_);
  }

 private:
  [[nodiscard]] std::string text_at(std::size_t index) const {
    return repair_utf8(unescape_field(fields_[index]));
  }

  [[nodiscard]] RunnerReport::Moment moment() const {
    return {{text_at(1), parse_number<int>(fields_[2]).value_or(0)}, part_, report_.passes.size()};
  }

  bool read_line(std::string_view tag) {
    if (tag == "row") return read_row();
    if (tag == "array") return fields_.size() >= 6 && read_array();
    if (tag == "seen") return fields_.size() == 4 && read_seen();
    if (fields_.size() == 1) return read_mark(tag);
    if (fields_.size() == 2) return read_event(tag);
    if (tag == "table" && fields_.size() >= 5) return read_table();
    if (tag == "value" && fields_.size() == 6) return read_value();
    if (tag == "test" && fields_.size() == 5) {
      report_.tests.push_back({moment().place, text_at(3)});
    } else if (tag == "output" && fields_.size() == 4) {
      report_.outputs.push_back({moment(), unescape_field(fields_[3])});
    } else {
      return read_fault(tag);
    }
    return true;
  }

  bool read_mark(std::string_view tag) {
    if (tag == "begin") {
      part_ = 0;
      report_.passes.emplace_back();
      report_.verdict.reset();
    } else if (tag == "finish" && !report_.passes.empty()) {
      report_.passes.back().finished = true;
    } else if (tag == "process") {
      report_.started_process = true;
    } else if (tag == "random") {
      report_.used_random_device = true;
    } else if (tag == "no-checks") {
      report_.counted_no_checks = true;
    } else if (tag == "closed") {
      report_.closed = true;
    } else {
      return false;
    }
    return true;
  }

  bool read_event(std::string_view tag) {
    if (tag == "variable") {
      report_.variables.push_back(unescape_field(fields_[1]));
      return true;
    }
    if (tag == "status") {
      report_.hidden_status = parse_number<int>(fields_[1]);
      return report_.hidden_status.has_value();
    }
    if (report_.passes.empty()) return false;
    if (tag == "enter") {
      report_.passes.back().last_part = part_ = parse_number<std::size_t>(fields_[1]).value_or(0);
      report_.entered.insert(part_);
    } else if (tag == "threw") {
      report_.passes.back().threw = text_at(1);
    } else if (tag == "end") {
      report_.verdict = fields_[1] == "passed";
    } else {
      return false;
    }
    return true;
  }

  bool read_value() {
    auto scalar = parse_datum(fields_[4]);
    if (scalar) report_.values.push_back({moment(), text_at(3), std::move(*scalar), text_at(5)});
    return scalar.has_value();
  }

  /// After the name and the unit come the shape, as "3" or "2x3", and the cells.
  bool read_array() {
    constexpr std::size_t first_cell = 6;
    constexpr std::size_t longest_side = 1'000'000;
    Array array;
    for (const std::string_view side : split(fields_[5], 'x')) {
      const auto extent = parse_number<std::size_t>(side);
      if (!extent || *extent > longest_side) return false;
      array.shape.push_back(*extent);
    }
    if (array.shape.empty() || array.shape.size() > 2 ||
        cell_count(array.shape) != fields_.size() - first_cell)
      return false;
    for (std::size_t i = first_cell; i < fields_.size(); ++i) {
      auto cell = parse_datum(fields_[i]);
      if (!cell) return false;
      array.cells.push_back(std::move(*cell));
    }
    report_.values.push_back({moment(), text_at(3), {}, text_at(4), std::move(array)});
    return true;
  }

  /// A list comes as `[` or `{`, its items, and `]`.
  bool read_seen() {
    using Seen = SeenValue::Kind;
    constexpr std::size_t deepest_list = 64;
    const auto probe = parse_number<int>(fields_[1]);
    const auto scalar = parse_datum(fields_[3]);
    const std::size_t kind = std::string_view("?dcs0[{]").find(fields_[2]);
    if (!probe || !scalar || fields_[2].size() != 1 || kind == std::string_view::npos) return false;
    std::vector<SeenValue>& open = open_lists_[*probe];
    RunnerReport::Sight& sight = report_.sights[*probe];
    sight.is_repeated = sight.is_repeated || sight.is_whole;
    if (fields_[2] != "]") open.push_back({static_cast<Seen>(kind), *scalar});
    if (open.empty() || open.size() > deepest_list) return open.clear(), false;
    if (fields_[2] == "[" || fields_[2] == "{") return true;
    SeenValue value = std::move(open.back());
    open.pop_back();
    sight.is_whole = open.empty();
    (open.empty() ? sight.value : open.back().items.emplace_back()) = std::move(value);
    return true;
  }

  bool read_table() {
    const auto number = parse_number<int>(fields_[3]);
    if (!number || !tables_.emplace(*number, report_.tables.size()).second) return false;
    RunnerReport::Grid& table =
        report_.tables.emplace_back(RunnerReport::Grid{moment(), text_at(4)});
    for (std::size_t i = 5; i < fields_.size(); ++i) table.headings.push_back(text_at(i));
    table.columns.resize(table.headings.size());
    return true;
  }

  RunnerReport::Grid* table_at(std::size_t field) {
    if (field >= fields_.size()) return nullptr;
    const auto found = tables_.find(parse_number<int>(fields_[field]).value_or(-1));
    return found == tables_.end() ? nullptr : &report_.tables[found->second];
  }

  bool read_row() {
    RunnerReport::Grid* const table = table_at(1);
    if (table == nullptr || fields_.size() != table->columns.size() + 2) return false;
    bool sound = true;
    for (std::size_t i = 0; i < table->columns.size(); ++i) {
      auto cell = parse_datum(fields_[i + 2]);
      sound = sound && cell.has_value();
      table->columns[i].push_back(cell ? std::move(*cell) : Scalar{});
    }
    return sound;
  }

  bool read_fault(std::string_view tag) {
    RunnerReport::Fault fault{moment()};
    if ((tag == "check" || tag == "tolerated") && fields_.size() == 5) {
      fault.code = tag == "check" ? "check-failed" : "check-tolerated";
      fault.message = text_at(3);
      const std::string context = text_at(4);
      for (const std::string_view line : split_lines(context)) fault.notes.emplace_back(line);
    } else if (tag == "fatal" && fields_.size() == 5) {
      fault.code = text_at(3);
      fault.message = text_at(4);
      report_.gave_up = true;
    } else if (tag == "bad-row" && fields_.size() == 5 && table_at(3) != nullptr) {
      fault.code = "row-width";
      fault.message =
          fmt::format("this row has {}, but the table `{}` has {}",
                      count_of(parse_number<std::size_t>(fields_[4]).value_or(0), "cell"),
                      table_at(3)->name, count_of(table_at(3)->headings.size(), "column"));
    } else if (tag == "bad-output" && fields_.size() == 4) {
      fault.code = "bad-output-name";
      fault.message = fmt::format("\"{}\" cannot be the name of a download", text_at(3));
      fault.notes = {
          "give a plain file name, such as \"runs.json\": no folder, and no leading dot"};
    } else {
      return false;
    }
    (tag == "tolerated" ? report_.tolerated : report_.faults).push_back(std::move(fault));
    return true;
  }

  RunnerReport report_;
  std::vector<std::string_view> fields_;
  std::map<int, std::size_t> tables_;  ///< By the runner's number.
  std::map<int, std::vector<SeenValue>> open_lists_;
  std::size_t part_ = 0;
};

}  // namespace

RunnerReport parse_report(std::string_view text) { return ReportParser().run(text); }

std::string escape_field(std::string_view text) {
  std::string field;
  for (std::size_t i = 0; i < text.size();) {
    const CodePoint next = code_point_at(text, i);
    const std::size_t short_form = std::string_view("\\\t\n\r").find(text[i]);
    if (short_form != std::string_view::npos) {
      field.append(1, '\\').append(1, "\\tnr"[short_form]);
    } else if (next.value < ' ' || (next.value == 0xFFFD && next.size == 1)) {
      field += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[i]));
    } else {
      field += text.substr(i, next.size);
    }
    i += next.size;
  }
  return field;
}

std::string unescape_field(std::string_view field) {
  std::string text;
  for (std::size_t i = 0; i < field.size(); ++i) {
    if (field[i] != '\\' || i + 1 == field.size()) {
      text += field[i];
    } else if (field[++i] == 'x' && i + 2 < field.size()) {
      text += parse_hex_byte(field.substr(i + 1, 2)).value_or('?');
      i += 2;
    } else {
      const std::size_t short_form = std::string_view("tnr").find(field[i]);
      text += short_form == std::string_view::npos ? field[i] : "\t\n\r"[short_form];
    }
  }
  return text;
}

}  // namespace galley
