#pragma once

#include "galley/source/markdown/draft.hpp"

namespace galley {

/// Finds the labels of a Graphviz script, and adds the claims in them to the page.
Diagram read_diagram(Draft& draft, const Excerpt& script);

}  // namespace galley
