#pragma once

#include <vector>

#include "galley/model/results.hpp"

namespace galley {

/// Reports each claim and pinned output that holds under only some of these configurations.
Diagnostics check_portability(const Book& book, const std::vector<Results>& runs);

}  // namespace galley
