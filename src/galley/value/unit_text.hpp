#pragma once

#include "galley/value/cursor.hpp"
#include "galley/value/units.hpp"

namespace galley {

/// A published unit. What is not a product of symbols stays one symbol.
Unit parse_unit(std::string_view spelling);

/// A quick test for a word that can be no part of a unit other than one that the table lacks.
bool at_plain_word(Cursor cursor);

/// Reads a unit in running text and moves past it. Its symbols need not be known: "ticks/s".
std::optional<Unit> take_unit(Cursor& cursor);

}  // namespace galley
