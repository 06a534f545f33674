#pragma once

#include <string>
#include <string_view>
#include <vector>

// How things are spelt in GitHub's Markdown.
namespace galley::markdown {

/// A letter or digit, as opposed to the spaces and punctuation at which marks open and close.
bool is_word(char32_t character);

/// Text that reads back as itself within a line.
std::string escape(std::string_view text);
inline std::string italic(std::string_view text) { return "*" + escape(text) + "*"; }
/// Keeps each line of a paragraph from being read as a heading, list, quote or rule.
std::string guard_line_starts(std::string_view paragraph);

std::string code_span(std::string_view code);
std::string fenced(std::string_view code, std::string_view language);
/// What numbers a formula, after its TeX. Empty for no number.
std::string formula_tag(std::string_view number);
/// Between lines of `$$`, with its number if it has one.
std::string display_formula(std::string_view tex, std::string_view number);
/// "(address)" or "(address "title")".
std::string destination(std::string_view address, std::string_view title = {});
std::string anchor(std::string_view id);

/// Puts `first` before the first line and `rest` before the others.
std::string indent(std::string_view text, std::string_view first, std::string_view rest);

/// `rules` has the "---" or "--:" of each column; the first row is the heading.
std::string table(const std::vector<std::vector<std::string>>& rows,
                  const std::vector<std::string>& rules);

}  // namespace galley::markdown
