#pragma once

#include <optional>

#include "galley/value/unit_text.hpp"

namespace galley {

/// Reads what follows a number if it states a unit rather than being plain words. That depends on
/// the unit of the value: "second" and "in" are only words after a count.
std::optional<Unit> take_stated_unit(Cursor& cursor, const Unit& published);

/// What a number in the stated unit is multiplied by to be in the published one. A noun that is
/// merely counted may be missing on one side: "frames per second" is Hz.
std::optional<Rational> stated_conversion(const Unit& stated, const Unit& published);

}  // namespace galley
