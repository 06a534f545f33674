#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/source_text.hpp"

namespace re2 {
class RE2;
}

namespace galley {

/// A regular expression over UTF-8, in RE2's syntax. Matching takes linear time.
class Pattern {
 public:
  /// Throws std::invalid_argument, with the cause, if the expression is not sound.
  explicit Pattern(const std::string& expression);

  [[nodiscard]] bool found_in(std::string_view text) const;
  /// The first group of the first match; empty if there is none.
  [[nodiscard]] std::string_view capture(std::string_view text) const;
  /// Every match that is not empty, from left to right.
  [[nodiscard]] std::vector<Span> find_all(std::string_view text) const;

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

/// An expression for any one of the words of a list, which white space parts.
std::string any_of(std::string_view words);

/// The text next to `offset`: whole characters, and few enough that a scan stays linear.
std::string_view text_before(std::string_view text, std::size_t offset);
std::string_view text_after(std::string_view text, std::size_t offset);

}  // namespace galley
