#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "galley/base/cache.hpp"
#include "galley/serve/watcher.hpp"

namespace galley {

/// Decides when a preview must be built again, and cancels a build that a save outdates.
///
/// Snippets may write beside their chapter, and that must not start builds without end. So during
/// a build, a save counts only if it gives new content to a source or to a file that was read.
class Saves {
 public:
  explicit Saves(fs::path root);

  /// Waits until a build is due and the saving has paused. False once `stop` says so.
  bool wait_for_build(const std::function<bool()>& stop);

  /// Watches what the build read: `files`, and all that went through the cache.
  void follow(Cache& cache, std::vector<fs::path> files);

  /// Ends the build. False if its result is already out of date.
  bool finish_build();

 private:
  void note(const fs::path& path);

  fs::path root_;
  Watcher watcher_;
  std::mutex mutex_;
  std::condition_variable saved_;
  bool due_ = true;
  bool building_ = false;
  std::set<fs::path> read_;
  std::map<fs::path, std::string> last_saved_;
  std::jthread listener_;
};

}  // namespace galley
