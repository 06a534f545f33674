#pragma once

#include <optional>

#include "galley/source/fences/fence_words.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Reads what `file=` and `region=` name. Nothing if that fails, which is then reported.
std::optional<Quotation> read_quotation(ParseState& state, const FenceWords& words);

}  // namespace galley
