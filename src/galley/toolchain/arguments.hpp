#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace galley {

/// Lists of command-line arguments, one after another.
std::vector<std::string> concat(std::initializer_list<std::vector<std::string>> lists);

/// The values of `-L DIR` and `-LDIR`, for the option "-L".
std::vector<std::string> option_values(const std::vector<std::string>& arguments,
                                       std::string_view option);

}  // namespace galley
