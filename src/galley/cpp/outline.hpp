#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "galley/cpp/lexer.hpp"

namespace galley {

/// A preprocessor line.
struct Directive {
  std::string name;     ///< "include", "define".
  std::string operand;  ///< The rest, on one line and without comments.
  Span span;
  int line = 0;
  int depth = 0;  ///< Of braces.

  /// The macro that it defines or undefines; empty for any other line.
  [[nodiscard]] std::string macro() const;
};

/// The body of a TEST_CASE or one of its kin.
struct TestBody {
  int first_line = 0;   ///< Of the macro's name.
  int brace_line = 0;   ///< Of the opening brace.
  std::size_t end = 0;  ///< The offset of the closing brace.
};

/// What can be told of a snippet's code without compiling it.
struct Outline {
  std::vector<Directive> directives;
  std::vector<TestBody> tests;
  std::set<std::string> identifiers;     ///< Those in its macros too.
  std::set<std::string> standard_names;  ///< Those after `std::`; "*" for `using namespace std`.
  std::set<std::string> declared;        ///< Outside all braces. A guess, good enough for hints.
  std::set<int> statement_lines;         ///< Where something starts outside all braces.
  int certain_check = 0;  ///< The line of a CHECK or REQUIRE that is under no condition, or 0.
  /// A comment or raw string that runs to the end.
  std::optional<CppToken> unclosed;
  bool defines_main = false;
  /// False if it leaves a bracket or comment open, or closes one that it did not open.
  bool balanced = true;
  /// Where the braces are that it leaves open, outermost first, if nothing else is out of balance.
  std::vector<std::size_t> open_braces;
};

Outline outline_of(std::string_view text);
/// Quick for code that does not mention it.
bool defines_main(std::string_view text);
/// What its `#include` lines name, as written.
Texts includes_of(const Outline& outline);

}  // namespace galley
