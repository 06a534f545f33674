#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "galley/base/cache.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"
#include "galley/lab/lab_report.hpp"
#include "galley/lab/programs.hpp"

namespace galley::lab {

/// A lab as two programs, and the limits within which they run.
struct Trial {
  Programs programs;
  fs::path folder;
  double seconds = 0;
  std::size_t memory_bytes = 0;
  Location where;
};

// A trial ends at the lab's first fault, which is thrown as a Diagnostic.

/// The native run at the defaults, in the language of `strings`.
LabReport run_still(const Trial& trial, const Strings& strings, Cache& cache);

/// By control, the reasons that `book::no_effect` gave, untranslated.
using IdleReasons = std::map<std::string, std::set<std::string>>;

struct TrialResult {
  std::string packed;  ///< The module for the page: the very text that was run.
  IdleReasons reasons;
};

/// Runs both programs at each of `settings`, which start with the defaults. They must agree, and a
/// control that is said to have no effect must have none.
TrialResult compare_runs(const Trial& trial, const std::vector<LabSettings>& settings,
                         const fs::path& node, Cache& cache);

}  // namespace galley::lab
