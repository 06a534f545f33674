#pragma once

#include "galley/value/numeral.hpp"

namespace galley {

/// Reads "twenty-one", "two thirds", "三千五百" and the like.
std::optional<Numeral> take_number_words(Cursor& cursor);

/// Reads one "million", "dozen", "万" or "k" after a number.
std::optional<Rational> take_multiplier(Cursor& cursor);

}  // namespace galley
