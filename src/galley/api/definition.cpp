#include "galley/api/definition.hpp"

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/cpp/lexer.hpp"
#include "galley/cpp/outline.hpp"
#include "galley/cpp/quoting.hpp"

namespace galley::api {
namespace {

using TokenKind = CppToken::Kind;

/// The first line of the definition that has `tokens[at]` at the start of a line. Above it may
/// stand a return type, attributes and a template head, and above those a comment.
int first_line_of(const CppTokens& tokens, std::size_t at) {
  int top = tokens[at].line;
  bool in_comment = false;
  for (; at > 0 && tokens[at - 1].last_line + 1 >= tokens[at].line; --at) {
    const CppToken& above = tokens[at - 1];
    if (above.kind == TokenKind::comment) {
      if (at > 1 && tokens[at - 2].last_line == above.line) continue;  // It is about that line.
      if (above.text.starts_with("///<") || read_region_marker(above.text)) break;
      in_comment = true;
    } else if (in_comment || above.kind == TokenKind::directive ||
               (above.line < top && is_among(above.text, {";", "{", "}", ":"}))) {
      break;
    }
    top = above.line;
  }
  return top;
}

/// Without the later branches of each #if that opens from `line` on, since each may open one brace.
CppTokens in_first_branches(CppTokens tokens, int line) {
  std::vector<bool> is_later;
  std::erase_if(tokens, [&](const CppToken& token) {
    if (token.kind == TokenKind::directive && token.line >= line) {
      const std::string name = outline_of(token.text).directives.at(0).name;
      if (name.starts_with("if")) is_later.push_back(false);
      if (name.starts_with("el") && !is_later.empty()) is_later.back() = true;
      if (name == "endif" && !is_later.empty()) is_later.pop_back();
    }
    return is_among(true, is_later);
  });
  return tokens;
}

/// The first line from `line` that ends in `;` or `}` outside braces, unless the next goes on.
int last_line_of(const CppTokens& code, int line) {
  int depth = 0;
  for (std::size_t i = 0; i + 1 < code.size(); ++i) {
    if (code[i].line < line) continue;
    depth += (code[i].text == "{") - (code[i].text == "}");
    if (depth > 0 || code[i + 1].line == code[i].line) continue;
    const bool goes_on = is_among(code[i + 1].text, {"{", ",", ";", ")", "&&", "||", "catch"});
    if (code[i].text == ";" || (code[i].text == "}" && !goes_on)) return code[i].line;
  }
  return code.empty() ? line : code.back().last_line;
}

}  // namespace

Quotation cut_definition(const SourceText& source, int line) {
  const CppTokens tokens = tokenize(source.text());
  const auto start = std::ranges::find_if(tokens, [&](const CppToken& token) {
    return token.last_line >= line && token.kind != TokenKind::comment;
  });
  if (start == tokens.end()) return {};
  const int first = first_line_of(tokens, static_cast<std::size_t>(start - tokens.begin()));
  const int last = start->kind == TokenKind::directive
                       ? start->last_line
                       : last_line_of(code_only(in_first_branches(tokens, line)), line);
  return quote_lines(source, {static_cast<std::size_t>(first - 1),
                              static_cast<std::size_t>(std::max(first, last))});
}

}  // namespace galley::api
