#pragma once

#include <vector>

#include "galley/run/example_unit.hpp"

namespace galley {

/// Builds each unit's task, in as few compilations as it can. Among other people's examples many
/// are broken, so each keeps its own errors from a shared compilation, and only the rest are
/// compiled again.
void build_in_batches(const std::vector<ExampleUnit*>& units, int jobs);

}  // namespace galley
