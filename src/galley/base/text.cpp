#include "galley/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <utility>

#include "galley/base/scanning.hpp"

namespace galley {
namespace {

constexpr CodePoint bad_byte{0xFFFD, 1};

bool is_bad(CodePoint point) { return point.value == bad_byte.value && point.size == 1; }

utf8proc_category_t category(char32_t character) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(character));
}

char32_t lower_case_of(char32_t character) {
  return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character)));
}

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(const std::u32string& from, const std::u32string& to) {
  std::vector<std::size_t> older(to.size() + 1);
  std::vector<std::size_t> last(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(last.begin(), last.end(), std::size_t{0});
  for (std::size_t i = 1; i <= from.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(last);
    last.swap(row);
  }
  return last.back();
}

/// Takes the digits at the front of `text`, and returns them without leading zeros.
std::string_view take_digits(std::string_view& text) {
  std::string_view digits = text.substr(0, skip_digits(text, 0));
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of('0')));
  return digits;
}

}  // namespace

CodePoint code_point_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return {};
  const auto first = static_cast<unsigned char>(text[offset]);
  if (first < 0x80) return {first, 1};
  utf8proc_int32_t value = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[offset]),
                                     static_cast<utf8proc_ssize_t>(text.size() - offset), &value);
  if (size < 0) return bad_byte;
  return {static_cast<char32_t>(value), static_cast<std::size_t>(size)};
}

CodePoint code_point_before(std::string_view text, std::size_t offset) {
  offset = std::min(offset, text.size());
  if (offset == 0) return {};
  for (std::size_t size = 1; size <= std::min<std::size_t>(4, offset); ++size) {
    if (continues_character(text[offset - size])) continue;
    const CodePoint point = code_point_at(text, offset - size);
    return point.size == size ? point : bad_byte;
  }
  return bad_byte;
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (std::size_t at = 0; at < text.size(); at += characters.back().size()) {
    characters.push_back(text.substr(at, code_point_at(text, at).size));
  }
  return characters;
}

std::u32string to_utf32(std::string_view text) {
  std::u32string characters;
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint point = code_point_at(text, at);
    characters += point.value;
    at += point.size;
  }
  return characters;
}

std::string to_utf8(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto value = static_cast<utf8proc_int32_t>(character);
  const auto size =
      utf8proc_encode_char(utf8proc_codepoint_valid(value) ? value : 0xFFFD, bytes.data());
  return {reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(size)};
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint point = (text[at] & 0x80) == 0 ? CodePoint{0, 1} : code_point_at(text, at);
    if (is_bad(point)) return at;
    at += point.size;
  }
  return std::nullopt;
}

std::string repair_utf8(std::string_view text) {
  std::string repaired;
  while (const auto bad = find_invalid_utf8(text)) {
    repaired.append(text.substr(0, *bad)).append("\uFFFD");
    text.remove_prefix(*bad + 1);
  }
  return repaired.append(text);
}

bool is_letter(char32_t character) {
  const auto kind = category(character);
  return kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO;
}

bool is_space(char32_t character) {
  if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
  return category(character) == UTF8PROC_CATEGORY_ZS;
}

bool is_cjk(char32_t character) {
  const auto within = [character](char32_t low, char32_t high) {
    return low <= character && character <= high;
  };
  return within(0x2E80, 0x312F) || within(0x3190, 0x9FFF) || within(0xF900, 0xFAFF) ||
         within(0xFE30, 0xFE4F) || within(0xFF00, 0xFFEF) || within(0x20000, 0x3FFFF);
}

int display_width(std::string_view text) {
  int width = 0;
  for (const char32_t character : to_utf32(text)) {
    width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
  }
  return width;
}

std::size_t count_characters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return contains(text, part); });
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<char> parse_hex_byte(std::string_view digits) {
  unsigned char byte = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
  return end - digits.data() == 2 ? std::optional(static_cast<char>(byte)) : std::nullopt;
}

std::string_view trim_right(std::string_view text) {
  for (CodePoint last; is_space((last = code_point_before(text, text.size())).value);) {
    text.remove_suffix(last.size);
  }
  return text;
}

std::string_view trim(std::string_view text) {
  return trim_right(text.substr(skip_spaces(text, 0)));
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) {
    if (byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
  }
  return lower;
}

std::string unicode_lower(std::string_view text) {
  std::string lower;
  for (const char32_t character : to_utf32(text)) lower += to_utf8(lower_case_of(character));
  return lower;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  auto lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::vector<std::string_view> lines_with_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size())) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  }
  return lines;
}

Texts option_values(const Texts& arguments, std::string_view option) {
  Texts values;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == option && i + 1 < arguments.size()) {
      values.push_back(arguments[++i]);
    } else if (arguments[i].starts_with(option)) {
      values.push_back(arguments[i].substr(option.size()));
    }
  }
  return values;
}

void append_single_spaced(std::string& to, std::string_view text) {
  std::size_t size = to.size();
  to.resize(size + text.size());
  char* const bytes = to.data();
  for (const char byte : text) {
    const bool blank = byte == ' ' || byte == '\n' || byte == '\t';
    if (!blank || (size > 0 && bytes[size - 1] != ' ')) bytes[size++] = blank ? ' ' : byte;
  }
  to.resize(size);
}

