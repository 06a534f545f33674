#pragma once

#include <string>
#include <vector>

#include "galley/figure/chart_layout.hpp"

namespace galley::figure {

/// Puts the label of each reference line beside it, where it hides the least.
std::vector<Label> place_line_labels(const PlacedPanel& placed);

/// The labels as SVG. gnuplot never sees them, so no text can be taken for a command.
std::string labels_svg(const std::vector<Label>& labels);

}  // namespace galley::figure
