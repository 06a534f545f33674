#include "galley/cpp/statement_ends.hpp"

#include <algorithm>

#include "galley/base/lists.hpp"
#include "galley/cpp/declarations.hpp"

namespace galley {
namespace {

constexpr int deepest_statement = 200;

class EndFinder {
 public:
  EndFinder(const TokenRun& code, std::size_t limit) : code_(code), limit_(limit) {}

  [[nodiscard]] std::size_t end_of(std::size_t at, int depth = 0) const {
    if (at >= limit_ || depth > deepest_statement) return limit_;
    if (code_[at] == "{") return code_.step(at);
    if (starts_control(code_, at)) return end_of_control(at, depth + 1);
    if (code_.is_name(at) && code_[at + 1] == "(") {
      // A macro that brings its own semicolon, or takes a block.
      const std::size_t after = code_.step(at + 1);
      if (code_[after] == "{") return code_.step(after);
      if (looks_like_macro(code_[at]) && code_.starts_line(after) &&
          (after >= limit_ || code_.is_word(after)))
        return after;
    }
    const std::size_t start = skip_specifiers(code_, at);
    const bool opens_scope =
        code_[start] == "namespace" || (code_[start - 1] == "extern" && code_[start + 1] == "{");
    const auto head = read_function_head(code_, at);
    if (head) return end_of_function(code_.step(head->parameters));
    const bool may_be_function =
        code_[at] == "template" && !is_among(code_[start], {"struct", "class", "union", "using"});
    if (opens_scope || may_be_function) return end_of_function(start);
    return code_[start - 1] == "extern" && code_[start] == "\"C\"" ? end_of(start + 1, depth + 1)
                                                                   : end_at_semicolon(at);
  }

 private:
  [[nodiscard]] std::size_t end_at_semicolon(std::size_t at) const {
    while (at < limit_ && code_[at] != ";") at = code_.step(at);
    return at + 1;
  }

  /// From after the parameters. It may turn out to be a prototype or a variable.
  [[nodiscard]] std::size_t end_of_function(std::size_t at) const {
    bool has_initializers = false;
    for (; at < limit_ && code_[at] != ";"; at = code_.step(at)) {
      if (code_[at] == "=" || (code_[at] == "," && !has_initializers)) return end_at_semicolon(at);
      has_initializers = has_initializers || code_[at] == ":";
      if (code_.is_name(at)) at = code_.skip_angles(at + 1) - 1;
      if (code_[at] != "{") continue;
      const bool is_initializer = has_initializers && !is_among(code_[at - 1], {")", "}", "."});
      const bool is_requirement =
          code_[at - 1] == "requires" || code_[code_.partner(at - 1) - 1] == "requires";
      if (!is_initializer && !(is_requirement && code_[code_.step(at)] == "{"))
        return skip_handlers(code_.step(at));
    }
    return at + 1;
  }

  [[nodiscard]] std::size_t skip_handlers(std::size_t at) const {
    while (code_[at] == "catch") at = code_.step(code_.step(at + 1));
    return at;
  }

  [[nodiscard]] std::size_t end_of_control(std::size_t at, int depth) const {
    if (code_[at] == "try") return skip_handlers(code_.step(at + 1));
    if (code_[at] == "do") return end_at_semicolon(end_of(at + 1, depth));
    const std::size_t condition = code_[at + 1] == "constexpr" ? at + 2 : at + 1;
    const std::size_t end = end_of(code_.step(condition), depth);
    return code_[at] == "if" && code_[end] == "else" ? end_of(end + 1, depth) : end;
  }

  const TokenRun& code_;
  std::size_t limit_;
};

}  // namespace

std::size_t end_of_statement(const TokenRun& code, std::size_t at, std::size_t limit) {
  return std::clamp(EndFinder(code, limit).end_of(at), at + 1, limit);
}

bool starts_control(const TokenRun& code, std::size_t at) {
  return is_among(code[at], {"if", "for", "while", "do", "switch", "try"});
}

}  // namespace galley
