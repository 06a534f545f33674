#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "galley/value/exact.hpp"

namespace galley {

/// Angles and cycles are counted apart, so that 1 Hz is never taken for 1 rad/s.
inline constexpr std::array<std::string_view, 10> base_symbols = {
    "m", "kg", "s", "A", "K", "mol", "cd", "bit", "rad", "cycle"};

/// Units in which authors often quote a number without naming them beside it.
inline constexpr std::string_view usual_units[] = {
    "m",   "cm", "mm", "km",  "µm",  "nm",  "s",   "ms",  "µs",   "ns",  "min", "h",
    "d",   "yr", "Hz", "kHz", "MHz", "GHz", "rpm", "m/s", "km/h", "rad", "°",   "kg",
    "g",   "mg", "J",  "kJ",  "MJ",  "kWh", "W",   "kW",  "N",    "kN",  "Pa",  "kPa",
    "bit", "B",  "kB", "KiB", "MB",  "MiB", "GB",  "GiB", "%"};

/// A unit as an exact multiple of powers of `base_symbols`.
struct KnownUnit {
  Rational factor = 1;
  std::array<int, base_symbols.size()> powers{};
  /// Names a scale that converts to no other, such as °C, whose offset is wrong for differences.
  std::string_view lone_scale;
};

/// Looks up a symbol, an English name or a Chinese name, each with any prefix that it takes.
std::optional<KnownUnit> find_unit(std::string_view symbol);
bool is_unit(std::string_view symbol);

/// The SI prefix of a symbol removed: "kpc" gives "pc". Nothing if it starts with none.
std::optional<std::string_view> without_prefix(std::string_view symbol);

/// Whether this is the name of a unit and also an everyday word, like "second" or "turn".
bool is_also_a_word(std::string_view symbol);

}  // namespace galley
