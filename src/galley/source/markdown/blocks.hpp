#pragma once

#include "galley/source/markdown/parse_state.hpp"
#include "galley/source/markdown/prepass.hpp"

namespace galley {

/// Builds the page's tree: md4c finds the blocks in the mask, and each is then read from the
/// source.
Node read_blocks(ParseState& state, const Prepass& prepass);

}  // namespace galley
