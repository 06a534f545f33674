#pragma once

#include <string>
#include <vector>

#include "galley/base/files.hpp"
#include "galley/render/html/chapter_html.hpp"

namespace galley {

/// The style sheets of a document, by path from the site's root, in the order of loading. `layout`
/// is "site" or "print".
std::vector<std::string> style_sheets(const Book& book, StyleNeeds needs,
                                      const std::string& layout);

/// Adds those style sheets, and the files that they name.
void add_style_files(FileSet& files, const CheckedBook& checked, StyleNeeds needs,
                     const std::string& layout);

}  // namespace galley
