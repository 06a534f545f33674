#pragma once

#include <string>

#include "galley/base/files.hpp"

namespace galley {

/// A ZIP archive with the files in `folder`. It holds no time, so the same files give the same
/// bytes.
std::string zip_archive(const std::string& folder, const FileSet& files, const fs::path& scratch);

}  // namespace galley
