#pragma once

#include <optional>
#include <string_view>

#include "galley/model/snippet.hpp"

namespace galley {

/// A line `// region NAME` or `// endregion`; also with `#`, for other languages.
struct RegionMarker {
  bool opens = false;
  std::string_view name;
};

std::optional<RegionMarker> read_region_marker(std::string_view line);

/// The lines whose indices are in `range`, dedented, without markers or blank lines at the ends.
Quotation quote_lines(const SourceText& source, Span range);

}  // namespace galley
