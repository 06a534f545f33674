#include "galley/figure/chart_script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "galley/base/text.hpp"
#include "galley/figure/palette.hpp"
#include "galley/value/format.hpp"

namespace galley::figure {
namespace {

/// A series with more points than this gets small dots, whatever its marker.
constexpr std::size_t many_points = 250;

std::string color(std::string_view name) { return fmt::format("lc rgb '{}'", *light_color(name)); }

/// gnuplot scales a dash pattern by the line's width.
std::string pen(const Style& style, double width) {
  constexpr std::array dashes{"solid", "(6,6)", "(0.1,4.5)", "(9,5,0.1,5)"};
  const char* dash = dashes[static_cast<std::size_t>(style.dash)];
  if (style.dash == Dash::dashed && width != 2) dash = width < 2 ? "(8,8)" : "(3,6)";
  return fmt::format("lw {} dt {} {}", width, dash, color(style.color));
}

std::string marker(const Style& style, std::size_t points) {
  struct Shape {
    int type;
    double size;
  };
  // Circle, square, triangle, diamond and inverted triangle, of about the same weight.
  constexpr std::array<Shape, 5> shapes{{{7, 0.8}, {5, 0.68}, {9, 0.78}, {13, 0.68}, {11, 0.78}}};
  auto shape = shapes[static_cast<std::size_t>(style.marker) % shapes.size()];
  if (points > many_points / 5) shape.size *= 0.7;
  if (points > many_points) shape = {7, 0.36};
  return fmt::format("pt {} ps {:.2f} {}", shape.type, shape.size, color(style.color));
}

bool breaks_at(const std::vector<Point>& points, std::size_t i) {
  return i >= points.size() || std::isnan(points[i].y);
}

/// The stretches of a line that are too short to be seen, such as a point between two gaps.
std::vector<Point> specks(const std::vector<Point>& points, const Frame& frame) {
  std::vector<Point> found;
  for (std::size_t first = 0, end = 0; first < points.size(); first = end + 1) {
    const auto start = frame.pixel(points[first]);
    bool moves = false;
    for (end = first; !breaks_at(points, end); ++end) {
      const auto point = frame.pixel(points[end]);
      moves = moves || std::abs(point.x - start.x) + std::abs(point.y - start.y) > 0.5;
    }
    if (end > first && !moves) found.push_back(points[first]);
  }
  return found;
}

/// One `plot` command and the data blocks that it reads.
class Plot {
 public:
  void add_curve(const std::vector<Point>& points, const Style& style) {
    if (style.kind != ChartKind::points) {
      add(rows(points),
          fmt::format("with {} {}", style.kind == ChartKind::steps ? "steps" : "lines",
                      pen(style, style.heavy ? 3.6 : 2)));
    }
    if (style.kind == ChartKind::points || style.kind == ChartKind::linepoints) {
      add_markers(points, style, points.size());
    }
  }

  /// `crowd` is the number of points in their series.
  void add_markers(const std::vector<Point>& points, const Style& style, std::size_t crowd) {
    if (!points.empty()) add(rows(points), "with points " + marker(style, crowd));
  }

  /// Each row has the left, right, bottom and top of a rectangle.
  void add_rectangles(const std::string& data, const Style& style) {
    if (data.empty()) return;
    add(data, "using 1:3:1:2:3:4 with boxxyerror fill solid noborder " + color(style.color));
  }

  [[nodiscard]] std::string commands() const {
    return blocks_ + "plot " + join(items_, ", ") + "\n";
  }

  void add(const std::string& data, const std::string& how) {
    blocks_ += fmt::format("$d{} << END\n{}END\n", items_.size(), data);
    items_.push_back(fmt::format("$d{} {}", items_.size(), how));
  }

  static std::string rows(const std::vector<Point>& points) {
    std::string data;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (breaks_at(points, i)) continue;
      if (!data.empty() && breaks_at(points, i - 1)) data += '\n';
      data.append(to_text(points[i].x)).append(" ").append(to_text(points[i].y)).append("\n");
    }
    return data;
  }

