#pragma once

#include <filesystem>

#include "galley/model/config.hpp"

namespace galley {

/// Adds what a compile_commands.json, or the one in a folder, says: the include paths of all its
/// C++ sources, and the definitions and standard of those nearest to `subject`. The targets of one
/// build often disagree on these. Throws Fatal.
void read_compile_database(const std::filesystem::path& database,
                           const std::filesystem::path& subject, Config& config);

}  // namespace galley
