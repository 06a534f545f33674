#pragma once

#include "galley/cli/options.hpp"
#include "galley/report/report.hpp"

namespace galley {

// Each throws Fatal if it cannot run, and Cancelled if it is interrupted.

Report run_build(const Options& options);
/// Also serves `record`, which differs only in how the snippets are run.
Report run_check(const Options& options);
Report run_figures(const Options& options);
Report run_list(const Options& options);
Report run_init(const Options& options);
Report run_clean(const Options& options);
/// Prints a report for each build, and ends only by throwing.
Report run_serve(const Options& options);

}  // namespace galley