 private:
  std::string blocks_;
  std::vector<std::string> items_;
};

/// The width that the bars at one place may take together, as a fraction of the axis.
double bar_group_width(const PlacedPanel& placed, double bars_in_group) {
  std::vector<double> places;
  for (const auto& curve : placed.curves) {
    if (curve.style.kind != ChartKind::bars) continue;
    for (const auto& point : curve.points) {
      if (!std::isnan(point.y)) places.push_back(placed.frame.x.fraction(point.x));
    }
  }
  std::ranges::sort(places);
  const double pixel = 1 / placed.frame.box.width;
  const auto categories = placed.panel->x.categories.size();
  double closest = categories > 0 ? 1 / static_cast<double>(categories) : 1;
  for (std::size_t i = 1; i < places.size(); ++i) {
    if (places[i] > places[i - 1]) closest = std::min(closest, places[i] - places[i - 1]);
  }
  return std::clamp(0.74 * closest, bars_in_group * pixel,
                    bars_in_group * (bars_in_group > 1 ? 44 : 64) * pixel);
}

/// `left` and `right` are the bar's edges from its place, as fractions of the axis.
std::string bar_rows(const std::vector<Point>& points, const Frame& frame, double left,
                     double right) {
  const auto inside = [](const Scale& scale, double fraction) {
    return scale.value_at(std::clamp(fraction, 1e-9, 1 - 1e-9));
  };
  const double base = frame.y.log ? 0 : frame.y.fraction(0);
  std::string data;
  for (const auto& point : points) {
    const double place = frame.x.fraction(point.x);
    if (std::isnan(point.y) || place < 0 || place > 1) continue;
    data +=
        fmt::format("{} {} {} {}\n", inside(frame.x, place + left), inside(frame.x, place + right),
                    inside(frame.y, base), inside(frame.y, frame.y.fraction(point.y)));
  }
  return data;
}

std::string place_frame(const Box& box, const Layout& layout) {
  return fmt::format(
      "set lmargin at screen {}\nset rmargin at screen {}\n"
      "set tmargin at screen {}\nset bmargin at screen {}\n",
      box.left / layout.width, box.right() / layout.width, 1 - box.top / layout.height,
      1 - box.bottom() / layout.height);
}

std::string set_axis(char name, const Scale& scale, bool with_grid) {
  std::vector<std::string> ticks;
  for (const auto& tick : scale.ticks) ticks.push_back(fmt::format("'' {:.17e}", tick.value));
  auto commands = fmt::format("unset logscale {0}\nset {0}range [{1:.17e}:{2:.17e}]\n", name,
                              scale.low, scale.high);
  if (scale.log) commands += fmt::format("set logscale {}\n", name);
  commands += fmt::format("unset {}tics\n", name);
  if (ticks.empty() || !with_grid) return commands;
  return commands + fmt::format("set {}tics out nomirror scale {} ({})\n", name,
                                name == 'x' ? 0.7 : 0, join(ticks, ", "));
}

std::string draw_panel(const PlacedPanel& placed, const Layout& layout) {
  const auto& frame = placed.frame;
  const auto bars = static_cast<double>(std::ranges::count_if(
      placed.curves, [](const Curve& curve) { return curve.style.kind == ChartKind::bars; }));
  Plot plot;
  double bar = 0;
  const double group = bars > 0 ? bar_group_width(placed, bars) : 0;
  for (const auto& curve : placed.curves) {
    if (curve.style.kind != ChartKind::bars) continue;
    const double width = group / bars;
    const double seam = bars > 1 ? std::min(width / 8, 1 / frame.box.width) : 0;
    const double left = bar++ * width - group / 2;
    plot.add_rectangles(bar_rows(curve.points, frame, left + seam, left + width - seam),
                        curve.style);
  }
  for (const auto& line : placed.lines) {
    plot.add(Plot::rows(line.points), "with lines " + pen(line.style, 1));
  }
  for (const auto& curve : placed.curves) {
    const auto kind = curve.style.kind;
    if (kind != ChartKind::bars) plot.add_curve(curve.points, curve.style);
    if (kind == ChartKind::line || kind == ChartKind::steps) {
      plot.add_markers(specks(curve.points, frame), curve.style, curve.points.size());
    }
  }
  return place_frame(frame.box, layout) +
         set_axis('x', frame.x, placed.panel->x.categories.empty()) + set_axis('y', frame.y, true) +
         fmt::format("set grid {}xtics ytics back lt 1 lw 1 {}\n", bars > 0 ? "no" : "",
                     color("grid")) +
         plot.commands();
}

/// The samples are one more plot, over the whole picture and in its pixels.
std::string draw_samples(const Layout& layout) {
  Plot plot;
  for (const auto& [style, box] : layout.samples) {
    const Point middle{box.left + box.width / 2, box.top + box.height / 2};
    auto part = style;
    if (style.kind == ChartKind::bars) {
      plot.add_rectangles(
          fmt::format("{} {} {} {}\n", box.right() - 14, box.right(), box.top, box.bottom()),
          style);
      continue;
    }
    if (style.kind != ChartKind::points) {
      part.kind = ChartKind::line;
      plot.add_curve({{box.left + 1, middle.y}, {box.right() - 1, middle.y}}, part);
    }
    if (style.kind == ChartKind::points || style.kind == ChartKind::linepoints) {
      part.kind = ChartKind::points;
      plot.add_curve({{style.kind == ChartKind::points ? box.right() - 5 : middle.x, middle.y}},
                     part);
    }
  }
  return "unset border\nunset grid\n" + place_frame({0, 0, layout.width, layout.height}, layout) +
         set_axis('x', {0, layout.width, false, {}}, false) +
         set_axis('y', {layout.height, 0, false, {}}, false) + plot.commands();
}

}  // namespace

std::string chart_script(const Layout& layout) {
  auto script = fmt::format(
      "set terminal svg size {},{} dynamic noenhanced rounded font ',12'\n"
      "set zero 0\nunset key\nset clip two\nset border 1 back lw 1 {}\nset multiplot\n",
      layout.width, layout.height, color("axis"));
  for (const auto& placed : layout.panels) script += draw_panel(placed, layout);
  if (!layout.samples.empty()) script += draw_samples(layout);
  return script + "unset multiplot\n";
}

}  // namespace galley::figure
