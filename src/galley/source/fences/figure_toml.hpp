#pragma once

#include <string_view>

#include "galley/model/figure.hpp"

namespace galley {

/// Reads the TOML of a `table` or `chart` fence (`kind` is that word) into a Figure, all but its
/// number and default id. For a translation's `chart from=ID`, `original` is that figure, and
/// `body` holds only the keys to translate.
Figure parse_figure_toml(std::string_view kind, const SourceText& source, Span fence,
                         const Excerpt& body, const Figure* original, Diagnostics& diagnostics);

}  // namespace galley
