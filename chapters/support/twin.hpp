// A scene of the engine, built again in Box2D. It takes the World of any chapter.
#pragma once

#include <box2d/box2d.h>

#include <cmath>
#include <cstddef>
#include <vector>

template <class Vec>
b2Vec2 to_box2d(Vec v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

template <class Body>
b2PolygonShape polygon_of(const Body& body) {
  const float far = 100;
  b2PolygonShape shape;
  shape.SetAsBox(far, far, {-far, 0}, 0);  // A wall is a large box.
  if constexpr (requires { body.corners; }) {
    std::vector<b2Vec2> corners;
    corners.reserve(body.corners.size());
    for (const auto& corner : body.corners) corners.push_back(to_box2d(corner));
    if (!corners.empty()) shape.Set(corners.data(), static_cast<int>(corners.size()));
  }
  return shape;
}

template <class Body>
float angle_of(const Body& body) {
  return static_cast<float>(std::atan2(body.facing.y, body.facing.x));
}

class Twin {
 public:
  template <class World>
  explicit Twin(const World& world) : world_(to_box2d(world.gravity)) {
    world_.SetAllowSleeping(false);
    b2FixtureDef surface;
    surface.restitution = static_cast<float>(world.restitution);
    surface.restitutionThreshold = 0;
    surface.friction = 0;
    if constexpr (requires { world.friction; }) {
      surface.friction = static_cast<float>(world.friction);
    }
    for (const auto& body : world.bodies) add(body, surface);
  }

  void step(double h) {
    const int velocity_sweeps = 8, position_sweeps = 3;
    world_.Step(static_cast<float>(h), velocity_sweeps, position_sweeps);
  }

  b2Body& operator[](std::size_t index) { return *bodies_.at(index); }

 private:
  template <class Body>
  void add(const Body& body, b2FixtureDef surface) {
    b2BodyDef state;
    state.type = body.inverse_mass > 0 ? b2_dynamicBody : b2_staticBody;
    state.position = to_box2d(body.position);
    state.angle = angle_of(body);
    state.linearVelocity = to_box2d(body.velocity);
    b2MassData mass{static_cast<float>(1 / body.inverse_mass), {0, 0}, 0};
    if constexpr (requires { body.spin; }) {
      state.angularVelocity = static_cast<float>(body.spin);
      mass.I = static_cast<float>(1 / body.inverse_inertia);
    }
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(body.radius);
    const b2PolygonShape polygon = polygon_of(body);
    surface.shape = &polygon;
    if (body.shape == decltype(body.shape)::disc) surface.shape = &circle;

    b2Body* copy = bodies_.emplace_back(world_.CreateBody(&state));
    copy->CreateFixture(&surface);
    copy->SetMassData(&mass);
  }

  b2World world_;
  std::vector<b2Body*> bodies_;
};
