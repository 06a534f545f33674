#pragma once

#include <filesystem>

#include "galley/source/contents.hpp"

namespace galley {

/// Adds a Markdown or C++ file to `example_files`, or all such files below a folder: less hidden
/// ones, those that git ignores, and other books. `path` is absolute. Throws Fatal.
void add_example_files(const std::filesystem::path& path, Contents& contents);

/// Adds those that `[examples] files` names. Throws Fatal if an entry names none.
void add_listed_example_files(Contents& contents);

}  // namespace galley
