#pragma once

#include "galley/source/fences/fences.hpp"

namespace galley {

/// Adds a `cpp` fence to the chapter's snippets. Any fault of `words` is already reported.
std::optional<Node> read_snippet(ParseState& state, const FencedBlock& fence,
                                 const FenceWords& words);
/// Pins an `output` fence to the snippet before it.
std::optional<Node> read_pinned_output(ParseState& state, const FencedBlock& fence);

/// For a `cpp` or `output` fence under a heading that `--skip` names. Its words are not looked at.
void skip_fence(ParseState& state, const FencedBlock& fence, const FenceWords& words);
/// The page's file, as its snippets hold it.
std::shared_ptr<const SourceText> shared_source(const ParseState& state);

}  // namespace galley