std::string collapse_spaces(std::string_view text) {
  std::string spaced;
  append_single_spaced(spaced, text);
  return std::string(trim(spaced));
}

Texts split_shell_words(std::string_view text) {
  Texts words;
  bool is_in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool was_in_word = std::exchange(is_in_word, quote != 0 || !contains(" \t\n", text[i]));
    if (!is_in_word) continue;
    if (!was_in_word) words.emplace_back();
    const bool escapes = text[i] == '\\' && i + 1 < text.size() &&
                         (quote == 0 || (quote == '"' && contains("\"\\$`", text[i + 1])));
    if (escapes) {
      words.back() += text[++i];
    } else if (quote == 0 ? contains("\"'", text[i]) : text[i] == quote) {
      quote = quote == 0 ? text[i] : '\0';
    } else {
      words.back() += text[i];
    }
  }
  return words;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string with_control_pictures(std::string_view text, std::string_view kept) {
  std::string shown;
  std::size_t done = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (static_cast<unsigned char>(byte) >= ' ' || byte == '\t' || contains(kept, byte)) continue;
    shown.append(text, done, at - done).append(to_utf8(U'␀' + static_cast<char32_t>(byte)));
    done = at + 1;
  }
  return shown.append(text, done);
}

std::string escape_html(std::string_view text) {
  // XML has no spelling for the other control characters.
  std::string escaped = with_control_pictures(text, "\n\r");
  for (const auto& [mark, entity] :
       {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}}) {
    if (contains(escaped, *mark)) escaped = replace_all(escaped, mark, entity);
  }
  return escaped;
}

std::string quote_json(std::string_view text) {
  const std::string valid = repair_utf8(text);
  std::string quoted = "\"";
  std::size_t done = 0;
  for (std::size_t at = 0; at < valid.size(); ++at) {
    const char byte = valid[at];
    if (static_cast<unsigned char>(byte) >= ' ' && byte != '"' && byte != '\\' && byte != '<')
      continue;
    quoted.append(valid, done, at - done);
    done = at + 1;
    if (byte == '"' || byte == '\\') {
      quoted += {'\\', byte};
    } else if (byte == '\n') {
      quoted += "\\n";
    } else {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(byte));
    }
  }
  quoted.append(valid, done) += '"';
  return quoted;
}

std::string encode_url_path(std::string_view path) {
  std::string encoded;
  for (const char byte : path) {
    const auto value = static_cast<unsigned char>(byte);
    const bool plain = is_ascii_word(byte) || contains("/-.~", byte);
    encoded += plain ? std::string(1, byte) : fmt::format("%{:02X}", value);
  }
  return encoded;
}

std::string decode_url(std::string_view url) {
  std::string decoded;
  for (std::size_t at = 0; at < url.size(); ++at) {
    const auto byte = url[at] == '%' ? parse_hex_byte(url.substr(at + 1, 2)) : std::nullopt;
    decoded += byte.value_or(url[at]);
    if (byte) at += 2;
  }
  return decoded;
}

std::string heading_slug(std::string_view title) {
  std::string slug;
  for (const char32_t character : to_utf32(title)) {
    const auto kind = category(character);
    if (kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_NL) {
      slug += to_utf8(lower_case_of(character));
    } else if (character == '-' || character == '_' || is_space(character)) {
      slug += character == '_' ? '_' : '-';
    }
  }
  return slug;
}

std::string primary_language(std::string_view language) {
  return ascii_lower(language.substr(0, language.find_first_of("-_")));
}

std::string list_some(std::span<const std::string> items, std::size_t most) {
  if (items.size() <= most) return join(items, ", ");
  return fmt::format("{} and {} more", join(items.first(most), ", "), items.size() - most);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool natural_less(std::string_view left, std::string_view right) {
  const bool tie_break = left < right;
  while (!left.empty() && !right.empty()) {
    const auto left_byte = static_cast<unsigned char>(left.front());
    const auto right_byte = static_cast<unsigned char>(right.front());
    if (is_digit(left_byte) && is_digit(right_byte)) {
      const std::string_view a = take_digits(left);
      const std::string_view b = take_digits(right);
      if (a != b) return a.size() != b.size() ? a.size() < b.size() : a < b;
    } else if (left_byte != right_byte) {
      return left_byte < right_byte;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.empty() && right.empty() ? tie_break : left.empty();
}

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_word = 200;
  const std::u32string wanted = to_utf32(ascii_lower(word));
  if (wanted.size() > longest_word) return std::nullopt;
  std::optional<std::string> best;
  std::size_t best_distance = std::max<std::size_t>(1, (wanted.size() + 1) / 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::u32string offered = to_utf32(ascii_lower(candidate));
    const std::size_t distance = edit_distance(wanted, offered);
    if (distance < best_distance && distance < std::max(wanted.size(), offered.size())) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view name) { return fmt::format("did you mean `{}`?", name); }

std::vector<std::string> suggestion(std::string_view word,
                                    const std::vector<std::string>& candidates,
                                    std::string_view lead) {
  if (const auto meant = nearest(word, candidates)) return {did_you_mean(*meant)};
  if (lead.empty() || candidates.empty()) return {};
  return {fmt::format("{} {}", lead, join(candidates, ", "))};
}

}  // namespace galley
