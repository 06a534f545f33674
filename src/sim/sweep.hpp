/// @file
/// How often a rule catches the ball: measured over phases, and predicted.
#pragma once

#include "sim/plate.hpp"
#include "sim/result.hpp"

namespace sim {

/// The range of heights above the plate over which a sweep spreads its starts.
enum class Spread {
  travel,       ///< Vh: a frame's travel at the starting speed.
  full_stride,  ///< Vh + gh²: all that the ball falls in its first frame.
};

/// A family of trials that differ only in their starting height.
struct Sweep {
  double speed = 20;               ///< V, downward, in m/s; positive.
  int phases = 200;                ///< The number of trials; at least 1.
  Spread spread = Spread::travel;  ///< Where they start.
};

/// The state in which trial number @p phase of @p sweep starts in
/// @p scene. Phases count from 0, the start nearest to the plate.
Result<Point> start_of(const Scene& scene, Sweep sweep, int phase);

/// The outcome of a sweep.
struct Tally {
  int caught = 0;        ///< The trials that ended in a catch.
  int sunk = 0;          ///< Those of them that were caught below the top.
  double rate = 0;       ///< The share of all trials that were caught.
  double max_depth = 0;  ///< The deepest catch, in m. Misses do not count.
};

/// Drops the ball in @p scene once from every start of @p sweep.
/// @return What @p detector caught.
/// @code
/// const Scene scene;
/// measure(scene, {Rule::toi}, {.speed = 20})->rate;  // -> 1.00
/// predicted_rate(scene, {Rule::discrete}, 20);       // -> 0.45
/// @endcode
Result<Tally> measure(const Scene& scene, Detector detector, Sweep sweep);

/// How far a ball at a steady @p speed moves in @p scene between two
/// checks of @p detector, in m: Vh, Vh/n, or zero for the time of impact.
double check_spacing(const Scene& scene, Detector detector, double speed);

/// The catch rate that geometry alone predicts for @p detector at
/// @p speed in @p scene: thickness over check_spacing(), and at most 1.
double predicted_rate(const Scene& scene, Detector detector, double speed);

/// gh² for @p scene: what gravity adds to a frame's fall, in m.
double extra_fall(const Scene& scene);

/// d/h − gh for @p scene: the highest speed at which the discrete rule
/// cannot miss, in m/s.
double critical_speed(const Scene& scene);

}  // namespace sim
