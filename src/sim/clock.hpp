/// @file
/// A clock that turns frames of any length into steps of one length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "sim/result.hpp"
#include "sim/spring.hpp"

namespace sim {

// region ticks
/// Time is counted, not measured, so that no decision hangs on rounding.
using Ticks = std::int64_t;

inline constexpr Ticks ticks_per_second = 72000;  ///< The clock's resolution.
inline constexpr Ticks ticks_per_step = 600;      ///< The default step.
// endregion

/// The duration of @p ticks, in s.
constexpr double seconds(Ticks ticks) {
  return static_cast<double>(ticks) / ticks_per_second;
}

/// Steps a spring at a fixed rate, whatever the rate of the display.
///
/// After every call, received() = step_ticks() × steps() + backlog(): time is
/// spent or owed, and never lost.
/// @code
/// Clock clock = *Clock::start(Spring{}, released);
/// *clock.advance(1500);  // -> 2
/// clock.backlog();       // -> 300
/// clock.alpha();         // -> 0.5
/// @endcode
class Clock {
 public:
  /// The step limit that is no limit.
  static constexpr std::int64_t unlimited =
      std::numeric_limits<std::int64_t>::max();

  /// Makes a clock.
  /// @param spring What to simulate; must be valid().
  /// @param state Its state at time zero.
  /// @param step The length of one step; at least one tick.
  /// @return A clock that has received no time yet.
  static Result<Clock> start(Spring spring, State state,
                             Ticks step = ticks_per_step);

  /// Receives the time that a frame took, and spends what it can on steps.
  /// @param elapsed The ticks since the last call. Zero just works off backlog.
  /// @param limit The most steps to take in this call; the rest are postponed.
  /// @return The number of steps taken. If refused, the clock is unchanged.
  Result<std::int64_t> advance(Ticks elapsed, std::int64_t limit = unlimited);

  /// How far the picture is from previous() to current(), from 0 to 1.
  double alpha() const;

  /// The state to draw. It must never be fed back to the simulation.
  State display() const;

  /// The state one step before current().
  State previous() const { return previous_; }
  /// The state after the latest step.
  State current() const { return current_; }
  /// The number of steps taken so far.
  std::int64_t steps() const { return steps_; }
  /// The ticks received but not yet simulated.
  Ticks backlog() const { return backlog_; }
  /// All the ticks ever given to advance().
  Ticks received() const { return received_; }
  /// The length of one step.
  Ticks step_ticks() const { return step_; }

 private:
  Clock(Spring spring, State state, Ticks step)
      : spring_(spring), step_(step), previous_(state), current_(state) {}

  void spend(Ticks elapsed, std::int64_t limit);

  Spring spring_;
  Ticks step_;
  State previous_;
  State current_;
  std::int64_t steps_ = 0;
  Ticks backlog_ = 0;
  Ticks received_ = 0;
};

/// The most frames that schedule() will list.
inline constexpr std::size_t max_scheduled_frames = 1'000'000;

/// Makes up the frames of an imaginary display.
/// @param pattern Frame lengths, each positive, to repeat in order.
/// @param total The time to cover. The last frame is cut short to end on it.
/// @return The length of every frame.
/// @code
/// *schedule({400, 800}, 2000);  // -> {400, 800, 400, 400}
/// @endcode
Result<std::vector<Ticks>> schedule(const std::vector<Ticks>& pattern,
                                    Ticks total);

}  // namespace sim
