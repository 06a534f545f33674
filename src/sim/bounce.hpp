/// @file
/// A point that bounces on the plane y = 0, wrongly and rightly.
#pragma once

#include "sim/point.hpp"
#include "sim/result.hpp"

namespace sim {

// region floor
/// The plane y = 0, the gravity above it, and when to stop bouncing.
struct Floor {
  double gravity = 2;        ///< g, downward, in m/s².
  double restitution = 1;    ///< e: the share of speed that a bounce returns.
  double rest_speed = 1e-6;  ///< On the plane, this slow is at rest; in m/s.
  int max_events = 64;       ///< The most bounces in one call.
};
// endregion

/// The energy of @p p under gravity @p g, in J.
double energy(Point p, double g);

/// Free flight, in closed form. It knows of no plane: heights may be negative.
/// @return Where @p p is after @p t seconds under gravity @p g.
Point fly(Point p, double g, double t);

/// The next meeting of a point with the plane.
struct Impact {
  double time = 0;   ///< τ, from now, in s.
  double speed = 0;  ///< w, on arrival, in m/s.
};

/// Solves for the next impact, in closed form.
/// @param p A point on or above the plane. If it is just leaving the plane,
/// the answer is its return.
/// @param g Gravity; must be positive.
/// @return When and how fast the point lands.
/// @code
/// const Impact impact = *next_impact({.y = 1, .v = 0}, 2);
/// // impact.time == 1.0
/// // impact.speed == 2.0
/// @endcode
Result<Impact> next_impact(Point p, double g);

/// The wrong method: fly the whole step, then lift the point if it has sunk.
/// @param floor The plane. Its rest speed and event cap play no part.
/// @param p A point on or above it.
/// @param dt The step, in s; may be zero.
/// @return The point after the step.
Result<Point> end_fix(Floor floor, Point p, double dt);

/// What became of a point during one call of time_of_impact().
struct Flight {
  Point end;                     ///< Its state at the end of the step.
  int events = 0;                ///< The number of bounces.
  double last_impact = 0;        ///< When the last one was, in s; else zero.
  bool supported = false;        ///< It came to rest on the plane.
  bool event_limit_hit = false;  ///< It was stopped by force: not physics.
};

/// The right method: fly to each impact, bounce, and spend the time left.
///
/// Callers must read Flight::event_limit_hit: the cap throws energy away.
/// @param floor The plane.
/// @param p A point on or above it.
/// @param dt The step, in s; may be zero.
/// @return The point after the step, and what happened on the way.
/// @code
/// const Flight flight = *time_of_impact(Floor{}, {.y = 1, .v = 0}, 1.5);
/// // flight.events == 1
/// // flight.end.y == 0.75
/// @endcode
Result<Flight> time_of_impact(Floor floor, Point p, double dt);

}  // namespace sim
