#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "galley/figure/data_source.hpp"
#include "galley/model/figure_spec.hpp"

namespace galley::figure {

inline constexpr std::size_t max_curves = 40;  ///< In one panel.
inline constexpr std::size_t max_categories = 60;

/// A point whose y is NaN is a gap in a line.
struct Point {
  double x = 0;
  double y = 0;
};

struct Style {
  ChartKind kind = ChartKind::line;
  std::string color;
  Dash dash = Dash::solid;
  int marker = 0;      ///< Which of the shapes its points have.
  bool heavy = false;  ///< Dashes that lie on another line, and would be lost in it.

  bool operator==(const Style&) const = default;
};

struct Curve {
  std::string label;  ///< Empty for no entry in the legend.
  Style style;
  std::vector<Point> points;
};

struct ReferenceLine {
  double at = 0;
  std::string label;
  Style style;
};

struct Axis {
  std::string label;
  std::optional<double> low;  ///< The author's ends.
  std::optional<double> high;
  double least = 0;  ///< What has to be shown; least <= most.
  double most = 0;
  bool log = false;
  bool whole = false;         ///< All values are integers, so the ticks should be.
  bool needs_margin = false;  ///< Markers or bars would touch the ends.
  double percent_factor = 0;  ///< Unless 0, a tick shows its value times this, and "%".
  std::optional<std::vector<double>> ticks;
  std::vector<std::string> categories;  ///< If any, they stand at 0, 1, 2, …
  std::vector<ReferenceLine> lines;
};

struct Panel {
  std::string title;
  Axis x;
  Axis y;
  bool equal_aspect = false;
  std::vector<Curve> curves;
};

/// A chart with its data found, its texts translated and its defaults filled in.
struct Chart {
  std::string title;
  std::vector<Panel> panels;
  int panel_columns = 2;
  std::string csv;
};

/// Nothing after a fault, which is reported.
std::optional<Chart> resolve_chart(const ChartSpec& spec, DataSource& data);

/// What a reader who cannot see the chart is told by default.
std::string describe(const Chart& chart);

}  // namespace galley::figure
