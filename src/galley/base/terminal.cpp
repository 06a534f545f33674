#include "galley/base/terminal.hpp"

#include <vector>

#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr std::string_view to_first_column[] = {"\r", "\x1b[G", "\x1b[0G", "\x1b[1G"};

bool moves_cursor(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  return contains(line, '\b') ||
         std::ranges::any_of(to_first_column, [&](auto code) { return contains(line, code); });
}

std::string overwritten(std::string_view line) {
  std::vector<std::string> cells;
  for (std::size_t column = 0; !line.empty();) {
    const auto next =
        line.substr(0, std::max(escape_sequence_size(line), code_point_at(line, 0).size));
    line.remove_prefix(next.size());
    if (is_among(next, to_first_column)) {
      column = 0;
    } else if (next == "\b") {
      column -= column > 0 ? 1 : 0;
    } else if (is_among(next, {"\x1b[K", "\x1b[0K"})) {
      cells.resize(std::min(column, cells.size()));
    } else if (next == "\x1b[2K") {
      cells.clear();
    } else if (next == "\t" || static_cast<unsigned char>(next[0]) >= ' ') {
      if (column >= cells.size()) cells.resize(column + 1, " ");
      cells[column++] = next;
    }
  }
  return join(cells, "");
}

}  // namespace

std::size_t escape_sequence_size(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 0;
  return std::min(text.find_first_not_of("0123456789;?", 2), text.size() - 1) + 1;
}

std::string as_on_screen(std::string_view output) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(output, '\n')) {
    lines.push_back(moves_cursor(line) ? overwritten(line) : std::string(line));
  }
  return join(lines, "\n");
}

}  // namespace galley
