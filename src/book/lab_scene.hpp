// What one run of a lab asked for, as plain data. lab.cpp fills it in; the files under lab/ draw
// it.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lab.hpp"

namespace book::lab {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// The positions of a slider, or of a handle along one axis.
struct Track {
  double min = 0;
  double max = 0;
  double step = 1;
  double setting = 0;
  int decimals = 0;  ///< Enough for every position.
};

struct Control {
  enum class Kind { slider, choice, button, handle };

  Kind kind = Kind::slider;
  std::string name;
  std::string label;
  std::string unit;
  Track x;        ///< Its setting is also an option's index, or a count of presses.
  Track y;        ///< Only a handle has one.
  Pairs options;  ///< Names and labels.
  pen style = automatic;
};

struct Look {
  std::string name;
  std::string label;
  std::string format;
  bool hidden = false;
};

struct Axis {
  std::string label;
  std::string unit;
  double min = 0;
  double max = 0;
  bool log = false;
};

struct Series {
  enum class Kind { line, points, horizontal, vertical };

  Kind kind = Kind::line;
  std::size_t plot = 0;
  std::string label;
  pen style = automatic;
  std::vector<point> points;  ///< A reference line has one, whose other coordinate is NaN.
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  bool equal = false;
};

struct Shape {
  enum class Kind { circle, dot, box, line, arrow, text, polygon };

  Kind kind = Kind::circle;
  pen style = automatic;
  point from;
  point to;
  double amount = 0;  ///< A circle's radius or a box's turn.
  std::string words;
  std::vector<point> corners = {};
};

using Layer = std::vector<Shape>;

struct Reading {
  std::string label;
  std::optional<double> number;
  std::string words;  ///< After a number, its unit.
  std::string format;
  pen style = automatic;
};

struct Frame {
  Layer shapes;
  Layer trail;
  std::vector<Reading> readings;
};

struct Animation {
  std::string description;
  interval x;
  interval y;
  double fps = 60;
  bool loop = false;
  Layer backdrop;
  std::vector<Frame> frames;
  std::optional<std::size_t> still;
  /// The first frame that was drawn on after a later one had begun.
  std::size_t first_revised = std::numeric_limits<std::size_t>::max();
};

struct Scene {
  Pairs settings;  ///< Given before the run: a control's name, and its setting as a link has it.
  Pairs strings;   ///< Given before the run: translations, in the byte order of the originals.

  /// Given before the run, if at all: called when the last frame so far is about to get a
  /// successor.
  void (*on_frame)() = nullptr;

  std::vector<Control> controls;
  Pairs idle;  ///< The names of the controls that have no effect, and why.
  std::vector<Look> looks;
  std::vector<Plot> plots;
  std::vector<Series> series;
  std::optional<Animation> animation;
  std::vector<std::string> faults;  ///< Misuses of lab.hpp, each told once.
  /// What `strings` lacked. Kept only in the build's own run, to spare the reader's.
  std::optional<std::vector<std::string>> untranslated;
};

/// The run in progress.
Scene& scene();
void add_fault(std::string message);

}  // namespace book::lab
