#pragma once

#include <string>
#include <string_view>

namespace galley {

/// C++ of the same length and lines, with comments and literals turned into spaces.
std::string without_comments_and_literals(std::string_view code);

/// Whether the code defines `main` at namespace scope.
bool defines_main(std::string_view code);

}  // namespace galley
