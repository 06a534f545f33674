#pragma once

#include <string>
#include <vector>

#include "galley/run/run.hpp"

namespace galley {

struct PortablePlan {
  std::vector<Configuration> configurations;
  std::vector<std::string> left_out;  ///< Why, in words: "clang++ is not installed".
};

/// The compilers, optimisation levels and floating-point settings that this machine has.
PortablePlan plan_portable_runs(const Book& book, BuildContext& context);

struct PortableRuns {
  std::vector<Results> results;    ///< The book's own, then one for each configuration.
  std::vector<std::string> notes;  ///< What was run, and what could not be.
  Diagnostics diagnostics;         ///< Those that only other configurations met, each once.
};

/// Runs the book again under each of them. `own` is what it gave with its own settings.
PortableRuns run_portably(const Book& book, BuildContext& context, const Results& own);

}  // namespace galley
