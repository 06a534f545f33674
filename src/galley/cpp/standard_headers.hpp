#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "galley/cpp/outline.hpp"

namespace galley {

/// Whether book/prelude.hpp has already included this, as written: "<vector>".
bool is_in_prelude(std::string_view header);
/// The further standard headers from which this code names something, as written: "<map>".
std::set<std::string> implied_headers(const std::vector<const Outline*>& code);
/// Includes each of these headers that the standard library has.
std::string include_lines(const std::set<std::string>& headers);

}  // namespace galley
