#include "galley/run/error_wording.hpp"

#include "galley/base/text.hpp"

namespace galley {

std::string first_quoted(std::string_view message) {
  const std::size_t open = message.find('\'');
  if (open == message.npos) return "";
  return std::string(message.substr(open + 1, message.find('\'', open + 1) - open - 1));
}

std::optional<std::string> undeclared_name(std::string_view message) {
  if (!contains_any(message, {"not declared", "not been declared", "undeclared identifier",
                              "unknown type name", "does not name a type", "no template named"})) {
    return std::nullopt;
  }
  return first_quoted(message);
}

std::optional<std::string> missing_name(std::string_view message) {
  const std::size_t named = message.find("no member named ");
  if (named != message.npos) return first_quoted(message.substr(named));
  if (contains(message, "is not a member of")) return first_quoted(message);
  return undeclared_name(message);
}

bool needs_namespace_scope(std::string_view message) {
  return contains_any(message, {"definition is not allowed", "cannot appear at block scope",
                                "can only be defined in", "can only be declared in"});
}

bool says_missing_file(std::string_view message) {
  return contains_any(message, {"No such file or directory", "file not found"});
}

bool is_syntax_error(std::string_view message) {
  return message.starts_with("expected ") || needs_namespace_scope(message) ||
         contains_any(message, {"unterminated", "missing terminating", "extraneous closing"});
}

}  // namespace galley
