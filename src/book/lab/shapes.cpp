#include <cmath>
#include <utility>

#include "draw.hpp"

namespace book::lab {
namespace {

class Painter {
 public:
  Painter(const Animation& film, Markup& out) : film_(film), out_(out) {}

  void paint(const Shape& shape) {
    if (!is_finite(shape.from) || !is_finite(shape.to) || !std::isfinite(shape.amount)) return;
    switch (shape.kind) {
      case Shape::Kind::circle:
        return circle(shape);
      case Shape::Kind::dot:
        unstretched().open("circle", "dot", shape.style).at("cx", "cy", place(shape.from))
            << ((shape.style & thick) != 0  ? " r='4.5'/>"
                : (shape.style & thin) != 0 ? " r='1.75'/>"
                                            : " r='3'/>");
        return;
      case Shape::Kind::box:
      case Shape::Kind::polygon:
        return polygon(corners_of(shape), "solid", shape.style);
      case Shape::Kind::line:
        return line(shape.from, shape.to, shape.style);
      case Shape::Kind::arrow:
        return arrow(shape);
      case Shape::Kind::text:
        unstretched().open("text", "label", shape.style).at("x", "y", place(shape.from))
            << " dy='.35em'>" << Words{translate(shape.words)} << "</text>";
    }
  }

  /// Polygons that follow one another share one stretched picture, which this ends.
  Markup& unstretched() { return std::exchange(stretched_, false) ? out_ << "</svg>" : out_; }

 private:
  [[nodiscard]] double width() const { return film_.x.max - film_.x.min; }
  [[nodiscard]] double height() const { return film_.y.max - film_.y.min; }
  /// What SVG takes a percentage of when a length has no direction.
  [[nodiscard]] double diagonal() const {
    return std::sqrt((width() * width() + height() * height()) / 2);
  }
  [[nodiscard]] point place(point world) const { return place_in(film_, world); }

  void circle(const Shape& shape) {
    unstretched().open("circle", "solid", shape.style).at("cx", "cy", place(shape.from))
        << " r='" << Percent{std::fabs(shape.amount) / diagonal()} << "'/>";
  }

  void line(point start, point end, pen style) {
    point from = place(start);
    point to = place(end);
    if (!clip(from, to)) return;
    unstretched().open("line", "stroke", style).at("x1", "y1", from).at("x2", "y2", to) << "/>";
  }

  void polygon(const std::vector<point>& corners, std::string_view kind, pen style) {
    for (const point corner : corners) {
      if (!is_finite(corner)) return;
    }
    if (!std::exchange(stretched_, true)) out_.open_outline();
    out_.open("polygon", kind, style) << " points='";
    for (const point corner : corners) out_.vertex(place(corner));
    out_ << "'/>";
  }

  void arrow(const Shape& shape) {
    const point along{shape.to.x - shape.from.x, shape.to.y - shape.from.y};
    const double length = std::sqrt(along.x * along.x + along.y * along.y);
    if (!(length > 0) || !std::isfinite(length)) return;
    const double head = std::fmin(0.024 * diagonal() / length, 0.6);
    const point neck{shape.to.x - head * along.x, shape.to.y - head * along.y};
    const point side{-0.42 * head * along.y, 0.42 * head * along.x};
    line(shape.from, neck, shape.style);
    polygon({shape.to, {neck.x + side.x, neck.y + side.y}, {neck.x - side.x, neck.y - side.y}},
            "head", static_cast<pen>(shape.style & (15U | faint)));
  }

  const Animation& film_;
  Markup& out_;
  bool stretched_ = false;
};

}  // namespace

std::vector<point> corners_of(const Shape& shape) {
  if (shape.kind != Shape::Kind::box) return shape.corners;
  const point centre{(shape.from.x + shape.to.x) / 2, (shape.from.y + shape.to.y) / 2};
  const double cosine = std::cos(shape.amount);
  const double sine = std::sin(shape.amount);
  const auto turned = [&](double x, double y) {
    return point{centre.x + (x - centre.x) * cosine - (y - centre.y) * sine,
                 centre.y + (x - centre.x) * sine + (y - centre.y) * cosine};
  };
  return {turned(shape.from.x, shape.from.y), turned(shape.to.x, shape.from.y),
          turned(shape.to.x, shape.to.y), turned(shape.from.x, shape.to.y)};
}

double aspect_of(const Animation& film) {
  return (film.x.max - film.x.min) / (film.y.max - film.y.min);
}

point place_in(const Animation& film, point world) {
  return {(world.x - film.x.min) / (film.x.max - film.x.min),
          (film.y.max - world.y) / (film.y.max - film.y.min)};
}

std::string handle_svg(const Control& control) {
  Markup out;
  out.open("g", "grip", colour_of(control.style) == automatic ? accent : colour_of(control.style))
      << "><circle r='11'/><path d='";
  // Arrowheads show which ways it moves.
  if (control.x.min < control.x.max) out << "M-8.5 0l3.5-3v6zM8.5 0l-3.5-3v6z";
  if (control.y.min < control.y.max) out << "M0-8.5l-3 3.5h6zM0 8.5l-3-3.5h6z";
  return (out << "'/></g>").text();
}

std::string layer_svg(const Animation& film, const Layer& layer) {
  Markup out;
  Painter painter(film, out);
  for (const Shape& shape : layer) painter.paint(shape);
  return painter.unstretched().text();
}

}  // namespace book::lab
