#pragma once

#include "galley/value/operators.hpp"

namespace galley {

/// Applies `abs`, `mean` or the like, as `apply_binary` does an operator.
void apply_function(std::string_view name, const std::vector<Operand>& arguments, Operand& result);

}  // namespace galley
