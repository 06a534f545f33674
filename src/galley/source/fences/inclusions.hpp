#pragma once

#include "galley/source/fences/fences.hpp"

// MkDocs' `--8<-- "FILE"`, on a line of a fence.

namespace galley {

/// The fence with each file in place of its line. If one cannot be read, that is reported, and the
/// fence counts as not closed.
FencedBlock with_inclusions(ParseState& state, FencedBlock fence);

/// Like read_snippet. A fence that is one whole file is pinned to the FILE.output beside that.
std::optional<Node> read_including_snippet(ParseState& state, const FencedBlock& fence,
                                           const FenceWords& words);

}  // namespace galley
