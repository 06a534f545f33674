#include "galley/figure/chart_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "galley/figure/label_text.hpp"
#include "galley/figure/palette.hpp"

namespace galley::figure {
namespace {

constexpr double line_label_height = 15;
constexpr double clearance = 4;

/// Spots along everything that is drawn in the frame, a few pixels apart.
std::vector<Point> ink_of(const PlacedPanel& placed) {
  const auto& frame = placed.frame;
  std::vector<Point> ink;
  const auto stroke = [&](Point from, Point to) {
    const double length = std::abs(to.x - from.x) + std::abs(to.y - from.y);
    const int steps = std::isfinite(length) ? static_cast<int>(std::min(length / 3, 300.0)) + 1 : 0;
    for (int i = 0; i < steps; ++i) {
      ink.push_back({to.x + (from.x - to.x) * i / steps, to.y + (from.y - to.y) * i / steps});
    }
  };
  for (const auto& curve : placed.curves) {
    const auto kind = curve.style.kind;
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
      const auto point = frame.pixel(curve.points[i]);
      const auto before = frame.pixel(curve.points[i > 0 ? i - 1 : 0]);
      if (kind == ChartKind::bars) {
        for (const double side : {-16, 0, 16}) {
          stroke({point.x + side, frame.box.bottom()}, {point.x + side, point.y});
        }
      } else if (kind == ChartKind::steps) {
        stroke(before, {point.x, before.y});
        stroke({point.x, before.y}, point);
      } else {
        stroke(kind == ChartKind::points ? point : before, point);
      }
    }
  }
  for (const auto& line : placed.lines)
    stroke(frame.pixel(line.points[0]), frame.pixel(line.points[1]));
  return ink;
}

/// Places beside a line, the best first.
std::vector<Box> candidates(const Box& frame, bool vertical, double line, double width) {
  std::vector<Box> boxes;
  for (const double along : {0.0, 1.0, 0.12, 0.88, 0.25, 0.75, 0.38, 0.62, 0.5}) {
    if (vertical) {
      const double top =
          frame.top + clearance + along * (frame.height - line_label_height - 2 * clearance);
      boxes.push_back({line + clearance + 1, top, width, line_label_height});
      boxes.push_back({line - clearance - 1 - width, top, width, line_label_height});
    } else {
      const double room = std::max(0.0, frame.width - width - 2 * clearance);
      const double left = frame.left + clearance + (1 - along) * room;
      boxes.push_back({left, line - line_label_height - 3, width, line_label_height});
      boxes.push_back({left, line + 3, width, line_label_height});
    }
  }
  return boxes;
}

bool overlap(const Box& one, const Box& other) {
  return one.left < other.right() && other.left < one.right() && one.top < other.bottom() &&
         other.top < one.bottom();
}

double cost_of(const Box& box, const Box& frame, const std::vector<Point>& ink,
               const std::vector<Box>& taken) {
  const double outside = std::max({0.0, frame.left - box.left, box.right() - frame.right(),
                                   frame.top - 10 - box.top, box.bottom() - frame.bottom()});
  const Box around{box.left - 2, box.top - 2, box.width + 4, box.height + 4};
  const auto hidden = std::ranges::count_if(ink, [&](Point spot) {
    return overlap(around, {spot.x, spot.y, 0, 0});
  });
  const auto labels =
      std::ranges::count_if(taken, [&](const Box& other) { return overlap(around, other); });
  return 1e6 * outside + 1e5 * static_cast<double>(labels) + static_cast<double>(hidden);
}

std::string short_number(double value) { return fmt::format("{:g}", std::round(value * 10) / 10); }

}  // namespace

std::vector<Label> place_line_labels(const PlacedPanel& placed) {
  const auto& frame = placed.frame;
  std::vector<Point> ink;
  std::vector<Box> taken;
  std::vector<Label> labels;
  for (const auto& line : placed.lines) {
    if (line.label.empty()) continue;
    if (ink.empty()) ink = ink_of(placed);
    const bool vertical = line.points[0].x == line.points[1].x;
    const double at = vertical ? frame.pixel(line.points[0]).x : frame.pixel(line.points[0]).y;
    const auto cost = [&](const Box& box) { return cost_of(box, frame.box, ink, taken); };
    const double width = text_width(line.label, tick_font_size);
    auto best = std::ranges::min(candidates(frame.box, vertical, at, width), {}, cost);
    best.left = std::max(frame.box.left, std::min(best.left, frame.box.right() - best.width));
    taken.push_back(best);
    // Anchored at the side that has to be exact, since the width is only an estimate.
    const bool from_right = vertical ? best.left < at : best.left > frame.box.left + clearance + 1;
    labels.push_back({.text = line.label,
                      .at = {from_right ? best.right() : best.left, best.bottom() - 3.5},
                      .anchor = from_right ? Label::TextAnchor::end : Label::TextAnchor::start,
                      .size = tick_font_size,
                      .color = line.style.color,
                      .over_data = true});
  }
  return labels;
}

std::string labels_svg(const std::vector<Label>& labels) {
  constexpr std::array anchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
  std::string svg;
  for (const auto& label : labels) {
    const auto x = short_number(label.at.x);
    const auto y = short_number(label.at.y);
    svg += fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}"{})", x, y,
                       short_number(label.size), *light_color(label.color),
                       anchors[static_cast<std::size_t>(label.anchor)]);
    if (label.bold) svg += R"( font-weight="600")";
    if (label.slanted) svg += fmt::format(" transform=\"rotate(-60 {} {})\"", x, y);
    if (label.over_data) {
      svg += fmt::format(
          R"( stroke="{}" stroke-width="3" stroke-linejoin="round" paint-order="stroke")",
          *light_color("paper"));
    }
    svg += ">" + escape_svg(label.text);
    if (!label.exponent.empty()) {
      svg += fmt::format(R"(<tspan dy="-5" font-size="{:g}">{}</tspan>)", exponent_font_size,
                         label.exponent);
    }
    svg += "</text>\n";
  }
  return svg;
}

}  // namespace galley::figure
