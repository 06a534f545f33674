#pragma once

#include <string_view>
#include <vector>

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// The node of a `[^label]`, which gather_footnotes() later numbers.
Node read_footnote_mark(ParseState& state, const Excerpt& label, Span span);
/// The same for the note itself, still without its blocks.
Node start_footnote(ParseState& state, std::string_view label, Span span);
/// Numbers the footnotes by first reference, and moves them to the end of the page.
void gather_footnotes(ParseState& state);

/// The nodes for `@one, page 3; @two`.
std::vector<Node> read_citations(ParseState& state, const Excerpt& text);

}  // namespace galley
