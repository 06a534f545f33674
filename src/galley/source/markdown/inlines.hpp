#pragma once

#include <vector>

#include "galley/source/markdown/draft.hpp"

namespace galley {

/// Parses the text of one paragraph, heading, cell, title or caption.
std::vector<Node> read_inlines(Draft& draft, const Excerpt& text);

}  // namespace galley
