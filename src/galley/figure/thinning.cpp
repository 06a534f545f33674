#include "galley/figure/thinning.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "galley/base/lists.hpp"

namespace galley::figure {
namespace {

/// Stands among the indices of kept points where the line is broken.
constexpr std::size_t gap = std::numeric_limits<std::size_t>::max();
using Kept = std::vector<std::size_t>;

bool is_gap(Point point) { return std::isnan(point.y); }

/// Of each run of points in one column of pixels, keeps the first, lowest, highest and last. This
/// is exact for a curve that moves along x, and of little use for one that circles.
Kept by_columns(const std::vector<Point>& pixels, const Box& box, double column_width) {
  const auto column_of = [&](std::size_t i) {
    return std::floor(std::clamp(pixels[i].x, box.left - 9, box.right() + 9) / column_width);
  };
  Kept kept;
  for (std::size_t first = 0; first < pixels.size();) {
    if (is_gap(pixels[first])) {
      if (!kept.empty() && kept.back() != gap) kept.push_back(gap);
      ++first;
      continue;
    }
    std::array<std::size_t, 4> run{first, first, first, first};
    const double column = column_of(first);
    for (; first < pixels.size() && !is_gap(pixels[first]) && column_of(first) == column; ++first) {
      if (pixels[first].y < pixels[run[1]].y) run[1] = first;
      if (pixels[first].y > pixels[run[2]].y) run[2] = first;
      run[3] = first;
    }
    std::ranges::sort(run);
    kept.insert(kept.end(), run.begin(), std::unique(run.begin(), run.end()));
  }
  return kept;
}

/// Which cells of a grid over the frame have been drawn on.
class Ink {
 public:
  Ink(const Box& box, double cell)
      : box_(box),
        cell_(cell),
        columns_(static_cast<std::size_t>(box.width / cell) + 1),
        cells_(columns_ * (static_cast<std::size_t>(box.height / cell) + 1)) {}

  /// Each returns whether a cell was still blank.
  bool draw(Point point) {
    const double x = point.x - box_.left;
    const double y = point.y - box_.top;
    if (!(x >= 0 && x <= box_.width && y >= 0 && y <= box_.height)) return false;
    auto& inked = cells_[static_cast<std::size_t>(y / cell_) * columns_ +
                         static_cast<std::size_t>(x / cell_)];
    const bool blank = inked == 0;
    inked = 1;
    return blank;
  }

  bool draw(Point from, Point to) {
    const double length = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    const int steps = static_cast<int>(std::min(length, 2 * box_.width) / cell_) + 1;
    const Point step{(to.x - from.x) / steps, (to.y - from.y) / steps};
    bool blank = false;
    for (int i = 0; i <= steps; ++i) {
      if (draw({from.x + i * step.x, from.y + i * step.y})) blank = true;
    }
    return blank;
  }

 private:
  Box box_;
  double cell_;
  std::size_t columns_;
  std::vector<char> cells_;
};

/// Keeps what adds ink to the picture, and the peaks. Nothing if that is over the budget.
std::optional<Kept> by_ink(const std::vector<Point>& pixels, bool joined, const Box& box,
                           double cell, std::size_t budget) {
  std::size_t top = gap;
  std::size_t bottom = gap;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (is_gap(pixels[i])) continue;
    if (top == gap || pixels[i].y < pixels[top].y) top = i;
    if (bottom == gap || pixels[i].y > pixels[bottom].y) bottom = i;
  }
  Ink ink(box, cell);
  Kept kept;
  std::size_t from = gap;
  for (std::size_t i = 0; i < pixels.size() && kept.size() <= budget; ++i) {
    const auto point = pixels[i];
    const bool peak = i == top || i == bottom;
    if (is_gap(point)) {
      from = gap;
    } else if (!joined || from == gap) {
      if (ink.draw(point) || peak) {
        if (joined && !kept.empty()) kept.push_back(gap);
        kept.push_back(i);
      }
      from = i;
    } else if (peak || i + 1 == pixels.size() ||
               std::abs(point.x - pixels[from].x) + std::abs(point.y - pixels[from].y) > 2 * cell) {
      if (ink.draw(pixels[from], point) || peak) {
        if (kept.empty() || kept.back() != from) kept.insert(kept.end(), {gap, from});
        kept.push_back(i);
      }
      from = i;
    }
  }
  return kept.size() <= budget ? std::optional(kept) : std::nullopt;
}

Kept choose(const std::vector<Point>& pixels, ChartKind kind, const Box& box, std::size_t budget) {
  const bool joined = kind != ChartKind::points && kind != ChartKind::bars;
  if (kind != ChartKind::points) {
    const double column_width = std::max(0.5, 4.2 * box.width / static_cast<double>(budget));
    auto kept = by_columns(pixels, box, column_width);
    if (kept.size() <= budget + 16) return kept;
  }
  for (double cell = 1;; cell *= 1.4) {
    if (auto kept = by_ink(pixels, joined, box, cell, budget)) return *kept;
  }
}

}  // namespace

std::vector<Point> thin(const Curve& curve, const Frame& frame, std::size_t budget) {
  constexpr std::size_t always_whole = 2000;
  if (curve.points.size() <= std::min(budget, always_whole)) return curve.points;
  const auto pixels = map_each(curve.points, [&](Point point) { return frame.pixel(point); });

  constexpr double nothing = std::numeric_limits<double>::quiet_NaN();
  return map_each(choose(pixels, curve.style.kind, frame.box, budget), [&](std::size_t index) {
    return index == gap ? Point{nothing, nothing} : curve.points[index];
  });
}

}  // namespace galley::figure
