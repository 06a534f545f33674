#pragma once

#include "galley/source/fences/fences.hpp"

namespace galley {

/// Adds a `table`, `chart`, `dot` or `gnuplot` fence to the page's figures.
Node read_figure(ParseState& state, const FencedBlock& fence, const FenceWords& words);

}  // namespace galley
