#include "galley/cpp/outline.hpp"

#include <algorithm>

#include "galley/base/text.hpp"

namespace galley {
namespace {

using TokenKind = CppToken::Kind;

void add_directive(const CppToken& token, int depth, Outline& outline) {
  std::string text = token.text.substr(1);
  const CppTokens parts = tokenize(text);
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    if (part->kind == TokenKind::comment) text.replace(part->span.begin, part->span.size(), " ");
  }
  const CppTokens code = code_only(parts);
  const std::string name = !code.empty() && code[0].kind == TokenKind::word ? code[0].text : "";
  const std::string operand(trim(trim(text).substr(name.size())));
  outline.directives.push_back({name, operand, token.span, token.line, depth});
  for (std::size_t i = 1; name == "define" && i < code.size(); ++i) {
    if (code[i].kind == TokenKind::word) outline.identifiers.insert(code[i].text);
  }
}

/// The index of the token that closes the bracket at `open`, or the number of tokens.
std::size_t closer_of(const CppTokens& code, std::size_t open, std::string_view opener,
                      std::string_view closer) {
  int depth = 0;
  for (std::size_t i = open; i < code.size() && code[open].text == opener; ++i) {
    depth += (code[i].text == opener) - (code[i].text == closer);
    if (depth == 0) return i;
  }
  return code.size();
}

void add_test(const CppTokens& code, std::size_t at, Outline& outline) {
  std::string_view word = code[at].text;
  take_prefix(word, "DOCTEST_");
  if (!starts_with_any(word, {"TEST_CASE", "SCENARIO"})) return;
  const std::size_t brace = closer_of(code, at + 1, "(", ")") + 1;
  const std::size_t end = closer_of(code, brace, "{", "}");
  if (end == code.size()) return;
  outline.tests.push_back({code[at].line, code[brace].line, code[end].span.begin});
}

/// Empty outside the code.
std::string_view text_at(const CppTokens& code, std::size_t at) {
  return at < code.size() ? std::string_view(code[at].text) : "";
}

void add_word(const CppTokens& code, std::size_t at, Outline& outline) {
  const std::string& word = code[at].text;
  const std::string_view before = text_at(code, at - 1);
  outline.identifiers.insert(word);
  if (before == "::" && text_at(code, at - 2) == "std") outline.standard_names.insert(word);
  if (before == "namespace" && word == "std") outline.standard_names.insert("*");
  add_test(code, at, outline);
}

bool is_doctest_check(std::string_view word) {
  const std::string_view stem = word.substr(0, word.find('_'));
  return is_among(stem, {"CHECK", "REQUIRE"}) &&
         is_among(word.substr(stem.size()),
                  {"", "_FALSE", "_MESSAGE", "_EQ", "_NE", "_LT", "_LE", "_GT", "_GE"});
}

/// For a word outside all brackets and initializers.
void add_outer_word(const CppTokens& code, std::size_t at, Outline& outline) {
  const std::string& word = code[at].text;
  const std::string_view before = text_at(code, at - 1);
  const std::string_view after = text_at(code, at + 1);
  if (is_among(before, {"", ";", "}"})) {
    outline.statement_lines.insert(code[at].line);
    const auto is_condition = [](const Directive& each) { return each.name.starts_with("if"); };
    if (is_doctest_check(word) && after == "(" && outline.certain_check == 0 &&
        std::ranges::none_of(outline.directives, is_condition))
      outline.certain_check = code[at].line;
    return;
  }
  const bool follows_type = code[at - 1].kind == TokenKind::word
                                ? !is_among(before, {"return", "else", "do", "delete", "throw"})
                                : is_among(before, {">", "&", "&&", "*", ",", "["});
  if (follows_type && is_among(after, {"=", ";", "{", "(", ",", "[", "]", ":"}))
    outline.declared.insert(word);
  if (word == "main" && after == "(" && is_among(before, {"int", "auto", "signed", "int32_t"}))
    outline.defines_main = true;
}

}  // namespace

std::string Directive::macro() const {
  return is_among(name, {"define", "undef"}) ? operand.substr(0, operand.find_first_of(" \t("))
                                             : "";
}

Outline outline_of(std::string_view text) {
  const CppTokens tokens = tokenize(text);
  const CppTokens code = code_only(tokens);
  Outline outline;
  std::string due;                  // The closing brackets, innermost last.
  std::vector<std::size_t> braces;  // Where the open ones are.
  std::size_t at = 0;               // In `code`.
  bool in_initializer = false;
  for (const CppToken& token : tokens) {
    if (token.is_unclosed) outline.unclosed = token;
    if (token.kind == TokenKind::directive)
      add_directive(token, static_cast<int>(braces.size()), outline);
    if (token.kind == TokenKind::directive || token.kind == TokenKind::comment) continue;
    if (token.kind == TokenKind::word) add_word(code, at, outline);
    if (token.kind == TokenKind::word && due.empty() && !in_initializer)
      add_outer_word(code, at, outline);
    if (due.empty() && is_among(token.text, {"=", ",", ";", "{"}))
      in_initializer = token.text == "=";
    ++at;
    if (token.kind != TokenKind::mark) continue;
    const char mark = token.text[0];
    if (mark == '{' || mark == '(') due += mark == '{' ? '}' : ')';
    if (mark == '{') braces.push_back(token.span.begin);
    if (mark != '}' && mark != ')') continue;
    if (!due.ends_with(mark)) outline.balanced = false;
    if (due.ends_with('}')) braces.pop_back();
    if (!due.empty()) due.pop_back();
  }
  if (outline.balanced && !outline.unclosed && braces.size() == due.size())
    outline.open_braces = std::move(braces);
  if (!due.empty() || outline.unclosed) outline.balanced = false;
  return outline;
}

bool defines_main(std::string_view text) {
  return contains(text, "main") && outline_of(text).defines_main;
}

Texts includes_of(const Outline& outline) {
  Texts operands;
  for (const Directive& directive : outline.directives) {
    if (directive.name == "include") operands.push_back(directive.operand);
  }
  return operands;
}

}  // namespace galley
