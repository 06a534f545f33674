#pragma once

#include "galley/source/fences/fences.hpp"

namespace galley {

/// Adds a `cpp` fence to the chapter's snippets. Any fault of `words` is already reported.
std::optional<Node> read_snippet(ParseState& state, const FencedBlock& fence,
                                 const FenceWords& words);
/// Pins an `output` fence to the snippet before it.
std::optional<Node> read_pinned_output(ParseState& state, const FencedBlock& fence);

}  // namespace galley
