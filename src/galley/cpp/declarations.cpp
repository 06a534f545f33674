#include "galley/cpp/declarations.hpp"

#include "galley/base/lists.hpp"

namespace galley {
namespace {

/// Such as `__host__`, or `MYLIB_API` before a type and a name.
bool is_attribute_macro(const TokenRun& code, std::size_t at) {
  if (!code.is_name(at) || !code.is_word(at + 1) || code[at + 1] == "const") return false;
  if (code[at].starts_with("__") && code[at].ends_with("__")) return true;
  return looks_like_macro(code[at]) &&
         (code.is_word(at + 2) || is_among(code[at + 2], {"::", "<", "*", "&"}));
}

/// Past a type without its `*` and `&`; `at` if none starts here.
std::size_t skip_type(const TokenRun& code, std::size_t at) {
  std::size_t end = at;
  while (is_builtin_type(code[end]) || (end > at && code[end] == "const")) ++end;
  if (end > at) return end;
  if (is_among(code[at], {"struct", "class", "union", "enum", "typename"})) ++end;
  const std::size_t after = skip_qualified_name(code, end);
  return after == end ? at : after;
}

std::size_t skip_pointers(const TokenRun& code, std::size_t at) {
  while (is_among(code[at], {"*", "&", "&&", "const", "volatile", "constexpr", "."})) {
    if (code[at] == "." && code[at + 1] != "." && code[at - 1] != ".")
      break;  // Only a pack's dots.
    ++at;
  }
  return at;
}

/// Adds the names of one declarator, and returns what follows it; `at` if there is none.
std::size_t read_declarator(const TokenRun& code, std::size_t at, std::vector<Declarator>& found) {
  const std::size_t name = skip_pointers(code, at);
  const bool is_reference = is_among(code[name - 1], {"&", "&&"});
  if (code[name] == "[" && (is_reference || is_among(code[name - 1], {"auto", "const"}))) {
    for (std::size_t i = name + 1; i < code.partner(name); i += 2) found.push_back({i, false});
    return code.step(name);
  }
  // As in `int (*f)(int)`.
  if (code[name] == "(" && is_among(code[name + 1], {"*", "&"}) && code.is_name(name + 2) &&
      code[name + 3] == ")" && is_among(code[name + 4], {"(", "["})) {
    found.push_back({name + 2, false});
    return name + 4;
  }
  const bool compares = code[name + 1] == "=" && code[name + 2] == "=";
  if (!code.is_name(name) || compares ||
      !is_among(code[name + 1], {"=", ";", "{", "(", "[", ",", ":", ")", ""}))
    return at;
  found.push_back({name, !is_reference && code[name + 1] != "["});
  return name + 1;
}

/// Between parentheses `a * b` is mostly a product, unless it is spaced as declarations are.
bool is_product(const TokenRun& code, const Declaration& declaration, std::size_t start) {
  const std::size_t name = declaration.declarators.front().name;
  return is_among(code[name - 1], {"*", "&", "&&"}) && declaration.type == start &&
         !is_builtin_type(code[start]) && code.is_glued(name) == code.is_glued(name - 1);
}

void add_local_names(const TokenRun& code, std::size_t at, std::set<std::string_view>& local) {
  const std::string_view before = code[at - 1];
  if (is_among(before, {"struct", "class", "union", "enum", "typename", "using"}) &&
      is_among(code[at + 1], {"{", ":", "=", ",", ">", "final"}))
    local.insert(code[at]);
  const bool is_in_list = before == "(" || before == ",";
  if (at > 0 && !is_in_list && !is_among(before, {";", "{", "}", ":"})) return;
  auto declaration = read_declaration(code, at);
  if (!declaration || (is_in_list && is_product(code, *declaration, at))) return;
  for (const Declarator& each : declaration->declarators) {
    local.insert(code[each.name]);
    if (is_in_list && each.is_plain) break;  // The next parameter has a type of its own.
  }
}

}  // namespace

std::size_t skip_specifiers(const TokenRun& code, std::size_t at) {
  while (true) {
    if (code[at] == "template" && code.skip_angles(at + 1) > at + 1) {
      at = code.skip_angles(at + 1);
    } else if (code[at] == "[" && code[at + 1] == "[") {
      at = code.step(at);
    } else if (is_among(code[at], {"alignas", "__attribute__", "__declspec"})) {
      at = code.step(at + 1);
    } else if (is_among(code[at], {"static", "const", "constexpr", "consteval", "constinit",
                                   "inline", "extern", "volatile", "thread_local", "mutable",
                                   "virtual", "explicit", "friend", "typedef"}) ||
               is_attribute_macro(code, at)) {
      ++at;
    } else {
      return at;
    }
  }
}

std::size_t skip_qualified_name(const TokenRun& code, std::size_t at) {
  std::size_t end = at;
  for (std::size_t next = code[at] == "::" ? at + 1 : at;; next = end + 1) {
    if (code[next] == "template") ++next;
    if (code[next] == "decltype") {
      end = code.step(next + 1);
    } else if (code.is_name(next)) {
      end = code.skip_angles(next + 1);
    } else {
      return end;
    }
    if (code[end] != "::") return end;
  }
}

std::vector<Declarator> read_declarators(const TokenRun& code, std::size_t at) {
  std::vector<Declarator> found;
  while (true) {
    std::size_t end = read_declarator(code, at, found);
    if (end == at) return found;
    const bool has_parameters = code[end] == "(";
    while (end < code.size() && !is_among(code[end], {",", ";", ")", "}"})) {
      if (has_parameters && code[end] == "{") return found;
      end = code.is_name(end) ? code.skip_angles(end + 1) : code.step(end);
    }
    if (code[end] != ",") return found;
    at = end + 1;
  }
}

std::optional<Declaration> read_declaration(const TokenRun& code, std::size_t at) {
  Declaration declaration{skip_specifiers(code, at)};
  const std::size_t end = skip_type(code, declaration.type);
  if (end > declaration.type) declaration.declarators = read_declarators(code, end);
  return declaration.declarators.empty() ? std::nullopt : std::optional(declaration);
}

std::optional<FunctionHead> read_function_head(const TokenRun& code, std::size_t at) {
  const std::size_t type = skip_specifiers(code, at);
  const std::size_t after_type = skip_type(code, type);
  if (after_type == type) return std::nullopt;
  // A constructor, destructor or conversion outside its class has no type.
  const bool is_constructor = code[after_type] == "(" && code[after_type - 2] == "::";
  if (is_constructor) return FunctionHead{type, after_type};
  FunctionHead head{code[after_type] == "::" ? type : skip_pointers(code, after_type)};
  std::size_t end = skip_qualified_name(code, head.name);
  if (code[end] == "::") ++end;
  if (code[end] == "~") {
    end += 2;
  } else if (code[end] == "operator") {
    for (end += 2; end < code.size() && !is_among(code[end], {"(", ";", "{"});) ++end;
  }
  head.parameters = end;
  return end > head.name && code[end] == "(" ? std::optional(head) : std::nullopt;
}

std::set<std::string> free_names(const TokenRun& code, std::size_t begin, std::size_t end) {
  std::set<std::string_view> local;
  for (std::size_t at = begin; at < end; ++at) add_local_names(code, at, local);
  std::set<std::string> names;
  for (std::size_t at = begin; at < end; ++at) {
    if (!code.is_name(at)) continue;
    const std::string_view before = code[at - 1] == "template" ? code[at - 2] : code[at - 1];
    if (before == "::" && code.is_name(at - 2)) {
      names.insert(std::string(code[at - 2]).append("::").append(code[at]));
    } else if (before != "." && before != "->" && !(before == "::" && code[at - 2] == ">") &&
               !local.contains(code[at])) {
      names.emplace(code[at]);
    }
  }
  return names;
}

}  // namespace galley
