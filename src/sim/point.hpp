/// @file
/// The body of the contact experiments.
#pragma once

#include <cmath>

namespace sim {

/// A point of unit mass that moves along the vertical. Up is positive.
struct Point {
  double y = 0;  ///< Height, in m.
  double v = 0;  ///< Velocity, in m/s.
};

/// Whether both numbers of @p p are finite.
/// @code
/// finite(Point{.y = 1, .v = INFINITY});  // false
/// @endcode
inline bool finite(Point p) {
  return std::isfinite(p.y) && std::isfinite(p.v);
}

}  // namespace sim
