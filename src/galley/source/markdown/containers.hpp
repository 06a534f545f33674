#pragma once

#include <optional>

#include "galley/source/markdown/draft.hpp"

namespace galley {

/// The container that a `:::` line opens, with its title; nothing for a line that closes one.
std::optional<Node> read_container_line(Draft& draft, const Excerpt& line);

}  // namespace galley
