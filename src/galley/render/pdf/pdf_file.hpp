#pragma once

#include <map>
#include <string>
#include <string_view>

#include "galley/base/cache.hpp"

namespace galley {

using PageNumbers = std::map<std::string, int>;

/// The page, from 1, of each element that a link in the document points at, by its id. Empty if
/// qpdf cannot read the file. Throws Fatal if qpdf is missing.
PageNumbers destination_pages(std::string_view pdf, Cache& cache);

/// Blanks the dates of creation and change. No offset in the file moves.
std::string without_dates(std::string pdf);

}  // namespace galley
