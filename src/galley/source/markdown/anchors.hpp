#pragma once

#include <string_view>

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Whether an author may give this id, which may have to name a file.
bool is_valid_id(std::string_view id);

/// Gives ids to headings, snippets and figures, numbers what is numbered, and lists it all in
/// Page::anchors. `chapter_number` may be empty.
void name_and_number(ParseState& state, std::string_view chapter_number);

}  // namespace galley
