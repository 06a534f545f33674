#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/source_text.hpp"

// Small steps that scanners of text share.

namespace galley {

inline constexpr std::size_t nowhere = std::string_view::npos;
inline constexpr std::string_view no_break_space = "\xC2\xA0";

constexpr bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_word(char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_'; }
/// In gnuplot and Graphviz, a word may hold any character beyond ASCII.
constexpr bool is_word_or_non_ascii(char c) { return is_ascii_word(c) || (c & 0x80) != 0; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != nowhere; }
constexpr bool is_escapable(char c) {
  return c > ' ' && c < 127 && !is_ascii_letter(c) && !is_ascii_digit(c);
}

/// The byte at `offset`, or NUL outside the text.
constexpr char byte_at(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}
constexpr bool has_at(std::string_view text, std::size_t offset, std::string_view part) {
  return offset <= text.size() && text.substr(offset).starts_with(part);
}
constexpr std::string_view part_of(std::string_view text, Span span) {
  return text.substr(span.begin, span.end - span.begin);
}

/// How often the byte at `offset` stands in a row from there.
std::size_t run_length(std::string_view text, std::size_t offset);
/// The first offset from `offset` that holds no white space of any kind.
std::size_t skip_spaces(std::string_view text, std::size_t offset);
/// The first offset from `offset` that holds no ASCII digit.
std::size_t skip_digits(std::string_view text, std::size_t offset);
/// The TeX command, or else the character, that starts at `offset`.
std::string_view tex_command_or_character(std::string_view tex, std::size_t offset);
/// `span` of `text` without white space of any kind at its ends.
Span trimmed(std::string_view text, Span span);
/// The lines of `span`, without their ends. After a last line end comes an empty one.
std::vector<Span> spans_of_lines(std::string_view text, Span span);
/// Takes off these lines of `text` the indentation that all but the blank ones have.
void remove_shared_indentation(std::string_view text, std::span<Span> lines);
/// Whether a part of `span` stands on this line of `text`, counted from 1.
bool is_on_line(std::string_view text, Span span, int line);
/// Where a line of `text`, counted from 1, stands without the white space at its ends. Nothing if
/// it is blank, or there is no such line.
std::optional<Span> origin_of_line(const Excerpt& text, int line);
/// The place in `source` of a line and byte column of `code`, which is not blank. Both count from
/// 1; column 0 is the whole line, and a line past the end is the last.
Location locate_in_code(const SourceText& source, const Excerpt& code, int line, int column);
/// Where the `{#id}` that ends `text` starts, or `nowhere`.
std::size_t find_trailing_id(std::string_view text);

/// Overwrites a part of the text with spaces, and keeps its line ends.
void blank_out(std::string& text, Span span);

Excerpt excerpt_of(const SourceText& source, Span span);
Excerpt trimmed(const Excerpt& excerpt);
/// Turns each no-break space outside quotes into a plain one.
Excerpt with_plain_spaces(const Excerpt& code);
/// Turns each `escape` before `mark` into nothing.
Excerpt unescaped(const Excerpt& text, char mark, char escape = '\\');

}  // namespace galley
