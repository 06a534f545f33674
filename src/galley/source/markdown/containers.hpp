#pragma once

#include <optional>

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// The container that a `:::` line opens, with its title; nothing for a line that closes one.
std::optional<Node> read_container_line(ParseState& state, const Excerpt& line);

}  // namespace galley
