/// @file
/// A mass on an ideal spring, and four ways to step it through time.
#pragma once

#include <cstdint>

#include "sim/result.hpp"

namespace sim {

// region model
/// An ideal spring with a mass on its end. There is no damping.
struct Spring {
  double mass = 1;       ///< m, in kg.
  double stiffness = 4;  ///< k, in N/m.
};

/// All there is to know about the mass at one instant.
struct State {
  double x = 0;  ///< Displacement from rest, in m.
  double v = 0;  ///< Velocity, in m/s.
};
// endregion

/// Where the book's experiments begin: pulled aside and let go.
inline constexpr State released{.x = 1, .v = 0};

/// Whether @p a and @p b have equal displacement and velocity.
constexpr bool operator==(State a, State b) {
  return a.x == b.x && a.v == b.v;
}

/// Whether both numbers of @p s are finite.
bool finite(State s);

/// Whether mass, stiffness and their ratio in @p spring are positive.
bool valid(Spring spring);

/// The angular frequency ω = √(k/m) of @p spring, in rad/s.
double frequency(Spring spring);

/// The acceleration that @p spring causes at displacement @p x.
double acceleration(Spring spring, double x);

/// The kinetic plus potential energy of @p spring in state @p s, in J.
double energy(Spring spring, State s);

/// The true state of @p spring at @p t seconds after @p start.
State exact(Spring spring, State start, double t);

/// The distance from @p a to @p b in the plane (x, v/ω), where the true
/// orbit of @p spring is a circle; in m.
double distance(Spring spring, State a, State b);

/// First order. Gains energy at every step, however short.
/// @return The state of @p spring one step of @p h seconds after @p s.
State explicit_euler(Spring spring, State s, double h);

/// First order, velocity first. Keeps the energy in a band while hω < 2.
/// @return The state of @p spring one step of @p h seconds after @p s.
State semi_implicit_euler(Spring spring, State s, double h);

/// Second order. Keeps the energy in a narrower band while hω < 2.
/// @return The state of @p spring one step of @p h seconds after @p s.
State velocity_verlet(Spring spring, State s, double h);

/// Fourth order. Loses a little energy at every step while hω < √8.
/// @return The state of @p spring one step of @p h seconds after @p s.
State runge_kutta(Spring spring, State s, double h);

/// A choice among the four step functions.
enum class Integrator {
  explicit_euler,  ///< See sim::explicit_euler().
  semi_implicit,   ///< See sim::semi_implicit_euler().
  verlet,          ///< See sim::velocity_verlet().
  rk4,             ///< See sim::runge_kutta().
};

/// Takes equal steps, checking what goes in and what comes out.
/// @param method The step function.
/// @param spring The spring; must be valid().
/// @param s The state to start from; must be finite().
/// @param h The step, in s; must be positive.
/// @param steps How many to take; may be zero.
/// @return The last state. Refused if it overflows, as unstable runs do.
/// @code
/// const Spring spring;
/// energy(spring, released);  // -> 2.00
/// const auto end =
///     integrate(Integrator::explicit_euler, spring, released, 0.1, 10);
/// energy(spring, *end);  // -> 2.96
/// @endcode
Result<State> integrate(Integrator method, Spring spring, State s, double h,
                        std::int64_t steps = 1);

/// Crosses an interval in equal semi-implicit steps.
/// @param spring The spring.
/// @param s The state at the start of the interval.
/// @param interval Its length H, in s; must be positive.
/// @param count The number of steps; at least one.
/// @return The state at the end of the interval.
Result<State> substep(Spring spring, State s, double interval, int count);

/// Whether semi-implicit Euler keeps @p spring bounded with the step
/// @p h: strictly hω < 2.
bool stable(Spring spring, double h);

/// E − hkxv/2 for @p spring in state @p s: what semi-implicit Euler
/// with the step @p h conserves in place of the energy.
double shadow_energy(Spring spring, State s, double h);

/// A closed range of energies.
struct Band {
  double low = 0;   ///< In J.
  double high = 0;  ///< In J.
};

/// The energies that semi-implicit Euler can reach with @p spring from
/// @p start with the step @p h. Refused unless the step is stable().
Result<Band> energy_band(Spring spring, State start, double h);

}  // namespace sim
