#pragma once

#include <optional>

#include "galley/source/fences/fence_words.hpp"
#include "galley/source/markdown/fence_scan.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Adds a fence to the page as what its language makes it. Nothing if it has no place of its own.
std::optional<Node> read_fence(ParseState& state, const FencedBlock& fence);

/// Whether Galley would do more with it than show it.
bool is_galley_fence(const FencedBlock& fence);

/// The parts of read_fence(). Any fault of `words` is already reported.
std::optional<Node> read_snippet(ParseState& state, const FencedBlock& fence,
                                 const FenceWords& words);
std::optional<Node> read_pinned_output(ParseState& state, const FencedBlock& fence);
Node read_figure(ParseState& state, const FencedBlock& fence, const FenceWords& words);

}  // namespace galley
