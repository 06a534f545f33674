#include "galley/check/untranslated.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "galley/base/text.hpp"

namespace galley {
namespace {

/// Two letters are most often a symbol or unit ("dt", "Hz"), as is a name with a digit or a later
/// capital ("RK4", "kWh").
bool is_ordinary_word(std::string_view name) {
  constexpr std::array<std::string_view, 11> symbols{"cos", "deg", "exp", "log", "max", "min",
                                                     "mol", "rad", "rpm", "sin", "tan"};
  for (std::size_t at = 0; at < name.size(); at += code_point_at(name, at).size) {
    const char32_t character = code_point_at(name, at).value;
    if (is_cjk(character)) return true;
    const bool capital = utf8proc_category(static_cast<int>(character)) == UTF8PROC_CATEGORY_LU;
    if (is_digit(character) || (at > 0 && capital)) return false;
  }
  return count_characters(name) > 2 && std::ranges::find(symbols, name) == symbols.end();
}

bool has_ordinary_word(std::string_view text) {
  std::size_t begin = 0;
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint next = code_point_at(text, at);
    if (!is_letter(next.value) && !is_digit(next.value)) {
      if (is_ordinary_word(text.substr(begin, at - begin))) return true;
      begin = at + next.size;
    }
    at += next.size;
  }
  return is_ordinary_word(text.substr(begin));
}

}  // namespace

Diagnostics report_untranslated(const Book& book, std::string_view language,
                                const std::set<std::string>& in_original,
                                const std::set<std::string>& in_translation,
                                const Location& where) {
  constexpr std::size_t most_named = 12;
  const auto strings = book.strings.find(language);
  std::vector<std::string> names;
  std::size_t count = 0;
  for (const std::string& text : in_translation) {
    const bool has_entry = strings != book.strings.end() && strings->second.contains(text);
    if (has_entry || !in_original.contains(text) || !has_ordinary_word(text)) continue;
    if (++count <= most_named) names.push_back("`" + text + "`");
  }
  if (count == 0) return {};
  const std::string more =
      count > most_named ? fmt::format(" and {} more", count - most_named) : "";
  return {warning_at(
      where, "untranslated-text",
      fmt::format("the {} edition shows {}{} in the original", language, join(names, ", "), more),
      {fmt::format("add each to chapters/strings.{}.toml; to keep one, translate it as itself",
                   language)})};
}

void keep_those_drawn(std::set<std::string>& texts, std::string_view svg) {
  std::string said;
  for (const std::string_view piece : split(svg, '<')) {
    if (piece.starts_with("style") || piece.starts_with("title")) continue;
    said += piece.substr(piece.find('>') + 1);
  }
  std::erase_if(texts, [&](const std::string& text) {
    return said.find(escape_html(text)) == std::string::npos;
  });
}

}  // namespace galley
