#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "galley/model/config.hpp"
#include "galley/run/execution.hpp"
#include "galley/toolchain/toolchain.hpp"

namespace galley {

/// What a recording depends on, in terms that are the same on any machine and with any compiler: by
/// kind and name, a digest or "absent". The kinds are the tags of their lines in the recording.
///
///   input    a file, from the book's root
///   header   the first file of this name in the book's include folders, wherever those are
///   path     a file, link or folder that the case looked at
///   listing  the names in a folder
///   written  a file as the case left it; it need not be there
///   setting  a key of [cpp]
using RecordedInputs = std::map<std::pair<std::string, std::string>, std::string>;

/// Finds the inputs of a book's recordings, and the states that they are in now.
class RecordedInputFinder {
 public:
  RecordedInputFinder(const Config& config, Cache& cache);

  /// Starts no tool.
  std::string state_of(const std::string& kind, const std::string& name);
  /// The inputs of a case that has just been built and run. The system's files are left out. A
  /// library is built anew on each machine, so it counts by its sources, or else goes in
  /// `untracked`.
  RecordedInputs find(Toolchain& toolchain, const Snapshot& build, const Execution& execution,
                      std::set<std::string>& untracked);

 private:
  [[nodiscard]] std::string from_root(const fs::path& path) const;
  [[nodiscard]] std::string find_header(const std::string& name) const;
  [[nodiscard]] bool is_own(const std::string& path) const;
  void add_built_from(const std::string& file, RecordedInputs& inputs);

  const Config& config_;
  Cache& cache_;
  std::vector<std::string> include_folders_;
  std::vector<std::string> own_places_;   ///< The files and folders that the settings name.
  std::vector<std::string> sources_;      ///< From the root; also those of known libraries.
  std::vector<CompileJob> library_jobs_;  ///< One for each source of a known library.
  std::set<fs::path> known_libraries_;    ///< Real paths.
};

}  // namespace galley
