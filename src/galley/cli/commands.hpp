#pragma once

#include "galley/cli/options.hpp"
#include "galley/report/command_report.hpp"

namespace galley {

// Each throws Fatal if it cannot run, and Cancelled if it is interrupted.

Report run_build(const Options& options);
Report run_check(const Options& options);
Report run_figures(const Options& options);
Report run_record(const Options& options);
Report run_list(const Options& options);
Report run_init(const Options& options);
Report run_clean(const Options& options);

}  // namespace galley
