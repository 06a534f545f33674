#pragma once

#include <string_view>

#include "galley/check/value_match.hpp"

namespace galley {

/// Compares what a comment in `code` says is printed with what was. Unless `is_exact`, an earlier
/// statement may have printed the first lines.
ResultMatch match_printed(const ResultComment& comment, std::string_view code,
                          std::string_view printed, bool is_exact);

}  // namespace galley
