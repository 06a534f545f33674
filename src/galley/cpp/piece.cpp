#include "galley/cpp/piece.hpp"

#include <algorithm>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/cpp/declarations.hpp"
#include "galley/cpp/statement_ends.hpp"

namespace galley {
namespace {

constexpr int deepest_namespace = 16;

class PieceReader {
 public:
  PieceReader(const TokenRun& code, std::size_t begin, std::size_t end, int depth)
      : code_(code), begin_(begin), end_(end), depth_(depth) {}

  Piece run() && {
    piece_.span = code_.span(begin_, end_);
    piece_.uses = free_names(code_, begin_, end_);
    piece_.words = names_in(begin_, end_);
    piece_.kind = classify();
    piece_.needs_lifting = piece_.needs_lifting || is_template();
    for (const std::string& name : piece_.declares) piece_.uses.erase(name);
    return std::move(piece_);
  }

 private:
  using Kind = Piece::Kind;

  [[nodiscard]] bool is_template() const { return code_[begin_] == "template"; }
  [[nodiscard]] bool has_body() const { return code_[end_ - 1] == "}"; }
  [[nodiscard]] bool has_word(std::size_t end, std::string_view word) const {
    for (std::size_t at = begin_; at < end; ++at) {
      if (code_[at] == word) return true;
    }
    return false;
  }
  [[nodiscard]] std::set<std::string> names_in(std::size_t begin, std::size_t end) const {
    std::set<std::string> names;
    for (std::size_t at = begin; at < end; ++at) {
      if (code_.is_name(at)) names.emplace(code_[at]);
    }
    return names;
  }
  void declare(std::size_t at) { piece_.declares.emplace(code_[at]); }

  Kind classify() {
    const std::string_view first = code_[start_];
    if (starts_control(code_, begin_) || code_[begin_] == "{") return Kind::statement;
    if (first == "using") return read_using();
    if (first == "namespace") return read_namespace();
    if (code_[start_ - 1] == "extern" && start_ > begin_ && first.starts_with('"'))
      return read_linkage();
    if (first == "static_assert") return Kind::alias;
    if (first == "concept") return declare(start_ + 1), Kind::type;
    if (const auto kind = read_class()) return *kind;
    if (const auto kind = read_macro_call()) return *kind;
    if (const auto kind = read_function()) return *kind;
    if (const auto declaration = read_declaration(code_, begin_))
      return read_variable(*declaration);
    if (is_template() || is_member_definition()) return read_part_of(start_);
    return read_expression();
  }

  Kind read_expression() {
    const std::size_t name = skip_qualified_name(code_, begin_) - 1;
    piece_.prints = is_among(code_[name], {"cout", "cerr", "clog", "wcout", "printf", "puts",
                                           "fprintf", "print", "println"});
    const bool has_no_value =
        is_among(code_[begin_], {";", "return", "throw", "delete", "break", "continue", "goto",
                                 "case", "default", "assert"}) ||
        code_[begin_ + 1] == ":" || code_[end_ - 1] != ";";
    return has_no_value ? Kind::statement : Kind::expression;
  }

  Kind read_using() {
    if (code_[start_ + 2] == "=") return declare(start_ + 1), Kind::alias;
    if (code_[start_ + 1] == "namespace") {
      piece_.uses = {std::string(code_[end_ - 2]) + "::*", std::string(code_[start_ + 2])};
    } else if (code_.is_name(end_ - 2) && code_[start_ + 1] != "enum") {
      declare(end_ - 2);
      piece_.is_forward = true;
    }
    return Kind::using_line;
  }

  Kind read_namespace() {
    if (code_[start_ + 2] == "=") {
      declare(start_ + 1);
      piece_.uses.insert(std::string(code_[end_ - 2]) + "::*");
      return Kind::alias;
    }
    const std::size_t brace = code_.partner(end_ - 1);
    const bool is_named = code_.is_name(brace - 1);
    const std::string scope = is_named ? std::string(code_[brace - 1]) + "::" : "";
    read_members(scope);
    if (is_named && !piece_.declares.empty()) {
      for (std::size_t at = start_ + 1; at < brace; at += 2)
        piece_.declares.insert(std::string(code_[at]) + "::*");
    }
    return is_named || piece_.declares.empty() ? Kind::global : Kind::type;
  }

