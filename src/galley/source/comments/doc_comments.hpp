#pragma once

#include <string_view>
#include <vector>

#include "galley/model/snippet.hpp"

namespace galley {

/// A `/** */` or `/*! */` comment, or a run of `///` or `//!` lines.
struct DocComment {
  std::vector<Span> lines;  ///< Each without the comment's marks.
  std::vector<Enclosure> enclosures;
};

/// Takes any bytes.
std::vector<DocComment> find_doc_comments(std::string_view text);

}  // namespace galley
