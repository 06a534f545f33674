#include "galley/cpp/outline.hpp"

#include <algorithm>

#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr std::string_view no_break_space = "\u00a0";

bool is_word_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
         is_digit(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

struct Token {
  std::string_view text;
  std::size_t offset = 0;
  int line = 0;

  [[nodiscard]] bool is_identifier() const { return is_word_byte(text[0]) && !is_digit(text[0]); }
};

/// Yields words, numbers and single marks; a literal comes as its quote alone.
class Lexer {
 public:
  Lexer(std::string_view code, Outline& outline) : code_(code), outline_(outline) {}

  std::vector<Token> run() {
    while (at_ < code_.size()) {
      if (skip_comment()) continue;
      const char byte = code_[at_];
      if (byte == '\n' || byte == ' ' || byte == '\t' || byte == '\r' || byte == '\f') {
        line_is_blank_ = line_is_blank_ || byte == '\n';
        move_to(at_ + 1);
      } else if (sees(no_break_space)) {
        outline_.no_break_spaces.push_back(at_);
        move_to(at_ + no_break_space.size());
      } else if (byte == '#' && line_is_blank_) {
        read_directive();
      } else {
        line_is_blank_ = false;
        read_token();
      }
    }
    if (!brackets_.empty()) outline_.balanced = false;
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] bool sees(std::string_view text) const {
    return code_.substr(at_).starts_with(text);
  }

  void move_to(std::size_t offset) {
    for (offset = std::min(offset, code_.size()); at_ < offset; ++at_) line_ += code_[at_] == '\n';
  }

  void move_past(std::string_view closer, std::size_t from) {
    const std::size_t found = code_.find(closer, from);
    if (found == code_.npos) outline_.balanced = false;
    move_to(found == code_.npos ? found : found + closer.size());
  }

  bool skip_comment() {
    if (sees("/*")) {
      move_past("*/", at_ + 2);
    } else if (sees("//")) {
      while (at_ < code_.size() && code_[at_] != '\n') move_to(at_ + (sees("\\\n") ? 2 : 1));
    } else {
      return false;
    }
    return true;
  }

  void skip_quoted(char closer) {
    move_to(at_ + 1);
    while (at_ < code_.size() && code_[at_] != closer && code_[at_] != '\n') {
      move_to(at_ + (code_[at_] == '\\' ? 2 : 1));
    }
    if (at_ < code_.size() && code_[at_] == closer) move_to(at_ + 1);
  }

  void read_directive() {
    Directive directive{.span = {at_, at_}, .line = line_};
    directive.depth = static_cast<int>(std::count(brackets_.begin(), brackets_.end(), '}'));
    std::string text;
    for (move_to(at_ + 1); at_ < code_.size() && code_[at_] != '\n';) {
      const std::size_t start = at_;
      if (skip_comment()) {
        text += ' ';
      } else if (sees(no_break_space)) {
        outline_.no_break_spaces.push_back(at_);
        move_to(at_ + no_break_space.size());
        text += ' ';
      } else if (sees("\\\n")) {
        move_to(at_ + 2);
      } else {
        code_[at_] == '"' ? skip_quoted('"') : move_to(at_ + 1);
        text += code_.substr(start, at_ - start);
      }
    }
    const std::string_view words = trim(text);
    const auto name_end = std::find_if_not(words.begin(), words.end(), is_word_byte);
    directive.name.assign(words.begin(), name_end);
    directive.operand = trim(words.substr(directive.name.size()));
    directive.span.end = at_;
    outline_.directives.push_back(std::move(directive));
  }

  void read_token() {
    const std::size_t start = at_;
    const char first = code_[at_];
    Token token{code_.substr(start, 1), start, line_};
    if (first == '"' || first == '\'') {
      skip_quoted(first);
    } else if (is_word_byte(first)) {
      while (at_ < code_.size() && !sees(no_break_space) &&
             (is_word_byte(code_[at_]) || (is_digit(first) && sees("'")))) {
        ++at_;
      }
      token.text = code_.substr(start, at_ - start);
      if (token.text.ends_with('R') && token.text.size() <= 3 && sees("\"")) {
        const std::size_t open = std::min(code_.find('(', at_), code_.size());
        token.text = code_.substr(at_, 1);
        move_past(")" + std::string(code_.substr(at_ + 1, open - at_ - 1)) + "\"", open);
      }
    } else {
      match_bracket(first);
      move_to(at_ + 1);
    }
    tokens_.push_back(token);
  }

  void match_bracket(char mark) {
    if (mark == '{' || mark == '(') brackets_ += mark == '{' ? '}' : ')';
    if (mark != '}' && mark != ')') return;
    if (!brackets_.ends_with(mark)) outline_.balanced = false;
    if (!brackets_.empty()) brackets_.pop_back();
  }

  std::string_view code_;
  Outline& outline_;
  std::size_t at_ = 0;
  int line_ = 1;
  bool line_is_blank_ = true;
  std::string brackets_;  ///< The closers that are due.
  std::vector<Token> tokens_;
};

bool opens_test(std::string_view word) {
  if (word.starts_with("DOCTEST_")) word.remove_prefix(8);
  return word.starts_with("TEST_CASE") || word.starts_with("SCENARIO");
}

/// The index of the token that closes the bracket at `open`, or the number of tokens.
std::size_t closer_of(const std::vector<Token>& tokens, std::size_t open, std::string_view opener,
                      std::string_view closer) {
  if (open >= tokens.size() || tokens[open].text != opener) return tokens.size();
  int depth = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    depth += (tokens[i].text == opener) - (tokens[i].text == closer);
    if (depth == 0) return i;
  }
  return tokens.size();
}

bool is_one_of(const Token& token, std::string_view marks) {
  return token.text.size() == 1 && marks.find(token.text[0]) != marks.npos;
}

}  // namespace

Outline outline_of(std::string_view code) {
  Outline outline;
  const std::vector<Token> tokens = Lexer(code, outline).run();
  bool uses_namespace_std = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is_identifier()) continue;
    const std::string word(tokens[i].text);
    outline.identifiers.insert(word);
    if (i >= 3 && tokens[i - 1].text == ":" && tokens[i - 3].text == "std") {
      outline.standard_names.insert(word);
    }
    if (i > 0 && word == "std" && tokens[i - 1].text == "namespace") uses_namespace_std = true;
    if (i > 0 && i + 1 < tokens.size() && is_one_of(tokens[i + 1], "=;{(,[]") &&
        (tokens[i - 1].is_identifier() || is_one_of(tokens[i - 1], ">&*,["))) {
      outline.declared.insert(word);
    }
    if (!opens_test(word)) continue;
    const std::size_t brace = closer_of(tokens, i + 1, "(", ")") + 1;
    const std::size_t end = closer_of(tokens, brace, "{", "}");
    if (end < tokens.size()) {
      outline.tests.push_back({tokens[i].line, tokens[brace].line, tokens[end].offset});
    }
  }
  if (uses_namespace_std) outline.standard_names.insert("*");
  return outline;
}

}  // namespace galley
