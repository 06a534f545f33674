#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>

#include "galley/cpp/token_run.hpp"

namespace galley {

/// One of the declarations and statements that an example is made of, as far as its shape tells.
struct Piece {
  enum class Kind {
    statement,
    expression,  ///< A statement that may have a value.
    exit,        ///< The `return` that ends the example or its `main`.
    variable,
    constant,  ///< A variable that needs nothing to run before it.
    alias,
    using_line,
    type,
    function,
    macro_call,  ///< Without a semicolon, so most likely it defines something.
    global,      ///< A namespace, or something else that means what it does only at global scope.
    test,
    directive,
    brace,  ///< Of a plain block, whose statements are pieces too.
  };

  /// Of a variable that is declared alone, and is neither a reference nor an array.
  struct Initializer {
    Span span;  ///< What follows the `=`, or else the name. It may be empty.
    bool is_copied = false;
    bool is_deduced = false;
    bool is_const = false;
  };

  Kind kind = Kind::statement;
  Span span;
  /// A namespace declares "name::member" for each member, and "name::*".
  std::set<std::string> declares;
  std::set<std::string> uses;         ///< See free_names.
  std::set<std::string> words;        ///< Every name in it.
  std::set<std::string> attaches_to;  ///< The types whose users may need it without naming it.
  std::string parameters;             ///< Of a function: what tells it from an overload.
  std::string owner;  ///< The class, namespace or template of which it defines a part.
  std::optional<Initializer> initializer;
  bool is_forward = false;      ///< Declares what is defined elsewhere.
  bool is_inert = false;        ///< A variable whose initialisation has no effect.
  bool needs_lifting = false;   ///< It cannot compile inside a function.
  bool prints = false;          ///< An expression such as `std::cout << x`.
  bool is_in_main = false;      ///< The example's `main` is taken apart too.
  bool is_in_block = false;     ///< It stays where it is, and later examples do not see it.
  bool is_conditional = false;  ///< Under an `#if`.
  bool lacks_result = false;    ///< A function whose `return` is in the part that is left out.

  [[nodiscard]] bool is_variable() const {
    return kind == Kind::variable || kind == Kind::constant;
  }
  /// Whether it does something when the example runs, other than to initialise a variable.
  [[nodiscard]] bool acts() const { return kind == Kind::statement || kind == Kind::expression; }
};

/// Describes the tokens [begin, end), which are one statement or declaration.
Piece read_piece(const TokenRun& code, std::size_t begin, std::size_t end);

}  // namespace galley
