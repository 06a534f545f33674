#pragma once

#include <set>
#include <string>
#include <string_view>

#include "galley/model/book.hpp"

namespace galley {

/// One warning that names what a figure or lab shows in the original's words, or none.
/// `in_original` and `in_translation` are the texts that each edition looked up in the book's
/// strings; one that only the translation has is the translator's own. Symbols such as "x" and
/// "RK4" need no entry.
Diagnostics report_untranslated(const Book& book, std::string_view language,
                                const std::set<std::string>& in_original,
                                const std::set<std::string>& in_translation, const Location& where);

/// Drops the texts that no element of a picture says.
void keep_those_drawn(std::set<std::string>& texts, std::string_view svg);

}  // namespace galley
