#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "galley/render/edition.hpp"
#include "galley/render/html/addresses.hpp"

namespace galley {

struct OfferedFile {
  std::string path;  ///< From the site's root.
  std::size_t bytes = 0;
};

/// Adds a chapter's tables as CSV, its values as JSON and the files of book::output. All editions
/// share them.
std::vector<OfferedFile> add_downloads(FileSet& files, const Chapter& chapter,
                                       const ChapterResults& results);

/// Adds the data of each chart on a page.
void add_figure_data(FileSet& files, const Edition& edition, std::size_t chapter);

std::string downloads_html(const std::vector<OfferedFile>& downloads, const InterfaceWords& words,
                           const Addresses& addresses);

}  // namespace galley
