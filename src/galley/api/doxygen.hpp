#pragma once

#include <map>
#include <string>
#include <vector>

#include "galley/api/symbols.hpp"
#include "galley/base/build_context.hpp"
#include "galley/base/files.hpp"
#include "galley/base/source_text.hpp"
#include "galley/model/config.hpp"

namespace galley::api {

/// The path that Doxygen and the reader see: from the book's root, without any leading "../".
std::string shown_path(const fs::path& file, const fs::path& root);

/// By shown path.
using Sources = std::map<std::string, SourceText, std::less<>>;

/// The C and C++ files that [api] names. Throws Fatal for an entry that has none.
Sources read_sources(const Config& config, Cache& cache, Diagnostics& diagnostics);

struct Warning {
  std::string file;  ///< As in Sources, or empty.
  int line = 0;
  std::string message;
};

struct Documentation {
  std::vector<Symbol> symbols;
  std::vector<Warning> warnings;
  FileSet pages;
};

/// Runs Doxygen on a copy of the sources, so that it reads nothing that the cache does not know
/// of, and learns no path of this machine.
Documentation run_doxygen(const Sources& sources, const Config& config, BuildContext& context,
                          bool with_pages);

}  // namespace galley::api
