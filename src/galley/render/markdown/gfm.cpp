#include "galley/render/markdown/gfm.hpp"

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley::markdown {
namespace {

bool needs_backslash(std::string_view text, std::size_t at) {
  const char32_t next = code_point_at(text, at + 1).value;
  if (text[at] == '_') return !is_word(code_point_before(text, at).value) || !is_word(next);
  if (text[at] == '<' || text[at] == '&') return next != ' ';
  return is_one_of(text[at], "\\`*[]$~");
}

/// Where a backslash keeps this line from starting a block.
std::size_t block_mark(std::string_view line) {
  if (line.empty()) return nowhere;
  const auto ends_mark = [&](std::size_t at) { return at >= line.size() || line[at] == ' '; };
  if (line[0] == '>' || line.find_first_not_of("-=|: ") == nowhere) return 0;
  if (line[0] == '#') return ends_mark(line.find_first_not_of('#')) ? 0 : nowhere;
  if (line[0] == '-' || line[0] == '+') return ends_mark(1) ? 0 : nowhere;
  const std::size_t end = line.find_first_not_of("0123456789");
  const bool numbered = end > 0 && end != nowhere && (line[end] == '.' || line[end] == ')');
  return numbered && ends_mark(end + 1) ? end : nowhere;
}

std::string backticks_beyond(std::string_view code, std::size_t at_least) {
  std::size_t run = 0;
  for (const char byte : code) {
    run = byte == '`' ? run + 1 : 0;
    at_least = std::max(at_least, run + 1);
  }
  return std::string(at_least, '`');
}

}  // namespace

bool is_word(char32_t character) { return is_letter(character) || is_digit(character); }

std::string escape(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (needs_backslash(text, at)) escaped += '\\';
    escaped += text[at] == '\n' || text[at] == '\r' ? ' ' : text[at];
  }
  return escaped;
}

std::string guard_line_starts(std::string_view paragraph) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(paragraph)) {
    std::string& guarded = lines.emplace_back(trim(line));
    if (const std::size_t mark = block_mark(guarded); mark != nowhere) guarded.insert(mark, "\\");
  }
  return join(lines, "\n");
}

std::string code_span(std::string_view code) {
  const std::string ticks = backticks_beyond(code, 1);
  const bool padded = code.starts_with('`') || code.ends_with('`') ||
                      (code.starts_with(' ') && code.ends_with(' ') && !trim(code).empty());
  const std::string space = padded ? " " : "";
  return ticks + space + std::string(code) + space + ticks;
}

std::string fenced(std::string_view code, std::string_view language) {
  const std::string ticks = backticks_beyond(code, 3);
  const char* line_end = code.empty() || code.ends_with('\n') ? "" : "\n";
  return ticks + replace_all(language, "`", "") + "\n" + std::string(code) + line_end + ticks;
}

std::string formula_tag(std::string_view number) {
  return number.empty() ? "" : " \\tag{" + std::string(number) + "}";
}

std::string display_formula(std::string_view tex, std::string_view number) {
  // A line that Markdown would read as a new block joins the one before it.
  std::string text = "$$";
  for (const std::string_view line : split_lines(tex)) {
    const std::string_view part = trim(line);
    if (part.empty()) continue;
    text.append(text.size() > 2 && (block_mark(part) != nowhere || part.starts_with("* ")) ? " "
                                                                                           : "\n")
        .append(part);
  }
  return text + formula_tag(number) + "\n$$";
}

std::string destination(std::string_view address, std::string_view title) {
  std::string written = "(";
  for (const char byte : address) {
    if (contains("()<>\\", byte)) written += '\\';
    written += byte == ' ' ? std::string("%20") : std::string(1, byte);
  }
  if (!title.empty()) written += " \"" + replace_all(escape(title), "\"", "\\\"") + "\"";
  return written + ")";
}

std::string anchor(std::string_view id) { return "<a id=\"" + escape_html(id) + "\"></a>"; }

std::string indent(std::string_view text, std::string_view first, std::string_view rest) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view prefix = lines.empty() ? first : rest;
    lines.push_back(std::string(line.empty() ? trim_right(prefix) : prefix).append(line));
  }
  return join(lines, "\n");
}

std::string table(const std::vector<std::vector<std::string>>& rows,
                  const std::vector<std::string>& rules) {
  std::vector<std::string> lines;
  for (const auto& row : rows) {
    std::string& line = lines.emplace_back("|");
    for (const std::string& cell : row)
      line += " " + replace_all(replace_all(cell, "|", "\\|"), "\n", " ") + " |";
    if (lines.size() == 1) lines.push_back("| " + join(rules, " | ") + " |");
  }
  return join(lines, "\n");
}

}  // namespace galley::markdown
