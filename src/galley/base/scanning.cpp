#include "galley/base/scanning.hpp"

#include <algorithm>

#include "galley/base/text.hpp"

namespace galley {

std::size_t run_length(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return 0;
  return std::min(text.find_first_not_of(text[offset], offset), text.size()) - offset;
}

std::size_t skip_spaces(std::string_view text, std::size_t offset) {
  for (CodePoint next; is_space((next = code_point_at(text, offset)).value);) offset += next.size;
  return offset;
}

std::size_t skip_digits(std::string_view text, std::size_t offset) {
  return std::min(text.find_first_not_of("0123456789", offset), text.size());
}

std::string_view tex_command_or_character(std::string_view tex, std::size_t offset) {
  std::size_t end = offset + code_point_at(tex, offset).size;
  if (byte_at(tex, offset) == '\\') {
    while (is_ascii_letter(byte_at(tex, end))) ++end;
    if (end == offset + 1) end += code_point_at(tex, end).size;
  }
  return part_of(tex, {offset, end});
}

Span trimmed(std::string_view text, Span span) {
  span.begin = skip_spaces(text.substr(0, span.end), span.begin);
  if (span.begin < span.end) span.end = span.begin + trim_right(part_of(text, span)).size();
  return span;
}

std::optional<Span> origin_of_line(const Excerpt& text, int line) {
  const auto lines = split_lines(text.text());
  const auto index = static_cast<std::size_t>(line - 1);
  const std::string_view words = index < lines.size() ? trim(lines[index]) : "";
  if (words.empty()) return std::nullopt;
  const auto begin = static_cast<std::size_t>(words.data() - text.text().data());
  return text.origin(begin, begin + words.size());
}

Location locate_in_code(const SourceText& source, const Excerpt& code, int line, int column) {
  const std::vector<std::string_view> lines = split_lines(trim_right(code.text()));
  const int last = static_cast<int>(lines.size());
  const std::string_view text = lines[static_cast<std::size_t>(std::min(line, last)) - 1];
  const auto start = static_cast<std::size_t>(text.data() - code.text().data());
  if (line <= last && column >= 1 && static_cast<std::size_t>(column) <= text.size()) {
    const std::size_t at = start + static_cast<std::size_t>(column) - 1;
    return source.locate(code.origin(at, at + code_point_at(code.text(), at).size));
  }
  return source.locate(
      origin_of_line(code, std::min(line, last)).value_or(code.origin(start, start + 1)));
}

std::size_t find_trailing_id(std::string_view text) {
  const std::size_t open = text.rfind("{#");
  if (open == nowhere || text.find('}', open) != text.size() - 1) return nowhere;
  return open > 0 && text[open - 1] == '\\' ? nowhere : open;
}

void blank_out(std::string& text, Span span) {
  for (std::size_t at = span.begin; at < span.end; ++at) {
    if (text[at] != '\n') text[at] = ' ';
  }
}

Excerpt excerpt_of(const SourceText& source, Span span) { return {source.slice(span), span}; }

Excerpt trimmed(const Excerpt& excerpt) {
  const Span kept = trimmed(excerpt.text(), {0, excerpt.text().size()});
  return excerpt.slice(kept.begin, kept.end);
}

Excerpt with_plain_spaces(const Excerpt& code) {
  const std::string& text = code.text();
  if (!contains(text, no_break_space)) return code;
  Excerpt plain;
  std::size_t copied = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (quote != 0 && text[at] == quote)) {
      quote = 0;
    } else if (quote != 0) {
      if (text[at] == '\\') ++at;
    } else if (text[at] == '"' || (text[at] == '\'' && !is_ascii_digit(byte_at(text, at - 1)))) {
      quote = text[at];
    } else if (has_at(text, at, no_break_space)) {
      plain.append(code, {copied, at});
      copied = at + no_break_space.size();
      plain.append(" ", code.origin(at, copied));
    }
  }
  plain.append(code, {copied, text.size()});
  return plain;
}

Excerpt unescaped(const Excerpt& text, char mark, char escape) {
  const std::string pair{escape, mark};
  std::size_t at = text.text().find(pair);
  if (at == nowhere) return text;
  Excerpt plain;
  std::size_t copied = 0;
  for (; at != nowhere; at = text.text().find(pair, copied)) {
    plain.append(text, {copied, at});
    copied = at + 2;
    plain.append(pair.substr(1), text.origin(at, copied));
  }
  plain.append(text, {copied, text.text().size()});
  return plain;
}

bool is_on_line(std::string_view text, Span span, int line) {
  const auto first = std::ranges::count(text.substr(0, span.begin), '\n') + 1;
  return first <= line && line <= first + std::ranges::count(part_of(text, span), '\n');
}

std::vector<Span> spans_of_lines(std::string_view text, Span span) {
  std::vector<Span> lines;
  for (std::size_t begin = span.begin; begin <= span.end; begin = lines.back().end + 1)
    lines.push_back({begin, std::min(text.substr(0, span.end).find('\n', begin), span.end)});
  return lines;
}

void remove_shared_indentation(std::string_view text, std::span<Span> lines) {
  std::size_t shared = nowhere;
  for (const Span line : lines)
    shared = std::min(shared, part_of(text, line).find_first_not_of(" \t"));
  for (Span& line : lines) line.begin += std::min(shared, line.size());
}

}  // namespace galley
