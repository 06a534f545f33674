// Draws a body of the engine in a lab. It takes the Body of any chapter.
#pragma once

#include <vector>

template <class Body>
void sketch(const book::canvas& canvas, const Body& body, book::pen pen) {
  using Shape = decltype(body.shape);
  const auto at = [&](double ahead, double left) {
    const auto place = body.position + ahead * body.facing + left * perp(body.facing);
    return book::point{place.x, place.y};
  };
  if (body.shape == Shape::wall) {
    const double far = 100;
    canvas.polygon({at(0, -far), at(0, far), at(-far, far), at(-far, -far)}, pen);
  } else if (body.shape == Shape::disc) {
    canvas.circle(at(0, 0), body.radius, pen);
  } else if constexpr (requires { body.corners; }) {
    std::vector<book::point> outline;
    outline.reserve(body.corners.size());
    for (const auto& corner : body.corners) outline.push_back(at(corner.x, corner.y));
    canvas.polygon(outline, pen);
  }
}
