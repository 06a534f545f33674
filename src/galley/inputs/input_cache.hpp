#pragma once

#include <compare>
#include <ctime>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/cache.hpp"

namespace galley {

/// Something that a step turned out to depend on. A relative path is from the book's root, so that
/// a copy of the book finds its own files.
struct Input {
  enum class Kind : char {
    file = 'f',      ///< Its content, or that there is none.
    path = 's',      ///< Like `file`, with its mode, and where it leads if it is a link or folder.
    written = 'w',   ///< Its content as the step left it.
    listing = 'l',   ///< The names and types in a folder.
    glob = 'g',      ///< The names that match.
    program = 'p',   ///< Too large to read on every build.
    variable = 'v',  ///< Of the environment.
  };

  Kind kind = Kind::file;
  std::string name;

  auto operator<=>(const Input&) const = default;
};

using Inputs = std::set<Input>;

/// Stands for the state that some inputs were in: the digests of lists kept in the cache.
struct Snapshot {
  std::set<std::string> lists;
  /// False if an input could not be pinned down. Nothing made from it is then kept.
  bool reliable = true;

  void add(const Snapshot& other);
  [[nodiscard]] std::vector<std::string> ids() const { return {lists.begin(), lists.end()}; }
};

/// Caches the results of steps whose inputs are known only once they have run, such as a
/// compilation and the headers that it read. Any thread may call.
///
/// After a step, snapshot() writes down each input with its state (a digest, for a file), and
/// stores that list under its own digest, so that steps with the same inputs share it. store()
/// keeps the result under the step's key and those digests, and adds them to the versions of that
/// key. Before a step, find() goes through the versions, newest first, and takes the first whose
/// lists all describe the present. A build looks at each input and checks each list only once.
///
/// A file may be saved while a step reads it, and then no state is known to be the one that the
/// step saw. So a snapshot is unreliable, and nothing is stored, if an input changed after
/// begin_work().
class InputCache {
 public:
  struct Entry {
    Snapshot snapshot;
    std::string content;
  };

  InputCache(fs::path root, Cache& cache, int jobs = 1)
      : root_(std::move(root)), cache_(cache), jobs_(jobs) {}

  /// Call before starting a tool: a file that changes from then on makes its snapshot unreliable.
  void begin_work();
  /// The state in which this build first saw the input; for a written file, its state now.
  std::string state_of(const Input& input);
  Snapshot snapshot(const Inputs& inputs);
  bool holds(const Snapshot& snapshot);
  Inputs inputs_of(const Snapshot& snapshot);

  /// The entry whose inputs are as they are now. The last few are kept, for going between branches.
  std::optional<Entry> find(const Key& key);
  void store(const Key& key, const Snapshot& snapshot, std::string_view content);

  [[nodiscard]] const fs::path& root() const { return root_; }
  Cache& cache() { return cache_; }

 private:
  std::string observe_path(const Input& input);
  std::vector<std::pair<Input, std::string>> read_list(const std::string& id);
  std::string observe(const Input& input);
  bool is_settled(const Input& input);
  bool list_holds(const std::string& id);

  fs::path root_;
  Cache& cache_;
  int jobs_;
  std::once_flag work_begun_;
  std::timespec work_start_{};
  std::mutex states_mutex_;
  std::map<Input, std::string> states_;
  Inputs read_again_;
  std::mutex lists_mutex_;
  std::map<std::string, bool> list_verdicts_;
};

bool is_before(const std::timespec& left, const std::timespec& right);

}  // namespace galley
