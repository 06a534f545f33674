#pragma once

#include <string_view>
#include <vector>

#include "galley/model/book.hpp"

namespace galley {

/// Stands in a passage for code, a claim or a formula.
inline constexpr std::string_view opaque_mark = "\uFFFC";

/// A stretch of what a reader sees, without markup: a paragraph, cell, title, label or formula.
struct Passage {
  enum class Kind { prose, heading, math };

  Kind kind = Kind::prose;
  bool given = false;  ///< Inside `::: given`.
  Excerpt text;
  bool only_warns = false;  ///< A title or a chart's own text, which `strict` does not cover.
};

/// All the text of a page in which a number could be quoted outside a claim.
std::vector<Passage> passages_of(const Page& page);

}  // namespace galley
