// Tells the reader where a body has gone that has left the picture.
#include <cmath>

#include "draw.hpp"

namespace book::lab {
namespace {

/// A body beyond the picture: its middle as fractions, and on which sides it is (-1, 0 or 1).
struct Stray {
  point middle;
  int across = 0;
  int down = 0;
  pen style = automatic;
};

/// Points whose bounding box is the body's. Lines, arrows and text are no bodies.
std::vector<point> extremes_of(const Shape& shape) {
  if (shape.kind != Shape::Kind::circle && shape.kind != Shape::Kind::dot) return corners_of(shape);
  return {{shape.from.x - shape.amount, shape.from.y - shape.amount},
          {shape.from.x + shape.amount, shape.from.y + shape.amount}};
}

std::optional<Stray> stray_of(const Animation& film, const Shape& shape) {
  point low{HUGE_VAL, HUGE_VAL};
  point high{-HUGE_VAL, -HUGE_VAL};
  for (const point extreme : extremes_of(shape)) {
    const point where = place_in(film, extreme);
    if (std::isnan(where.x) || std::isnan(where.y)) return std::nullopt;
    low = {where.x < low.x ? where.x : low.x, where.y < low.y ? where.y : low.y};
    high = {where.x > high.x ? where.x : high.x, where.y > high.y ? where.y : high.y};
  }
  const auto side = [](double least, double most) { return most < 0 ? -1 : least > 1 ? 1 : 0; };
  const Stray stray{{(low.x + high.x) / 2, (low.y + high.y) / 2},
                    side(low.x, high.x),
                    side(low.y, high.y),
                    shape.style};
  if (low.x > high.x || (stray.across == 0 && stray.down == 0)) return std::nullopt;
  return stray;
}

std::vector<Stray> strays_of(const Animation& film, const Frame& moment) {
  std::vector<Stray> strays;
  for (const Shape& shape : moment.shapes) {
    if (const auto stray = stray_of(film, shape)) strays.push_back(*stray);
  }
  return strays;
}

/// Searches from the last match on, since frames mostly draw their bodies in one order.
bool stands_among(const std::vector<Stray>& others, const Stray& stray, std::size_t& last) {
  for (std::size_t i = 0; i < others.size(); ++i) {
    const point other = others[(last + i) % others.size()].middle;
    if (other.x != stray.middle.x || other.y != stray.middle.y) continue;
    last = (last + i) % others.size();
    return true;
  }
  return false;
}

/// On the edge, and clear of the corners unless the body is beyond one.
point sign_place(const Stray& stray) {
  const auto along = [](double middle, int side) {
    return side == 0 ? std::fmin(std::fmax(middle, 0.04), 0.96) : side < 0 ? 0.0 : 1.0;
  };
  return {along(stray.middle.x, stray.across), along(stray.middle.y, stray.down)};
}

}  // namespace

std::string exit_signs_svg(const Animation& film, const Frame& moment) {
  static constexpr long long degrees[3][3] = {{225, 270, 315}, {180, 0, 0}, {135, 90, 45}};
  const std::vector<Stray> strays = strays_of(film, moment);
  if (strays.empty()) return {};
  // What has stood in one place outside from the start, as a wall may, has not left.
  const std::vector<Stray> at_first = strays_of(film, film.frames.front());
  std::size_t last = 0;
  std::vector<point> taken;
  Markup out;
  for (const Stray& stray : strays) {
    const point where = sign_place(stray);
    bool crowded = false;
    for (const point other : taken) {
      crowded = crowded || std::fabs(other.x - where.x) + std::fabs(other.y - where.y) < 0.03;
    }
    if (crowded || stands_among(at_first, stray, last)) continue;
    taken.push_back(where);
    (out << "<svg overflow='visible'").at("x", "y", where) << ">";
    out.open("path", "exit", colour_of(stray.style))
        << " transform='rotate(" << degrees[stray.down + 1][stray.across + 1]
        << ")' d='M-1 0l-13-7l3 7l-3 7z'/></svg>";
  }
  return out.text();
}

}  // namespace book::lab
