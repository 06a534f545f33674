#pragma once

#include <filesystem>

#include "galley/model/config.hpp"

namespace galley {

/// Paths in it are from its own folder, else from the root. Throws Fatal.
Doxyfile read_doxyfile(const std::filesystem::path& root, const std::filesystem::path& file);

}  // namespace galley
