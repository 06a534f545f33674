#pragma once

#include <optional>
#include <string>

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// A fenced block as it stands in the file.
struct FencedBlock {
  Span whole;
  Span opening;  ///< The first line, from its first backtick.
  Excerpt info;
  Excerpt body;
  Span body_lines;
  std::string prefix;
  int last_line = 0;
  bool closed = true;       ///< If not, that is already reported.
  bool in_comment = false;  ///< Inside `<!-- galley`.
};

/// The fence that opens on this line, if one does.
std::optional<FencedBlock> scan_fence(ParseState& state, int line, bool in_comment);

}  // namespace galley
