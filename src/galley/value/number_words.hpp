#pragma once

#include "galley/value/numeral.hpp"

namespace galley {

/// Reads "twenty-one", "one third", "三千五百" and the like.
std::optional<Numeral> take_number_words(Cursor& cursor);

bool take_ordinal_suffix(Cursor& cursor);
/// "st" for 21, "th" for 11.
std::string_view ordinal_suffix(const mpz_class& number);

/// Reads one "million", "dozen", "万" or "k" after a number.
std::optional<Rational> take_multiplier(Cursor& cursor);

}  // namespace galley
