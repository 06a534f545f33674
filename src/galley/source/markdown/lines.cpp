#include "galley/source/markdown/lines.hpp"

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using namespace scanning;

constexpr std::size_t tab_width = 4;

/// The bytes of the space or tab at `offset`; 0 for anything else.
std::size_t space_size(std::string_view line, std::size_t offset) {
  if (is_blank(byte_at(line, offset))) return 1;
  return has_at(line, offset, no_break_space) ? no_break_space.size() : 0;
}

std::size_t column_after(std::size_t column, char space) {
  return space == '\t' ? (column / tab_width + 1) * tab_width : column + 1;
}

std::size_t list_mark_size(std::string_view line, std::size_t offset) {
  constexpr std::size_t most_digits = 9;
  std::size_t end = offset;
  while (end - offset < most_digits && is_ascii_digit(byte_at(line, end))) ++end;
  if (!is_one_of(byte_at(line, end), end == offset ? "-+*" : ".)")) return 0;
  ++end;
  return end == line.size() || space_size(line, end) > 0 ? end - offset : 0;
}

std::size_t footnote_mark_size(std::string_view line, std::size_t offset) {
  if (!has_at(line, offset, "[^")) return 0;
  const std::size_t close = line.find_first_of("[] \t", offset + 2);
  return close != offset + 2 && has_at(line, close, "]:") ? close + 2 - offset : 0;
}

}  // namespace

LinePrefix read_prefix(std::string_view line) {
  LinePrefix prefix;
  std::size_t& at = prefix.size;
  while (at < line.size()) {
    if (const std::size_t space = space_size(line, at)) {
      prefix.indent = column_after(prefix.indent, line[at]);
      at += space;
    } else if (line[at] == '>') {
      ++prefix.quotes;
      prefix.indent = 0;
      at += byte_at(line, at + 1) == ' ' ? 2 : 1;
    } else if (const std::size_t mark = list_mark_size(line, at)) {
      prefix.has_item = true;
      prefix.indent += mark;
      at += mark;
    } else {
      break;
    }
  }
  if (const std::size_t mark = footnote_mark_size(line, at)) {
    prefix.footnote = {at, at + mark};
    prefix.has_item = true;
    prefix.indent += tab_width;
    at = skip_spaces(line, at + mark);
  }
  return prefix;
}

std::size_t skip_quotes(std::string_view line, int quotes) {
  std::size_t at = 0;
  for (int seen = 0; seen < quotes; ++seen) {
    at = skip_spaces(line, at);
    if (byte_at(line, at) != '>') return nowhere;
    at += byte_at(line, at + 1) == ' ' ? 2 : 1;
  }
  return at;
}

std::size_t skip_indent(std::string_view line, std::size_t offset, std::size_t columns) {
  for (std::size_t column = 0; column < columns && space_size(line, offset) > 0;) {
    column = column_after(column, line[offset]);
    offset += space_size(line, offset);
  }
  return offset;
}

std::string continuation_of(std::string_view prefix) {
  std::string marks = replace_all(prefix, no_break_space, " ");
  for (char& c : marks) {
    if (c != '>' && c != '\t') c = ' ';
  }
  return marks;
}

bool is_delimiter_row(std::string_view line) {
  if (!is_one_of(byte_at(line, skip_spaces(line, 0)), "|:-") || line.find('|') == nowhere) {
    return false;
  }
  line = part_of(line, trimmed(line, {0, line.size()}));
  if (line.starts_with('|')) line.remove_prefix(1);
  if (line.ends_with('|')) line.remove_suffix(1);
  if (line.empty()) return false;
  for (std::string_view cell : split(line, '|')) {
    cell = part_of(cell, trimmed(cell, {0, cell.size()}));
    if (cell.starts_with(':')) cell.remove_prefix(1);
    if (cell.ends_with(':')) cell.remove_suffix(1);
    if (cell.empty() || cell.find_first_not_of('-') != nowhere) return false;
  }
  return true;
}

Excerpt gather_lines(const SourceText& source, int first, int last, const LinePrefix& prefix) {
  Excerpt lines;
  if (first > last) {
    const std::size_t at = source.line_span(first - 1).end;
    lines.append("", {at, at});
  }
  for (int number = first; number <= last; ++number) {
    Span span = source.line_span(number);
    const std::string_view line = source.slice(span);
    const std::size_t inside = skip_quotes(line, prefix.quotes);
    span.begin += skip_indent(line, inside == nowhere ? 0 : inside, prefix.indent);
    lines.append(source.slice(span), span);
    lines.append("\n", {span.end, span.end + (span.end < source.text().size() ? 1 : 0)});
  }
  return lines;
}

}  // namespace galley
