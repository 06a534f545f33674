#pragma once

#include <cstddef>

#include "galley/cpp/token_run.hpp"

namespace galley {

/// Past the statement or declaration that starts at the token `at`, and no further than `limit`.
std::size_t end_of_statement(const TokenRun& code, std::size_t at, std::size_t limit);

/// Whether `if`, `for` or their kin start here.
bool starts_control(const TokenRun& code, std::size_t at);

}  // namespace galley
