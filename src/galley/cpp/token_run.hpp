#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "galley/cpp/lexer.hpp"

namespace galley {

/// Tokens of code, for parsers that look ahead and behind. Any index may be asked for, except of
/// token() and span().
class TokenRun {
 public:
  explicit TokenRun(CppTokens code);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] const CppToken& token(std::size_t at) const { return tokens_[at]; }
  /// Empty outside the code.
  [[nodiscard]] std::string_view operator[](std::size_t at) const {
    return at < size() ? std::string_view(tokens_[at].text) : "";
  }
  [[nodiscard]] bool is_word(std::size_t at) const {
    return at < size() && tokens_[at].kind == CppToken::Kind::word;
  }
  /// A word that is no keyword.
  [[nodiscard]] bool is_name(std::size_t at) const { return at < size() && is_name_[at]; }
  /// Whether nothing stands between this token and the one before.
  [[nodiscard]] bool is_glued(std::size_t at) const;
  [[nodiscard]] bool starts_line(std::size_t at) const;
  [[nodiscard]] bool is_balanced() const { return is_balanced_; }
  /// The other bracket of a pair; `at` itself for any other token.
  [[nodiscard]] std::size_t partner(std::size_t at) const {
    return at < size() ? partners_[at] : at;
  }
  /// The next token, or the one after the group that a bracket opens here.
  [[nodiscard]] std::size_t step(std::size_t at) const;
  /// Past the template arguments that open here; `at` if none do.
  [[nodiscard]] std::size_t skip_angles(std::size_t at) const;
  /// The bytes of the tokens [begin, end), of which there is at least one.
  [[nodiscard]] Span span(std::size_t begin, std::size_t end) const {
    return {tokens_[begin].span.begin, tokens_[end - 1].span.end};
  }

 private:
  CppTokens tokens_;
  std::vector<std::size_t> partners_;
  std::vector<bool> is_name_;
  bool is_balanced_ = true;
};

/// `int`, `unsigned`, `auto` and their kin.
bool is_builtin_type(std::string_view word);
/// Spelt in capitals, as macros are.
bool looks_like_macro(std::string_view word);

}  // namespace galley
