#pragma once

#include "galley/cli/options.hpp"
#include "galley/report/command_report.hpp"

namespace galley {

/// Prints a report for each build, and ends only by throwing.
Report run_serve(const Options& options);

}  // namespace galley