  Kind read_linkage() {
    if (code_[start_ + 1] == "{") {
      read_members("");
    } else if (start_ + 1 < end_ && depth_ < deepest_namespace) {
      piece_.declares = PieceReader(code_, start_ + 1, end_, depth_ + 1).run().declares;
    }
    piece_.needs_lifting = true;
    return Kind::global;
  }

  void read_members(const std::string& scope) {
    piece_.needs_lifting = true;
    if (!has_body() || depth_ == deepest_namespace) return;
    for (std::size_t at = code_.partner(end_ - 1) + 1; at < end_ - 1;) {
      const std::size_t end = end_of_statement(code_, at, end_ - 1);
      const Piece member = PieceReader(code_, std::exchange(at, end), end, depth_ + 1).run();
      for (const std::string& name : member.declares) {
        piece_.declares.insert(contains(name, "::") ? name : scope + name);
      }
      for (const std::string& name : member.uses) {
        if (!contains(name, "::")) piece_.uses.insert(scope + name);
      }
      for (const std::string& name : member.attaches_to)
        piece_.attaches_to.insert({name, scope + name});
    }
  }

  /// A specialization, or a member that is defined outside its class.
  Kind read_part_of(std::size_t name) {
    if (code_[name] == "::") ++name;
    if (piece_.owner.empty()) piece_.owner = code_[name];
    std::size_t head_end = name;
    while (head_end < end_ && code_[head_end] != "{") ++head_end;
    piece_.attaches_to = free_names(code_, name, head_end);
    piece_.attaches_to.insert(piece_.owner);
    piece_.needs_lifting = piece_.needs_lifting || has_body();
    return Kind::function;
  }

  /// As in `int A::count = 0;`.
  bool is_member_definition() {
    std::size_t name = start_;
    while (is_builtin_type(code_[name])) ++name;
    if (name == start_) name = skip_qualified_name(code_, start_);
    if (name == start_ || !code_.is_name(name) || skip_qualified_name(code_, name) < name + 3)
      return false;
    piece_.owner = code_[name];
    return true;
  }

  std::optional<Kind> read_class() {
    if (!is_among(code_[start_], {"struct", "class", "union", "enum"})) return std::nullopt;
    const bool is_scoped = is_among(code_[start_ + 1], {"class", "struct"});
    const std::size_t name = skip_specifiers(code_, start_ + (is_scoped ? 2 : 1));
    const std::size_t after = skip_qualified_name(code_, name);
    if (!is_among(code_[after], {"{", ":", ";", "final"})) return std::nullopt;
    if (after > name + 1) return read_part_of(name);
    if (after > name) declare(name);
    piece_.is_forward = code_[after] == ";";
    std::size_t brace = after;
    while (brace < end_ && code_[brace] != "{") ++brace;
    if (brace == end_) return Kind::type;
    if (code_[start_] == "enum" && !is_scoped) {
      for (std::size_t at = brace + 1; at < code_.partner(brace); at = code_.step(at)) {
        if (is_among(code_[at - 1], {"{", ","}) && code_.is_name(at)) declare(at);
      }
    }
    // If the semicolon is missing, a declaration on a later line is not the class's variable.
    const std::vector<Declarator> objects = read_declarators(code_, code_.step(brace));
    for (const Declarator& each : objects) declare(each.name);
    return objects.empty() || has_word(start_, "typedef") ? Kind::type : Kind::variable;
  }

  std::optional<Kind> read_macro_call() {
    if (!code_.is_name(begin_) || code_[begin_ + 1] != "(") return std::nullopt;
    std::string_view name = code_[begin_];
    take_prefix(name, "DOCTEST_");
    if (has_body() && starts_with_any(name, {"TEST_CASE", "SCENARIO", "TEST_SUITE"})) {
      piece_.needs_lifting = true;
      return Kind::test;
    }
    if (has_body()) return Kind::statement;
    if (!looks_like_macro(name)) return std::nullopt;
    piece_.attaches_to = piece_.uses;
    return code_[end_ - 1] == ")" ? Kind::macro_call : Kind::statement;
  }

