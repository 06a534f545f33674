#pragma once

#include "galley/cli/options.hpp"
#include "galley/report/report.hpp"

namespace galley {

/// Writes the fixes that checking offers, and checks again. Throws as the other commands do.
Report run_fix(const Options& options);

}  // namespace galley
