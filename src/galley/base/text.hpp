#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace galley {

/// A character and the number of bytes that it takes. A bad byte reads as U+FFFD of size 1.
struct CodePoint {
  char32_t value = 0;
  std::size_t size = 0;
};

/// The character that starts at `offset`, or {0, 0} at the end of the text.
CodePoint code_point_at(std::string_view text, std::size_t offset);
/// The character that ends at `offset`, or {0, 0} at the start of the text.
CodePoint code_point_before(std::string_view text, std::size_t offset);
std::u32string to_utf32(std::string_view text);
std::string to_utf8(char32_t character);
/// The offset of the first byte that is not valid UTF-8.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);
/// Replaces each invalid byte with U+FFFD.
std::string repair_utf8(std::string_view text);

bool is_letter(char32_t character);
/// Includes no-break, thin and ideographic spaces.
bool is_space(char32_t character);
/// Han, kana and their punctuation: scripts written without spaces.
bool is_cjk(char32_t character);
constexpr bool is_digit(char32_t character) { return character >= '0' && character <= '9'; }

/// Terminal columns: a Han character takes two.
int display_width(std::string_view text);
std::size_t count_characters(std::string_view text);

std::string_view trim(std::string_view text);
std::string_view trim_right(std::string_view text);
std::string ascii_lower(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
/// Lines without their ends. A final line end starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// Safe as text and inside a quoted attribute, in HTML and in SVG.
std::string escape_html(std::string_view text);
/// A JSON string, quotes included, that is also safe inside a script element.
std::string quote_json(std::string_view text);
/// Percent-encodes a file's path for use in a link.
std::string encode_url_path(std::string_view path);
std::string decode_url(std::string_view url);
/// The id that GitHub gives a heading.
std::string heading_slug(std::string_view title);
/// "zh" for "zh-Hans" or "zh_CN".
std::string primary_language(std::string_view language);

/// "a, b and 3 more".
std::string list_some(std::span<const std::string> items, std::size_t most);
/// "1 claim", "2 claims".
std::string count_of(std::size_t count, std::string_view noun);
/// Orders "2-a" before "10-a".
bool natural_less(std::string_view left, std::string_view right);
/// The candidate that `word` most likely misspells, if any is close.
std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates);
/// The note "did you mean `name`?".
std::string did_you_mean(std::string_view name);
/// A note that names the candidate nearest to `word`, else one that lists them after `lead`.
std::vector<std::string> suggestion(std::string_view word,
                                    const std::vector<std::string>& candidates,
                                    std::string_view lead = {});

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

template <class Item, class Range = std::initializer_list<std::string_view>>
bool is_among(const Item& item, const Range& items) {
  return std::find(std::begin(items), std::end(items), item) != std::end(items);
}

}  // namespace galley
