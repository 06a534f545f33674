#pragma once

#include <vector>

#include "galley/source/markdown/block_parser.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// The blocks of the page from `first_line` on. They are md4c's, but for two leniencies:
///
/// - A closing fence may be indented otherwise than the opening one.
/// - A fence may stand inside an HTML block or a paragraph, and so may a `:::` line and a
///   `<!-- galley` comment. A comment or `<pre>` may stand inside an HTML block.
///
/// Each starts from a block that md4c found. Where one changes how the following lines are read,
/// the mask is corrected and md4c reads it again. Whatever is left unclosed is reported.
std::vector<Block> find_blocks(ParseState& state, int first_line);

}  // namespace galley
