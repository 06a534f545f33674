// How the chapter on constraints tells what becomes of a stack.
#pragma once

#include <algorithm>
#include <cmath>
#include <sim/stack.hpp>
#include <utility>

// region fate
struct Range {
  double low, high;
  double swing() const { return (high - low) / 2; }
};

// Moves the stack on, and returns the range of its top box's height. It looks
// after every substep, since a tremor can hide between whole steps.
inline Range watch(sim::Solver solver, sim::Stack& stack, double time) {
  solver.frame /= solver.substeps;
  solver.substeps = 1;
  Range range{stack.back().y, stack.back().y};
  for (long n = std::lround(time / solver.frame); n > 0; --n) {
    stack = *sim::play_frame(solver, std::move(stack));
    range.low = std::min(range.low, stack.back().y);
    range.high = std::max(range.high, stack.back().y);
  }
  return range;
}

enum class Fate { sinks, sags, settles, jitters };

// Compares the first ten seconds with the last ten of two minutes.
inline Fate fate_of(const sim::Solver& solver, sim::Stack stack) {
  const double rounding = 1e-12;  // in m
  const Range first = watch(solver, stack, 10);
  Range last = first;
  for (int i = 0; i < 11 && last.swing() > rounding; ++i) last = watch(solver, stack, 10);

  const bool dying = last.swing() < first.swing() / 4;
  if (!dying) return last.high < first.low ? Fate::sinks : Fate::jitters;
  return last.high < -rounding ? Fate::sags : Fate::settles;
}
// endregion
