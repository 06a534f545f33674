#pragma once

#include <string>
#include <vector>

#include "galley/figure/chart.hpp"
#include "galley/figure/thinning.hpp"

namespace galley::figure {

/// The widths in pixels for which pictures are laid out: a column of text, and a phone.
inline constexpr double wide_width = 680;
inline constexpr double narrow_width = 330;

struct Label {
  enum class TextAnchor { start, middle, end };

  std::string text;
  Point at;  ///< On the baseline.
  TextAnchor anchor = TextAnchor::start;
  double size = 13;
  std::string color = "text";
  std::string exponent;
  bool bold = false;
  bool slanted = false;    ///< Rises to the right, for want of room.
  bool over_data = false;  ///< Needs a rim of the paper's colour.
};

struct PlacedPanel {
  const Panel* panel = nullptr;
  Frame frame;
  std::vector<Curve> curves;  ///< Thinned.
  std::vector<Curve> lines;   ///< The reference lines of both axes, each by its two ends.
};

/// The picture of a series in the legend.
struct Sample {
  Style style;
  Box box;
};

/// Where everything goes. It points into its chart.
struct Layout {
  double width = 0;
  double height = 0;
  std::vector<PlacedPanel> panels;
  std::vector<Sample> samples;
  std::vector<Label> labels;
};

Layout lay_out(const Chart& chart, double width);

}  // namespace galley::figure
