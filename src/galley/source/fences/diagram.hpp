#pragma once

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Finds the labels of a Graphviz script, and adds the claims in them to the page.
Diagram read_diagram(ParseState& state, const Excerpt& script);

}  // namespace galley
