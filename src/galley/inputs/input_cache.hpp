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
    path = 's',      ///< Like `file`, but a folder also counts as being there.
    listing = 'l',   ///< The names in a folder.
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

/// Caches the results of steps whose inputs are known only once they have run. Any thread may call.
class InputCache {
 public:
  struct Entry {
    Snapshot snapshot;
    std::string content;
  };

  InputCache(fs::path root, Cache& cache) : root_(std::move(root)), cache_(cache) {}

  /// Call before starting a tool: a file that changes from then on makes its snapshot unreliable.
  void begin_work();
  /// The state in which this build first saw the input.
  std::string state_of(const Input& input);
  Snapshot snapshot(const Inputs& inputs);
  bool holds(const Snapshot& snapshot);
  Inputs inputs_of(const Snapshot& snapshot);

  /// The entry whose inputs are as they are now. The last few are kept, for going between branches.
  std::optional<Entry> find(const Key& key);
  void store(const Key& key, const Snapshot& snapshot, std::string_view content);

 private:
  std::string observe(const Input& input);
  bool is_settled(const Input& input);
  bool list_holds(const std::string& id);

  fs::path root_;
  Cache& cache_;
  std::once_flag work_begun_;
  std::timespec work_start_{};
  std::mutex states_mutex_;
  std::map<Input, std::string> states_;
  Inputs read_again_;
  std::mutex lists_mutex_;
  std::map<std::string, bool> list_verdicts_;
};

}  // namespace galley
