#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "galley/base/files.hpp"
#include "galley/model/config.hpp"
#include "galley/model/written.hpp"

namespace galley {

/// All that some `#include` lines lead to.
struct Reach {
  WrittenFiles written;            ///< In the order of their paths.
  std::set<std::string> on_disk;   ///< The book's own files, from its root.
  std::set<std::string> external;  ///< The other headers, as written: "<vector>".

  /// Takes over the headers of `other` that are not written files.
  void add_outside(Reach& other) {
    on_disk.merge(other.on_disk);
    external.merge(other.external);
  }
};

/// Follows `#include` lines as the compiler will, but without heeding `#if`. A compiler is given
/// only the written files that are found so, which is why a cache key can name them beforehand.
class IncludeResolver {
 public:
  explicit IncludeResolver(const Config& config);

  /// For the lines of a file on disk, or of a snippet, in `folder`.
  Reach follow(const WrittenTree& tree, const Texts& includes, const std::string& folder);
  /// With the file itself.
  Reach follow(const WrittenTree& tree, const std::shared_ptr<const WrittenFile>& file);

  /// The files that a build compiles: each source that no other includes, and then each header that
  /// nothing so far has reached.
  std::vector<WrittenUnit> units(const WrittenTree& tree);
  /// Of those, the sources without `main` that are not among `included`.
  std::vector<WrittenUnit> linked_with(const WrittenTree& tree, const WrittenFiles& included);
  /// What all the files together lead to, other than each other.
  Reach outside(const WrittenTree& tree);

 private:
  struct Walk;
  struct Survey {
    std::vector<WrittenUnit> units;
    Reach outside;
  };

  /// Follows each file of a tree once.
  const Survey& survey(const WrittenTree& tree);
  void visit(Walk& walk, const std::string& include, const fs::path& folder, bool is_written);
  void add(Walk& walk, const std::shared_ptr<const WrittenFile>& file);
  const Texts& includes_on_disk(const std::string& file);

  fs::path root_;
  Texts folders_;  ///< The book's folders of headers, from its root.
  std::map<std::string, Texts> on_disk_;
  std::map<const WrittenTree*, Survey> surveys_;
};

/// Those of `include`, and those that `flags` names.
Texts header_folders(const Config& config);
/// Whether a header there is installed, and so is neither followed nor copied.
bool is_system_folder(const fs::path& folder);

}  // namespace galley
