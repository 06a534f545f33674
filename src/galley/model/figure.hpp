#pragma once

#include <string>
#include <variant>
#include <vector>

#include "galley/base/source_text.hpp"
#include "galley/model/figure_spec.hpp"

namespace galley {

/// A `gnuplot` fence.
struct PlotScript {
  Excerpt script;
};

/// A `dot` fence.
struct Diagram {
  /// The script with each claim replaced by its text. The claims are in Page::claims.
  Excerpt script;
  /// What the labels say outside claims, one excerpt for each run of text.
  std::vector<Excerpt> label_texts;
  /// A translation's `from=` with no body: its labels and claims count on the original page only.
  bool borrowed = false;
};

/// A `table`, `chart`, `gnuplot` or `dot` fence.
struct Figure {
  Span fence;                ///< The opening line.
  std::string id;            ///< The author's, else "figure-N" or "table-N". Safe as a file name.
  std::string number;        ///< "2.1". Tables are counted apart from the rest.
  Excerpt caption;           ///< Markdown; parsed into the children of the figure's node.
  bool has_caption = false;  ///< Even an empty one, with which a translation drops it on purpose.
  std::string alt;
  /// What its own titles, labels and `alt` say outside claims, one excerpt for each run of text.
  std::vector<Excerpt> label_texts;
  /// Holds std::monostate if the fence has a fault, which is then already reported.
  std::variant<std::monostate, TableSpec, ChartSpec, PlotScript, Diagram> body;
};

}  // namespace galley
