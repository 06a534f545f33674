// The report of a case is written by the book's own code, and kept in files that people edit.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "galley/base/text.hpp"
#include "galley/run/runner_report.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const galley::RunnerReport report = galley::parse_report(text);
  for (const galley::RunnerReport::Grid& table : report.tables) {
    if (table.columns.size() != table.headings.size()) std::abort();
    for (const auto& column : table.columns) {
      if (column.size() != table.columns.front().size()) std::abort();
    }
  }
  for (const galley::RunnerReport::Datum& value : report.values) {
    if (galley::find_invalid_utf8(value.name + value.unit)) std::abort();
  }

  const std::string field = galley::escape_field(text);
  if (galley::unescape_field(field) != text || galley::find_invalid_utf8(field) ||
      field.find_first_of("\t\n") != std::string::npos) {
    std::abort();
  }
  return 0;
}
