#pragma once

#include <vector>

#include "galley/source/markdown/block_parser.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Builds the page's tree, reading each block's text from the source.
Node read_blocks(ParseState& state, std::vector<Block> blocks);

}  // namespace galley
