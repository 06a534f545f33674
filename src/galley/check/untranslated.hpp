#pragma once

#include <vector>

#include "galley/model/book.hpp"
#include "galley/model/shown_words.hpp"

namespace galley {

/// A warning for each figure or lab of a translation that still shows the original's words.
/// Symbols such as "x" and "RK4" need no translation.
Diagnostics check_untranslated(const Book& book, const std::vector<ShownWords>& exhibits);

}  // namespace galley
