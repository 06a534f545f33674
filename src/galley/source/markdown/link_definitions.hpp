#pragma once

#include <string>
#include <string_view>

#include "galley/source/markdown/block_parser.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Moves each `[label]: destination "title"` that starts a paragraph to the state.
void take_link_definitions(ParseState& state, Block& block);

/// A label in the form in which two spellings of it are equal.
std::string link_label(std::string_view label);

}  // namespace galley
