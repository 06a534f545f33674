#pragma once

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Reports whatever looks like a claim and is neither one nor code. It searches the file itself,
/// so it also finds those in text that the tree has no place for.
void report_look_alikes(ParseState& state);

}  // namespace galley
