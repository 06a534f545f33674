#pragma once

#include <map>
#include <string>
#include <vector>

#include "galley/base/output_folder.hpp"
#include "galley/figure/figures.hpp"

namespace galley {

/// What `galley figures` writes: <key>/<id>.svg and .csv; a translation's go under <language>/.
struct FigureFiles {
  FileSet files;
  std::map<std::string, Provenance> provenances;  ///< Of each SVG file.
};

/// Asks each tool that drew something for its version.
FigureFiles figure_files(const Book& book, const Drawings& drawings);

/// An error for each difference between `wanted` and what is in `folder`.
Diagnostics stale_figures(const FigureFiles& wanted,
                          const std::vector<OutputFolder::Difference>& differences,
                          const fs::path& folder);

}  // namespace galley
