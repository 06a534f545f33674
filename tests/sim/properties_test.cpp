#include <doctest/doctest.h>

#include <cmath>

#include "generators.hpp"
#include "sim/bounce.hpp"
#include "sim/clock.hpp"
#include "sim/spring.hpp"
#include "sim/sweep.hpp"

using namespace sim;

namespace {

Spring any_spring() { return {any_between(0.1, 10), any_between(0.1, 100)}; }
State any_state() { return {any_between(0.1, 5), any_between(-5, 5)}; }

}  // namespace

TEST_CASE("any stable semi-implicit run keeps its shadow energy and stays in its band") {
  check_property([] {
    const Spring spring = any_spring();
    const State start = any_state();
    const double h = any_between(0.01, 1.95) / frequency(spring);
    const State end = *integrate(Integrator::semi_implicit, spring, start, h, any_whole(1, 500));
    RC_ASSERT(std::abs(shadow_energy(spring, end, h) / shadow_energy(spring, start, h) - 1) < 1e-9);
    const Band band = *energy_band(spring, start, h);
    RC_ASSERT(energy(spring, end) >= band.low * (1 - 1e-9));
    RC_ASSERT(energy(spring, end) <= band.high * (1 + 1e-9));
  });
}

TEST_CASE("Verlet retraces its steps, and RK4 converges on the exact solution") {
  check_property([] {
    const Spring spring = any_spring();
    const State start = any_state();
    const double h = any_between(0.01, 1.9) / frequency(spring);
    const State there = velocity_verlet(spring, start, h);
    RC_ASSERT(distance(spring, velocity_verlet(spring, there, -h), start) < 1e-12);
    const State fine = *integrate(Integrator::rk4, spring, start, h / 200, 200);
    RC_ASSERT(distance(spring, fine, exact(spring, start, h)) < 1e-7);
  });
}

TEST_CASE("under any frames and limits the ledger balances and the state is that of N steps") {
  check_property([] {
    const Ticks step = any_whole(1, 2000);
    Clock clock = *Clock::start({}, released, step);
    Ticks wall = 0;
    for (int frame = any_whole(1, 20); frame > 0; --frame) {
      const Ticks elapsed = any_whole(0, 9000), limit = any_whole(1, 12);
      const auto taken = *clock.advance(elapsed, limit);
      wall += elapsed;
      RC_ASSERT(wall == step * clock.steps() + clock.backlog());
      RC_ASSERT(taken == limit || (taken < limit && clock.backlog() < step));
      RC_ASSERT(clock.alpha() >= 0 && clock.alpha() <= 1);
    }
    const State direct =
        *integrate(Integrator::semi_implicit, {}, released, seconds(step), clock.steps());
    RC_ASSERT(clock.current() == direct);
  });
}

TEST_CASE("each bounce keeps e squared of the energy, and the point stays above the plane") {
  check_property([] {
    const Floor plane{.gravity = any_between(0.5, 20), .restitution = any_between(0, 1)};
    const Point start{any_between(0.01, 10), any_between(-50, 50)};
    const Flight flight = *time_of_impact(plane, start, any_between(0, 10));
    RC_ASSERT(flight.end.y >= 0);
    if (flight.supported || flight.event_limit_hit) return;
    const double before = energy(start, plane.gravity);
    const double kept = std::pow(plane.restitution, 2 * flight.events);
    RC_ASSERT(std::abs(energy(flight.end, plane.gravity) - kept * before) < 1e-11 * before);
  });
}

TEST_CASE("an elastic end fix gains g times the depth that it repairs") {
  check_property([] {
    const double g = any_between(0.5, 20), dt = any_between(0, 3);
    const Point start{any_between(0, 10), any_between(-50, 50)};
    const double depth = std::fmax(-fly(start, g, dt).y, 0);
    const double gain = energy(*end_fix({.gravity = g}, start, dt), g) - energy(start, g);
    RC_ASSERT(std::abs(gain - g * depth) < 1e-9);
  });
}

TEST_CASE("a sweep agrees with the geometry to within one phase") {
  check_property([] {
    const Scene setting{.top = any_between(0.35, 0.6), .frame = any_between(0.005, 0.05)};
    const double speed = any_between(1, 60), travel = speed * setting.frame;
    const double d = thickness(setting), extra = extra_fall(setting);
    const Sweep full{.speed = speed, .spread = Spread::full_stride};
    const double limit = std::fmin(1, (d - extra) / travel);
    RC_ASSERT(std::abs(measure(setting, {}, {.speed = speed})->rate - limit) <= 0.005);
    RC_ASSERT(std::abs(measure(setting, {}, full)->rate - std::fmin(1, d / (travel + extra))) <=
              0.005);

    const Tally solved = *measure(setting, {Rule::toi}, full);
    RC_ASSERT(solved.rate == 1);
    RC_ASSERT(solved.max_depth <= extra);
    const int enough = int(std::ceil((travel + extra) / d));
    RC_ASSERT(measure(setting, {Rule::substeps, enough}, full)->rate == 1);
  });
}
