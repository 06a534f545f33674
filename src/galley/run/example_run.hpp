#pragma once

#include <vector>

#include "galley/run/example_unit.hpp"

namespace galley {

/// One chapter's share of the work.
struct ExampleJob {
  ChapterContext chapter;
  std::vector<DeferredCase> cases;
  std::vector<CaseResult>& results;  ///< Holds those of its other cases, and gets the rest.
};

/// Builds, runs and judges the cases that need more than to be compiled as they are written: those
/// that borrow, define, elide or state results.
void run_examples(const std::vector<ExampleJob>& jobs, int threads);

}  // namespace galley
