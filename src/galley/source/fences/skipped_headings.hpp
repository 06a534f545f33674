#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "galley/base/lists.hpp"

namespace galley {

/// The headings that a place in a text stands under.
class OpenHeadings {
 public:
  void enter(std::size_t level, std::string_view text);
  /// Ends the headings of this level and below.
  void leave(std::size_t level) { by_level_.erase(by_level_.lower_bound(level), by_level_.end()); }
  [[nodiscard]] Texts texts() const;

 private:
  std::map<std::size_t, std::string> by_level_;
};

/// Whether `--skip` names one of the headings. Case, and a colon at the end, do not count.
bool is_skipped(const Texts& headings, const Texts& skipped);

}  // namespace galley
