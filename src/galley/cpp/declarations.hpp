#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "galley/cpp/token_run.hpp"

// C++ cannot be parsed without knowing which names are types, so these go by shape. Whoever acts on
// them must let the compiler have the last word. All positions are indices of tokens.

namespace galley {

struct Declarator {
  std::size_t name = 0;
  bool is_plain = true;  ///< Not a reference, an array, or part of a structured binding.
};

/// The start of a declaration: a type, and the names that it is given to.
struct Declaration {
  std::size_t type = 0;  ///< Past the specifiers.
  std::vector<Declarator> declarators;
};

/// Past any attributes, `template <…>` and words such as `static` and `const`.
std::size_t skip_specifiers(const TokenRun& code, std::size_t at);
/// Past a name such as `::a::b<int>::c`; `at` if none starts here.
std::size_t skip_qualified_name(const TokenRun& code, std::size_t at);
/// The declaration of variables, parameters or a function that starts here, if one does.
std::optional<Declaration> read_declaration(const TokenRun& code, std::size_t at);
/// The names in `a = 1, *b, c[2];`.
std::vector<Declarator> read_declarators(const TokenRun& code, std::size_t at);

/// A function up to its parameters.
struct FunctionHead {
  std::size_t name = 0;        ///< The start of its name, with any qualifier.
  std::size_t parameters = 0;  ///< The opening parenthesis.
};

std::optional<FunctionHead> read_function_head(const TokenRun& code, std::size_t at);

/// The names in [begin, end) that nothing there declares. `a::b` gives "a" and "a::b".
std::set<std::string> free_names(const TokenRun& code, std::size_t begin, std::size_t end);

}  // namespace galley
