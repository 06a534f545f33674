#pragma once

#include "galley/cli/options.hpp"
#include "galley/report/command_report.hpp"

namespace galley {

/// Rewrites stale numbers and pinned output, and checks the book again.
Report run_fix(const Options& options);

}  // namespace galley
