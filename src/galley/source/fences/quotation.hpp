#pragma once

#include <optional>

#include "galley/source/fences/fence_words.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Reads what `file=` and `region=` name. Nothing if that fails, which is then reported.
std::optional<Quotation> read_quotation(ParseState& state, const FenceWords& words);

/// A file from the book's root, which the page names at `name`. A fault is reported there.
std::optional<SourceText> read_named_file(ParseState& state, Span name, const std::string& file);

}  // namespace galley
