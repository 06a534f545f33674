#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "galley/base/cache.hpp"

namespace galley {

/// What a stage needs in order to use outside tools.
struct BuildContext {
  Cache& cache;
  int jobs = 1;
  /// Told what is being worked on, such as "compiling 02-bounce", from any thread.
  std::function<void(std::string_view)> progress = [](std::string_view) {};
};

/// Calls `work` for each index below `count`, on up to `jobs` threads, and rethrows the exception
/// of the lowest index.
void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace galley
