#pragma once

#include <cstddef>
#include <vector>

#include "galley/figure/axis_scale.hpp"
#include "galley/figure/chart.hpp"

namespace galley::figure {

/// A rectangle of the picture, in pixels from its top left corner.
struct Box {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return left + width; }
  [[nodiscard]] double bottom() const { return top + height; }
};

/// Where a panel's data goes.
struct Frame {
  Box box;
  Scale x;
  Scale y;

  [[nodiscard]] Point pixel(Point point) const {
    return {box.left + x.fraction(point.x) * box.width,
            box.bottom() - y.fraction(point.y) * box.height};
  }
};

/// About `budget` of the curve's points or fewer, in order, that look like all of them in this
/// frame. The highest and the lowest are always among them.
std::vector<Point> thin(const Curve& curve, const Frame& frame, std::size_t budget);

}  // namespace galley::figure
