#pragma once

#include <string>
#include <vector>

#include "galley/figure/chart.hpp"

namespace galley::figure {

inline constexpr double tick_font_size = 12;
inline constexpr double exponent_font_size = 9;

struct Tick {
  double value = 0;
  std::string text;      ///< "0.5", "25%", or the "2×10" of 2×10⁻⁶.
  std::string exponent;  ///< Raised after the text.

  [[nodiscard]] double width() const;
};

/// An axis as it is drawn: its ends and ticks.
struct Scale {
  double low = 0;
  double high = 1;
  bool log = false;
  std::vector<Tick> ticks;

  /// 0 at `low` and 1 at `high`.
  [[nodiscard]] double fraction(double value) const;
  [[nodiscard]] double value_at(double fraction) const;
  /// The distance between the ends, in decades if logarithmic.
  [[nodiscard]] double length() const;
};

enum class Direction { across, upward };

/// Round ends and ticks for an axis that is `pixels` long.
Scale choose_scale(const Axis& axis, double pixels, Direction direction);

/// Moves both ends outward until the scale is `factor` times as long, and marks it anew at the
/// density of an upward axis, so that two axes of one scale have one step.
Scale stretch_scale(const Scale& scale, double factor, const Axis& axis, double pixels);

}  // namespace galley::figure