  /// Tells `int f(int x);` from `Point p(x);`.
  [[nodiscard]] bool has_parameter_types(std::size_t open) const {
    if (code_[open + 1] == ")" || skip_specifiers(code_, open + 1) > open + 1) return true;
    if (is_builtin_type(code_[open + 1])) return !is_among(code_[open + 2], {"(", "{"});
    const std::size_t after = skip_qualified_name(code_, open + 1);
    if (after == open + 1) return false;
    return code_.is_name(after) || (is_among(code_[after], {"*", "&", "&&"}) &&
                                    (code_.is_glued(after) != code_.is_glued(after + 1) ||
                                     is_among(code_[after + 1], {")", ","})));
  }

  std::optional<Kind> read_function() {
    const auto head = read_function_head(code_, begin_);
    if (!head || has_word(start_, "typedef")) return std::nullopt;
    const std::size_t close = code_.partner(head->parameters);
    const bool is_defined = has_body() || code_[end_ - 3] == "=";
    const bool is_prototype = head->name > start_ && (is_template() || code_[start_] == "void" ||
                                                      has_parameter_types(head->parameters));
    if (!(is_defined && (has_body() || is_among(code_[end_ - 2], {"default", "delete"}))) &&
        !is_prototype)
      return std::nullopt;
    const bool is_operator = code_[head->name] == "operator";
    if (!is_operator && head->parameters > head->name + 1) return read_part_of(head->name);
    piece_.is_forward = !is_defined;
    piece_.needs_lifting = has_body();
    piece_.attaches_to = free_names(code_, head->parameters, close);
    if (is_operator) {
      if (code_[head->name + 1] == "\"\"") declare(head->name + 2);
      return is_among(code_[head->name + 1], {"new", "delete"}) ? Kind::global : Kind::function;
    }
    declare(head->name);
    for (std::size_t at = begin_; at < start_ && is_template(); ++at)
      piece_.parameters += code_[at];
    for (std::size_t at = head->parameters; at <= close; ++at) {
      const bool is_parameter =
          code_.is_name(at) && !piece_.uses.contains(code_.token(at).text) && code_[at - 1] != "::";
      if (!is_parameter) piece_.parameters += code_[at];
    }
    // Templates may also differ in their constraints or return types.
    for (std::size_t at = start_; is_template() && at < end_ && code_[at] != "{"; ++at)
      piece_.parameters += code_[at];
    return Kind::function;
  }

  Kind read_variable(const Declaration& declaration) {
    for (const Declarator& each : declaration.declarators) declare(each.name);
    if (has_word(start_, "typedef")) return Kind::alias;
    if (is_template()) return Kind::type;
    piece_.is_forward = has_word(start_, "extern");
    const Declarator& first = declaration.declarators.front();
    const bool is_const = has_word(first.name, "const") && !has_word(first.name, "*");
    const bool is_number = is_builtin_type(code_[start_]) || code_[first.name - 1].ends_with("_t");
    const std::set<std::string> names = names_in(first.name, end_);
    piece_.is_inert = has_word(first.name, "constexpr") || piece_.is_forward ||
                      (is_number && std::ranges::includes(piece_.declares, names));
    if (has_word(first.name, "constexpr") || (is_const && piece_.is_inert)) return Kind::constant;

    const std::size_t after = first.name + 1;
    const bool is_copied = code_[after] == "=";
    const bool is_deduced = has_word(first.name, "auto");
    const bool stands_alone = declaration.declarators.size() == 1 && first.is_plain &&
                              code_[end_ - 1] == ";" && !piece_.is_forward &&
                              !has_word(start_, "thread_local") && code_[start_] != "decltype";
    if (!stands_alone || (is_deduced && (!is_copied || code_[after + 1] == "{")))
      return Kind::variable;
    const std::size_t from = std::min(after + (is_copied ? 1 : 0), end_ - 1);
    piece_.initializer = {{code_.token(from).span.begin, code_.token(end_ - 1).span.begin},
                          is_copied,
                          is_deduced,
                          is_const};
    return Kind::variable;
  }

  const TokenRun& code_;
  std::size_t begin_;
  std::size_t end_;
  int depth_;
  std::size_t start_ = std::min(skip_specifiers(code_, begin_), end_ - 1);
  Piece piece_;
};

}  // namespace

Piece read_piece(const TokenRun& code, std::size_t begin, std::size_t end) {
  return PieceReader(code, begin, end, 0).run();
}

}  // namespace galley
