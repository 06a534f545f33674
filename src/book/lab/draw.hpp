// Turns the record of a run into markup, for the live page and the still picture alike.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "../lab_scene.hpp"
#include "markup.hpp"
#include "published.hpp"

namespace book::lab {

/// A line of a read-out, translated and formatted.
struct Entry {
  std::string name;  ///< Untranslated, for a script or a style sheet to find it by.
  std::string label;
  std::string text;
  pen style = automatic;
  bool wide = false;  ///< Too long for one column.
};

/// A control's setting as the reader sees it: "20 m/s".
std::string setting_text(const Control& control);
/// Why the control has no effect, translated. Empty if it has one.
std::string why_idle(const Control& control);
std::vector<Entry> value_entries();

/// Every frame has the same lines, so that the page keeps still; one that it lacks reads "–".
class FrameLines {
 public:
  /// Whether this frame needed a new line, or a wider one.
  bool make_room(const Frame& moment);
  /// Of a frame that has room.
  [[nodiscard]] std::vector<Entry> entries_of(const Frame& moment) const;

 private:
  std::vector<Entry> blank_;
};

FrameLines lines_of(const Animation& film);
std::string readout_html(const std::vector<Entry>& entries);
std::string tables_html();

/// Of a box or a polygon.
std::vector<point> corners_of(const Shape& shape);
double aspect_of(const Animation& film);
/// As fractions of the picture, from its top left corner.
point place_in(const Animation& film, point world);
std::string layer_svg(const Animation& film, const Layer& layer);
/// A sign at the picture's edge for each body of this frame that is wholly beyond it.
std::string exit_signs_svg(const Animation& film, const Frame& moment);
/// A handle's mark, around the origin, in pixels.
std::string handle_svg(const Control& control);

struct DrawnPlot {
  struct Key {
    std::string label;
    std::string sample;  ///< SVG for a box of 18 by 10 pixels.
  };

  std::string title;
  std::string x_heading;
  std::string y_heading;
  std::vector<Key> legend;
  std::string area;  ///< SVG. Its tick labels stand outside it, to the left and below.
  int margin = 0;    ///< Pixels that the labels on the left need.
  bool equal = false;
};

/// The width over the height of a plot with equal axes. lab.css has the same number.
constexpr double equal_plot_aspect = 1.25;

DrawnPlot draw_plot(std::size_t index);
std::string plot_html(const DrawnPlot& drawn);

/// The still frame, the plots and the read-outs as one SVG file, which lacks only its style sheet.
std::string picture_svg();

/// Every number and text of the run, to twelve digits, on lines "what\tdatum", to compare two runs
/// by.
std::string trace();
/// The part of it that book::value and book::table gave.
std::string published_trace();

}  // namespace book::lab
