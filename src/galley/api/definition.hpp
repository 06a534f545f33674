#pragma once

#include "galley/api/symbols.hpp"
#include "galley/base/source_text.hpp"
#include "galley/model/snippet.hpp"

namespace galley::api {

/// A whole definition with the comment above it, dedented. Doxygen's `lines` start at the name,
/// after any template head, attributes or return type, and often lack an end.
Quotation cut_definition(const SourceText& source, const Lines& lines);

}  // namespace galley::api
