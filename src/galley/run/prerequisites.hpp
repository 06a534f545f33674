#pragma once

#include <vector>

#include "galley/run/collect.hpp"

namespace galley {

/// For each snippet: what it continues, borrows from and reads as input, and the `defs`, written
/// files and prelude that it uses. `defs` go by their names, and count wherever there is doubt.
std::vector<Prerequisites> prerequisites_of(const CaseResults& chapter);

}  // namespace galley
