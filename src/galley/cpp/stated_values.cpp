#include "galley/cpp/stated_values.hpp"

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using StatedKind = StatedValue::Kind;

constexpr int deepest_list = 4;

bool is_cpp_number(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::string plain = ascii_lower(replace_all(text, "'", ""));
  std::string_view rest = plain;
  if (take_prefix(rest, "0x") || take_prefix(rest, "0b")) {
    const std::size_t end = rest.find_first_not_of(plain[1] == 'x' ? "0123456789abcdef" : "01");
    return end != 0 && !rest.empty() && rest.size() <= 16 &&
           (end == nowhere || rest.find_first_not_of("ul", end) == nowhere);
  }
  // A leading zero makes it octal, or a code.
  if (text.starts_with('\'') || (rest.starts_with('0') && is_ascii_digit(byte_at(rest, 1))))
    return false;
  const bool has_digit = is_ascii_digit(byte_at(rest, rest.starts_with('.') ? 1 : 0));
  return has_digit && take_number<double>(rest) &&
         is_among(rest, {"", "f", "l", "u", "ul", "ll", "ull", "uz", "z"});
}

/// Past the quotation that opens at `at`, or `nowhere`.
std::size_t end_of_quoted(std::string_view text, std::size_t at) {
  for (const char quote = text[at++]; at < text.size(); ++at) {
    if (text[at] == quote) return at + 1;
    if (text[at] == '\\') ++at;
  }
  return nowhere;
}

/// False for an escape other than the plain ones.
bool resolve_escapes(std::string_view written, std::string& text) {
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] != '\\') {
      text += written[at];
      continue;
    }
    const std::size_t known = std::string_view("ntr\\\"'").find(byte_at(written, ++at));
    if (known == nowhere) return false;
    text += "\n\t\r\\\"'"[known];
  }
  return true;
}

/// The items between the brackets of `span`. Nothing if the first bracket does not close last.
std::optional<std::vector<Span>> split_items(std::string_view text, Span span) {
  std::vector<Span> items{{span.begin + 1, span.end - 1}};
  const std::string_view inner = text.substr(0, span.end - 1);
  int depth = 0;
  for (std::size_t at = span.begin + 1; at < inner.size(); ++at) {
    if (text[at] == '"' || (text[at] == '\'' && !is_ascii_word(text[at - 1]))) {
      if ((at = end_of_quoted(inner, at)) == nowhere) return std::nullopt;
      --at;
    } else if (is_one_of(text[at], "{[(")) {
      ++depth;
    } else if (is_one_of(text[at], "}])") && --depth < 0) {
      return std::nullopt;
    } else if (text[at] == ',' && depth == 0) {
      items.back().end = at;
      items.push_back({at + 1, inner.size()});
    }
  }
  if (trimmed(text, items.back()).size() == 0) items.pop_back();
  return depth == 0 ? std::optional(items) : std::nullopt;
}

StatedValue read_stated(std::string_view text, Span span, int depth) {
  span = trimmed(text, span);
  const std::string_view written = part_of(text, span);
  StatedValue value{StatedKind::words, std::string(written), span};
  if (written == "true" || written == "false") value.kind = StatedKind::boolean;
  if (is_cpp_number(written)) value.kind = StatedKind::number;
  if (written.starts_with('"') || written.starts_with('\'')) {
    const std::size_t end = end_of_quoted(written, 0);
    std::string content;
    if (end == nowhere || !is_among(written.substr(end), {"", "s", "sv"}) ||
        !resolve_escapes(written.substr(1, end - 2), content))
      return value;
    const bool is_character = written[0] == '\'' && content.size() == 1;
    return {is_character ? StatedKind::character : StatedKind::string, content, span};
  }
  const bool is_list = written.size() >= 2 && depth < deepest_list &&
                       ((written[0] == '{' && written.back() == '}') ||
                        (written[0] == '[' && written.back() == ']'));
  if (const auto items = is_list ? split_items(text, span) : std::nullopt) {
    value.kind = StatedKind::list;
    for (const Span item : *items) value.items.push_back(read_stated(text, item, depth + 1));
  }
  return value;
}

}  // namespace

StatedValue read_stated_value(std::string_view text, Span span) {
  span = trimmed(text, span);
  if (span.size() > 1 && is_one_of(text[span.end - 1], ".;")) {
    StatedValue shorter = read_stated(text, {span.begin, span.end - 1}, 0);
    if (shorter.kind != StatedKind::words) return shorter;
  }
  return read_stated(text, span, 0);
}

}  // namespace galley
