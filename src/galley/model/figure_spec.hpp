#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/diagnostic.hpp"

namespace galley {

/// A name or expression that can be judged only once the snippets have run. It has a Location
/// rather than a Span because a translation's figure keeps those of its original.
struct LocatedText {
  std::string text;  ///< Empty if the key is absent.
  Location location;

  [[nodiscard]] bool given() const { return !text.empty(); }
};

struct ColumnSpec {
  LocatedText from;
  std::optional<std::string> title;
  LocatedText format;
  LocatedText unit;
};

/// A `table` fence.
struct TableSpec {
  LocatedText data;
  LocatedText where;
  std::vector<ColumnSpec> columns;   ///< Empty for all.
  std::vector<ColumnSpec> retitled;  ///< A translation's titles, where all columns are shown.
};

enum class ChartKind { line, points, linepoints, steps, bars };
enum class Dash { solid, dashed, dotted, dashdot };

/// The colours that follow the theme, in the order in which series take them.
inline constexpr std::array<std::string_view, 10> chart_colors{
    "blue", "orange", "green", "red", "purple", "teal", "pink", "brown", "gray", "black"};

/// A place on an axis: `number`, unless an expression is given.
struct Position {
  double number = 0;
  LocatedText expression;
};

struct ReferenceLineSpec {
  Position at;
  std::string label;
  std::string color;  ///< Empty for "muted".
  std::optional<Dash> dash;
};

struct RangeSpec {
  std::optional<Position> low;  ///< Nothing for "auto".
  std::optional<Position> high;
  Location location;
};

/// Here and below, what is empty is inherited: by a series from its panel, by a panel from its
/// chart.
struct AxisSpec {
  std::optional<std::string> label;
  std::optional<RangeSpec> range;
  std::optional<std::vector<double>> ticks;
  std::optional<bool> log;
  std::optional<bool> percent;
  std::optional<std::vector<ReferenceLineSpec>> lines;  ///< The x axis has the vertical ones.
  Location label_location;
};

struct SeriesSpec {
  Location location;
  LocatedText data;
  LocatedText where;
  LocatedText x;
  std::vector<LocatedText> y;
  LocatedText x_unit;
  LocatedText y_unit;
  LocatedText by;
  std::optional<ChartKind> kind;
  std::vector<std::string> labels;  ///< One for each of `y`, or for each curve.
  Location labels_location;
  std::vector<std::string> colors;  ///< One for all curves, or one for each.
  std::vector<Dash> dashes;         ///< Likewise.
};

struct PanelSpec {
  std::string title;  ///< Not inherited.
  SeriesSpec common;  ///< The only series, if there are no others.
  std::vector<SeriesSpec> series;
  AxisSpec x;
  AxisSpec y;
  std::optional<bool> equal_aspect;
  std::optional<bool> gaps;
};

/// A `chart` fence, as written.
struct ChartSpec {
  PanelSpec whole;  ///< The only panel, if there are no others.
  std::vector<PanelSpec> panels;
  int panel_columns = 2;
};

}  // namespace galley
