#pragma once

#include <chrono>
#include <string_view>

#include "galley/cli/options.hpp"
#include "galley/report/command_report.hpp"

namespace galley {

/// Shows what is being worked on, on one line that is rewritten, if standard error is a terminal.
/// Empty text clears the line. Safe to call from any thread.
void show_progress(std::string_view text);

/// Prints the report of work that began at `start`, as the options ask. Throws Fatal if standard
/// output cannot take it.
void print_report(const Report& report, const Options& options,
                  std::chrono::steady_clock::time_point start);

}  // namespace galley
