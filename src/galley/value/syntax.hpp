#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "galley/value/expression.hpp"

namespace galley {

/// A node of an expression's tree.
struct Syntax {
  enum class Kind {
    number,
    string,
    truth,
    name,
    call,
    index,
    unary,
    /// Operands of one precedence, taken from the left, with `operators` between them.
    chain,
  };
  Kind kind = Kind::number;
  std::string text;     ///< The literal, name, function or unary operator.
  std::string chapter;  ///< Of a name in another chapter.
  std::vector<Syntax> operands;
  std::vector<std::string> operators;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Whether a published name may hold this character.
bool is_name_character(char32_t character);

/// Throws ExpressionError.
Syntax parse_expression(std::string_view expression);

/// Throws an ExpressionError that points at the node.
[[noreturn]] void refuse(const Syntax& where, std::string code, std::string message,
                         std::string hint = "");

}  // namespace galley
