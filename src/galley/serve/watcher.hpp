#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <vector>

#include "galley/base/descriptor.hpp"
#include "galley/base/files.hpp"

namespace galley {

/// Tells which files were saved. It watches folders, since many editors save by renaming a new
/// file over the old one.
class Watcher {
 public:
  Watcher();

  /// Watches a folder and those below it, but for hidden ones and build output.
  void watch_tree(const fs::path& root);
  /// Watches the folders of these files, or of their targets, or the nearest that exist.
  void watch_files(const std::vector<fs::path>& files);

  /// The paths that were written, made, renamed or removed. Empty
  /// if there was none in that time. May run while another thread adds watches.
  std::vector<fs::path> wait(std::chrono::milliseconds patience);

 private:
  bool watch_folder(const fs::path& folder);

  Descriptor events_;
  std::mutex mutex_;
  std::map<int, fs::path> folders_;
};

}  // namespace galley
