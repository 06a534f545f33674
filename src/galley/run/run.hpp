#pragma once

#include <string>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/model/book.hpp"
#include "galley/model/results.hpp"
#include "galley/toolchain/configuration.hpp"

namespace galley {

/// Compiles and runs the snippets of every chapter that runs.
Results run_book(const Book& book, BuildContext& context, const Configuration& configuration = {});

/// Like run_book, but also runs the `recorded` snippets, alone, and stores what they gave.
Results record_book(const Book& book, BuildContext& context);

struct PortablePlan {
  std::vector<Configuration> configurations;
  std::vector<std::string> left_out;  ///< Why, in words: "clang++ is not installed".
};

/// The compilers, optimisation levels and floating-point settings that this machine has.
PortablePlan plan_portable_runs(const Book& book, BuildContext& context);

}  // namespace galley
