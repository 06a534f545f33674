#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "galley/source/markdown/parse_state.hpp"

// A label is text with no markup but claims: a title, an axis label, or a node of a diagram.

namespace galley {

/// The `[TEXT](=EXPRESSION)` of a label, as offsets into it.
struct LabelClaim {
  Span whole;
  Span text;
  Span expression;
};

std::vector<LabelClaim> find_label_claims(std::string_view label);

/// What a reader sees of a label.
std::string shown_label(std::string_view label);

/// Adds the label's claims to the page, and what it says outside them to `texts`.
void read_label(ParseState& state, const Excerpt& label, std::vector<Excerpt>& texts);

}  // namespace galley
