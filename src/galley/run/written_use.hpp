#pragma once

#include <cstddef>
#include <set>
#include <string>

#include <map>
#include "galley/run/chapter_code.hpp"
#include "galley/tangle/includes.hpp"

namespace galley {

/// What some snippets need of the written files, besides being linked with them.
struct WrittenUse {
  std::set<std::size_t> includers;  ///< The snippets whose includes of written files they get.
  std::set<std::size_t>
      definitions;  ///< Of the `defs` that use written files, those that they use.
  std::set<std::string> identifiers;  ///< In all of that code.
};

/// Other includes and `defs` belong to the whole chapter. Those that lead to a written file go only
/// to the cases that name something of theirs, so that no other case sees that version.
class WrittenUses {
 public:
  WrittenUses(const ChapterCode& code, IncludeResolver& resolver);

  [[nodiscard]] bool uses_written(std::size_t definitions) const {
    return using_definitions_.contains(definitions);
  }
  /// Of the snippets `taken`, the last of which gives the place. A program sees no `defs`.
  WrittenUse use_of(const std::set<std::size_t>& taken, bool sees_definitions);
  /// What the includes of these snippets lead to, as the files stand at the snippet `place`.
  WrittenFiles included_by(const std::set<std::size_t>& includers, std::size_t place);
  /// Whether the files declare one of the names.
  [[nodiscard]] bool declare_any(const WrittenFiles& files,
                                 const std::set<std::string>& names) const;

 private:
  friend class UseFinder;

  const ChapterCode& code_;
  IncludeResolver& resolver_;
  std::map<std::size_t, std::set<std::size_t>> using_definitions_;  ///< With their includers.
};

}  // namespace galley
