#pragma once

#include "galley/value/cursor.hpp"

namespace galley {

/// Moves back over the sign of a number that starts here, and gives '-', '+' or zero. A hyphen, a
/// subtraction and the dash of a range are not signs.
char32_t take_sign_back(Cursor& cursor);

/// Moves back over a mark of approximation that ends here.
bool take_approximation_back(Cursor& cursor);

}  // namespace galley
