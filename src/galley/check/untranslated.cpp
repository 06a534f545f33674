#include "galley/check/untranslated.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include "galley/base/text.hpp"

namespace galley {
namespace {

/// Two letters are most often a symbol or unit ("dt", "Hz"), as is a name with a digit or a later
/// capital ("RK4", "kWh").
bool is_ordinary_word(std::string_view name) {
  for (std::size_t at = 0; at < name.size(); at += code_point_at(name, at).size) {
    const char32_t character = code_point_at(name, at).value;
    if (is_cjk(character)) return true;
    const bool capital = utf8proc_category(static_cast<int>(character)) == UTF8PROC_CATEGORY_LU;
    if (is_digit(character) || (at > 0 && capital)) return false;
  }
  return count_characters(name) > 2 && !is_among(name, {"cos", "deg", "exp", "log", "max", "min",
                                                        "mol", "rad", "rpm", "sin", "tan"});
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

Diagnostics check_untranslated(const Book& book, const std::vector<ShownWords>& exhibits) {
  constexpr std::size_t most_named = 12;
  Diagnostics warnings;
  for (const auto& [location, language, in_original, in_translation] : exhibits) {
    std::vector<std::string> names;
    for (const std::string& text : in_translation) {
      const bool has_entry = book.strings_in(language).contains(text);
      if (!has_entry && in_original.contains(text) && has_ordinary_word(text))
        names.push_back("`" + text + "`");
    }
    if (names.empty()) continue;
    warnings.push_back(warning_at(
        location, "untranslated-text",
        fmt::format("the {} edition shows {} in the original", language,
                    list_some(names, most_named)),
        {fmt::format("add each to chapters/strings.{}.toml; to keep one, translate it as itself",
                     language)}));
  }
  return warnings;
}

}  // namespace galley
