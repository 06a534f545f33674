#pragma once

#include <string_view>
#include <vector>

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// A claim's expression on one line, with plain spaces and none at its ends.
Excerpt read_expression(const Excerpt& written);
/// Claim::text for these inlines, which stand at `span`.
Excerpt read_claim_text(const std::vector<Node>& inlines, Span span);

/// A formula. Its `\href{=…}{…}` claims are added to the page.
node::Math read_math(ParseState& state, const Excerpt& tex);

/// Fills in `before` and `after` for the claims among these inlines.
void note_surroundings(std::vector<Claim>& claims, const std::vector<Node>& inlines);
/// The same for one claim, whose text is the part `own` of what a reader sees.
void note_surroundings(Claim& claim, std::string_view seen, Span own);

}  // namespace galley
