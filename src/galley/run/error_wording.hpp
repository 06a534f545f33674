#pragma once

#include <optional>
#include <string>
#include <string_view>

// What can be told of an error from the words in which GCC or Clang put it.

namespace galley {

/// What stands between the first pair of single quotes.
std::string first_quoted(std::string_view message);

/// The variable, function or type that is not declared.
std::optional<std::string> undeclared_name(std::string_view message);
/// That, or the member that a class or namespace lacks.
std::optional<std::string> missing_name(std::string_view message);
/// Whether a definition stands inside a function.
bool needs_namespace_scope(std::string_view message);
/// After a syntax error, further errors are mostly its consequences.
bool is_syntax_error(std::string_view message);
bool says_missing_file(std::string_view message);

}  // namespace galley
