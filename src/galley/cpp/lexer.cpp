#include "galley/cpp/lexer.hpp"

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using TokenKind = CppToken::Kind;

/// Joins each line that ends in a backslash to the next.
Excerpt without_splices(std::string_view code) {
  Excerpt joined;
  std::size_t done = 0;
  for (std::size_t at = code.find('\\'); at != nowhere; at = code.find('\\', at + 1)) {
    const std::size_t line_end = code.find_first_not_of(" \t\r", at + 1);
    if (byte_at(code, line_end) != '\n') continue;
    joined.append(part_of(code, {done, at}), {done, at});
    done = line_end + 1;
  }
  joined.append(code.substr(done), {done, code.size()});
  return joined;
}

class CppLexer {
 public:
  explicit CppLexer(std::string_view code) : code_(code), joined_(without_splices(code)) {}

  CppTokens run() {
    CppTokens tokens;
    tokens.reserve(text_.size() / 3);
    const bool has_splices = text_.size() != code_.size();
    bool starts_line = true;
    for (std::size_t end = 0; (at_ = skip_spaces(text_, end)) < text_.size(); end = at_) {
      const std::size_t start = at_;
      starts_line = starts_line || (end < start && contains(part_of(text_, {end, start}), '\n'));
      const TokenKind kind = starts_line && sees('#') ? read_directive() : read_token();
      starts_line = starts_line && kind == TokenKind::comment;
      const Span span = has_splices ? joined_.origin(start, at_) : Span{start, at_};
      tokens.push_back({kind, std::string(part_of(text_, {start, at_})), span, line_at(span.begin),
                        line_at(span.end - 1), is_unclosed_});
    }
    return tokens;
  }

 private:
  [[nodiscard]] bool sees(char byte) const { return byte_at(text_, at_) == byte; }
  [[nodiscard]] bool sees(char first, char second) const {
    return sees(first) && byte_at(text_, at_ + 1) == second;
  }

  [[nodiscard]] bool is_word_byte(std::size_t at) const {
    const char byte = byte_at(text_, at);
    return is_ascii_word(byte) || ((byte & 0x80) != 0 && skip_spaces(text_, at) == at);
  }

  /// Offsets must be asked for in order.
  int line_at(std::size_t offset) {
    for (; counted_ < offset; ++counted_) line_ += code_[counted_] == '\n';
    return line_;
  }

  void move_past(std::size_t closer, std::size_t size) {
    is_unclosed_ = closer == nowhere;
    at_ = is_unclosed_ ? text_.size() : closer + size;
  }

  TokenKind read_directive() {
    while (at_ < text_.size() && !sees('\n')) read_token();
    return TokenKind::directive;
  }

  TokenKind read_token() {
    if (sees('/', '/') || sees('/', '*')) return read_comment();
    if (sees('"') || sees('\'')) return read_literal();
    if (is_word_byte(at_)) return read_word();
    at_ += sees(':', ':') || sees('&', '&') || sees('|', '|') || sees('-', '>') ? 2 : 1;
    return TokenKind::mark;
  }

  TokenKind read_comment() {
    if (sees('/', '*')) {
      move_past(text_.find("*/", at_ + 2), 2);
    } else {
      at_ = std::min(text_.find('\n', at_), text_.size());
    }
    return TokenKind::comment;
  }

  TokenKind read_word() {
    const std::size_t start = at_;
    const bool is_number = is_ascii_digit(text_[start]);
    while (is_word_byte(at_) ||
           (is_number && (sees('.') || (sees('\'') && is_word_byte(at_ + 1))))) {
      ++at_;
    }
    if (sees('"') && is_among(part_of(text_, {start, at_}), {"R", "LR", "uR", "UR", "u8R"}))
      raw_quote_ = at_;
    return is_number ? TokenKind::number : TokenKind::word;
  }

  TokenKind read_literal() {
    const bool is_raw = at_ == raw_quote_ && sees('"');
    const std::size_t open = is_raw ? text_.find_first_of("()\\ \t\n", at_) : nowhere;
    if (byte_at(text_, open) == '(') return read_raw_string(open);
    const char quote = text_[at_++];
    while (at_ < text_.size() && !sees('\n')) {
      const char byte = text_[at_++];
      if (byte == quote) break;
      if (byte == '\\' && at_ < text_.size()) ++at_;
    }
    return TokenKind::literal;
  }

  TokenKind read_raw_string(std::size_t open) {
    const std::string closer = ")" + std::string(part_of(text_, {at_ + 1, open})) + "\"";
    std::size_t found = text_.find(closer, open);
    // A raw string keeps its backslashes, so a splice cannot make its end.
    while (found != nowhere && joined_.origin(found, found + closer.size()).size() > closer.size())
      found = text_.find(closer, found + 1);
    move_past(found, closer.size());
    return TokenKind::literal;
  }

  std::string_view code_;
  Excerpt joined_;
  std::string_view text_ = joined_.text();
  std::size_t at_ = 0;               ///< In `text_`.
  std::size_t raw_quote_ = nowhere;  ///< Where a quote would open a raw string.
  bool is_unclosed_ = false;
  std::size_t counted_ = 0;  ///< How much of `code_` has gone into `line_`.
  int line_ = 1;
};

}  // namespace

CppTokens tokenize(std::string_view code) { return CppLexer(code).run(); }

CppTokens code_only(CppTokens tokens) {
  std::erase_if(tokens, [](const CppToken& token) {
    return token.kind == TokenKind::comment || token.kind == TokenKind::directive;
  });
  return tokens;
}

Excerpt with_plain_cpp_spaces(const Excerpt& code) {
  if (!contains(code.text(), no_break_space)) return code;
  Excerpt plain;
  std::size_t done = 0;
  for (const CppToken& token : tokenize(code.text())) {
    if (token.kind != TokenKind::literal) continue;
    plain.append(with_plain_spaces(code.slice(done, token.span.begin)));
    plain.append(code, token.span);
    done = token.span.end;
  }
  plain.append(with_plain_spaces(code.slice(done, code.text().size())));
  return plain;
}

}  // namespace galley
