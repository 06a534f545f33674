#pragma once

#include <span>

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Whether a table starts with the first of these lines of a paragraph.
bool starts_table(const SourceText& source, std::span<const Span> lines);

/// Reads the heading row, the delimiter row and the rows of a GitHub table. md4c's own tables move
/// the cells after an empty one, drop surplus cells, and split claims and formulas at a `|`.
Node read_markdown_table(ParseState& state, std::span<const Span> lines);

}  // namespace galley
