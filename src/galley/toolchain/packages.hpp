#pragma once

#include <string>
#include <vector>

#include "galley/toolchain/builder.hpp"

namespace galley {

struct PackageFlags {
  std::vector<std::string> compile;
  std::vector<std::string> link;
};

/// Asks pkg-config, unless the cache knows its answer. Throws Fatal for an unknown package.
PackageFlags package_flags(const std::vector<std::string>& packages, Builder& builder);

}  // namespace galley
