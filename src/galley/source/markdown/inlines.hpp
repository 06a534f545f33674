#pragma once

#include <vector>

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Parses the text of one paragraph, heading, cell, title or caption.
std::vector<Node> read_inlines(ParseState& state, const Excerpt& text);

}  // namespace galley
