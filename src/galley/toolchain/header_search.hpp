#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "galley/inputs/input_cache.hpp"

namespace galley {

/// The files that a compiler's -MD rule names.
std::vector<std::string> parse_compiler_depfile(std::string_view rule);
/// The files that a linker's --dependency-file names. Linkers differ in what they escape.
std::vector<std::string> parse_linker_depfile(std::string_view rules);

/// One run of the preprocessor.
struct HeaderSearch {
  std::vector<std::string> folders;  ///< Where it looks, in order.
  std::vector<std::string> read;     ///< The files that it read.
  std::string_view generated;        ///< The source, if that is not among them.
};

struct HeaderInputs {
  /// The files read, and every place where a new file would change what is read: ahead of one of
  /// them in the search, or where `__has_include` looked.
  Inputs inputs;
  /// The code may have the assembler read a file, which no -MD rule names.
  bool includes_by_assembler = false;
};

HeaderInputs header_inputs(const fs::path& root, const HeaderSearch& search);

}  // namespace galley
