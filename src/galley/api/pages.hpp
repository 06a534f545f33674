#pragma once

#include <vector>

#include "galley/api/doxygen.hpp"

namespace galley::api {

/// The files that give Doxygen's pages the site's look, with the lines to add to the "Doxyfile".

FileSet page_settings(const Config& config);

/// What Doxygen wrote to `folder`, with a front page that is of some use.
FileSet read_pages(const fs::path& folder, const Sources& sources,
                   const std::vector<Symbol>& symbols);

}  // namespace galley::api
