#include "galley/cpp/result_comments.hpp"

#include <algorithm>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/comment_forms.hpp"

namespace galley {
namespace {

Span comment_body(std::string_view text, const CppToken& comment) {
  Span body{comment.span.begin + 2, comment.span.end};
  if (comment.text.starts_with("/*") && !comment.is_unclosed) body.end -= 2;
  body.end = std::max(body.begin, std::min(body.end, text.size()));
  return body;
}

/// The first token of the statement that ends with the token `last`, or of its line.
std::size_t start_of_line_or_statement(const TokenRun& code, std::size_t last) {
  std::size_t at = std::min(last, code.partner(last));
  while (at > 0 && code.partner(at - 1) <= at - 1) {
    const bool ends_other = is_among(code[at - 1], {";", "}", ":"});
    if (ends_other && code.starts_line(at)) break;
    at = code.partner(at - 1);
  }
  return at;
}

/// As in `// x = 1; // error`: the span of the statement.
std::optional<Span> commented_statement(std::string_view text, const CppToken& comment) {
  if (!comment.text.starts_with("//")) return std::nullopt;
  const Span body = comment_body(text, comment);
  const CppTokens tokens = tokenize(part_of(text, body));
  if (tokens.size() < 3 || tokens.back().kind != CppToken::Kind::comment ||
      tokens.back().is_unclosed ||
      !says_refused(part_of(part_of(text, body), comment_body(text, tokens.back()))))
    return std::nullopt;
  const TokenRun code(code_only(tokens));
  if (code.size() + 1 != tokens.size() || !code.is_balanced() ||
      !is_among(code[code.size() - 1], {";", "}"}))
    return std::nullopt;
  const Span span = code.span(0, code.size());
  return Span{body.begin + span.begin, body.begin + span.end};
}

class CommentPlacer {
 public:
  CommentPlacer(std::string_view text, const std::vector<Piece>& pieces)
      : text_(text), pieces_(pieces), tokens_(tokenize(text)) {
    const TokenRun code(code_only(tokens_));
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (code.is_name(at)) words_.emplace(code[at]);
    }
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (pieces[i].acts() || pieces[i].is_variable()) last_to_run_ = i;
      if (pieces[i].is_in_main) last_in_main_ = i;
      const std::string_view written = part_of(text, pieces[i].span);
      if (pieces[i].is_variable() && written.ends_with("];") && !contains(written, '='))
        buffers_.insert(pieces[i].declares.begin(), pieces[i].declares.end());
    }
    find_blocks();
  }

  std::vector<ResultComment> run() {
    std::vector<ResultComment> comments;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (!is_comment(at)) continue;
      const std::size_t first = at;
      auto comment = read_comment_form(text_, comment_body(text_, tokens_[at]));
      if (!comment) continue;
      // "Time is 3" may be prose, but `n == 3` may be about a variable of an earlier snippet.
      if (comment->kind == Kind::state && !names_code(comment->subject) &&
          !has_at(text_, skip_spaces(text_, comment->subject.end), "=="))
        continue;
      if (comment->is_about_printing()) at = read_lines(*comment, at);
      if (comment->is_about_printing() && comment->lines.empty()) continue;
      comment->span = {tokens_[first].span.begin, tokens_[at].span.end};
      const bool is_bare = comment->kind == Kind::value &&
                           comment->stated.span.begin == body_start(first) && !comment->is_firm;
      place(*comment, first, at);
      comment->is_of_buffer = comment->kind == Kind::state &&
                              buffers_.contains(std::string(part_of(text_, comment->subject)));
      if (comment->is_readable && comment->is_about_printing()) note_printing(*comment);
      if (comment->is_readable || !is_bare) comments.push_back(std::move(*comment));
    }
    return comments;
  }

 private:
  using Kind = ResultComment::Kind;

  /// The comments on the lines that adjoin a comment's own, as indices of tokens.
  struct Block {
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t code_before = nowhere;  ///< The last token before them that is no comment.
  };

  void find_blocks() {
    std::size_t code = nowhere;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const bool goes_on = is_comment(at - 1) && gap_before(at) == 1 && gap_before(at - 1) > 0;
      blocks_.push_back({goes_on ? blocks_.back().first : at, at, code});
      if (!is_comment(at)) code = at;
    }
    for (std::size_t at = tokens_.size(); at-- > 1;) {
      if (is_comment(at) && gap_before(at) == 1) blocks_[at - 1].last = blocks_[at].last;
    }
  }

  [[nodiscard]] bool is_comment(std::size_t at) const {
    return at < tokens_.size() && tokens_[at].kind == CppToken::Kind::comment;
  }
  /// How many lines below the token before it this one starts.
  [[nodiscard]] int gap_before(std::size_t at) const {
    return at > 0 && at < tokens_.size() ? tokens_[at].line - tokens_[at - 1].last_line : 2;
  }
  [[nodiscard]] std::size_t body_start(std::size_t at) const {
    return trimmed(text_, comment_body(text_, tokens_[at])).begin;
  }

  /// "answer is 42" is prose, unless the code has an `answer`.
  [[nodiscard]] bool names_code(Span subject) const {
    const CppTokens tokens = tokenize(part_of(text_, subject));
    return std::ranges::any_of(tokens, [&](const CppToken& token) {
      return token.kind == CppToken::Kind::word && words_.contains(token.text);
    });
  }

  /// Finds the lines that are said to be printed. Returns the last comment that holds one.
  std::size_t read_lines(ResultComment& comment, std::size_t at) const {
    const Span stated = comment.stated.span;
    const Span body = trimmed(text_, comment_body(text_, tokens_[at]));
    if (stated.size() > 0) {
      const std::size_t line_start = text_.rfind('\n', stated.begin) + 1;
      const std::size_t begin = line_start > body.begin ? line_start : stated.begin;
      for (const std::string_view line : split_lines(part_of(text_, {begin, body.end}))) {
        const auto offset = static_cast<std::size_t>(line.data() - text_.data());
        comment.lines.push_back({offset, offset + line.size()});
      }
      return at;
    }
    while (is_comment(at + 1) && gap_before(at + 1) == 1 && tokens_[at + 1].text.starts_with("//"))
      comment.lines.push_back(comment_body(text_, tokens_[++at]));
    return at;
  }

  void place(ResultComment& comment, std::size_t first, std::size_t last) {
    const auto next = std::ranges::partition_point(
        pieces_, [&](const Piece& piece) { return piece.span.begin < comment.span.begin; });
    if (next == pieces_.begin()) return void(comment.is_readable = false);
    comment.piece = static_cast<std::size_t>(next - pieces_.begin()) - 1;
    const Piece& piece = pieces_[comment.piece];
    comment.is_last = !last_to_run_ || comment.piece >= *last_to_run_;

    const bool has_own_line = gap_before(first) > 0;
    first = blocks_[first].first;
    last = blocks_[last].last;
    const bool touches_next = has_own_line && gap_before(last + 1) == 1 && next != pieces_.end() &&
                              next->span.begin == tokens_[last + 1].span.begin &&
                              (next->acts() || next->is_variable());
    const bool stands_apart = has_own_line && gap_before(first) > 1;
    const bool is_outside_main = last_in_main_ && !is_in_main(comment.piece, first);
    comment.may_lead = touches_next && !next->is_conditional;
    comment.is_readable = piece.span.end <= comment.span.begin && !piece.is_conditional;
    if (is_outside_main) {
      comment.is_readable &= comment.is_about_printing() && comment.piece >= *last_in_main_;
    }
    if (touches_next && stands_apart) {
      // It heads a paragraph. Only a state is worth a look, since it may recall the code above.
      comment.is_readable &= comment.kind == Kind::state || comment.kind == Kind::output;
      comment.is_firm = false;
    }
    // After a lambda or a function, it most likely tells what a call would do.
    const std::string_view written = part_of(text_, piece.span);
    const bool is_lambda =
        piece.is_variable() && contains(written, "= [") && written.ends_with("};");
    if (comment.kind != Kind::state &&
        (is_lambda || (piece.kind == Piece::Kind::function && !is_outside_main)))
      comment.is_firm = false;
    if (comment.kind == Kind::value || comment.kind == Kind::throws) {
      const bool is_arrow = !is_ascii_word(text_[body_start(first)]);
      if (touches_next && !is_arrow) comment.is_firm = false;
      comment.is_readable &= !stands_apart && takes(comment, piece) &&
                             std::exchange(described_, comment.piece) != comment.piece;
    }
  }

  void note_printing(ResultComment& comment) {
    for (; unspoken_ < comment.piece; ++unspoken_)
      comment.follows_other_printing |= pieces_[unspoken_].prints;
    unspoken_ = comment.piece + 1;
  }

  /// `first` is the token of a comment that follows the piece.
  [[nodiscard]] bool is_in_main(std::size_t piece, std::size_t first) const {
    const std::size_t code = blocks_[first].code_before;
    return pieces_[piece].is_in_main && code != nowhere &&
           tokens_[code].span.end <= pieces_[piece].span.end;
  }

  /// Whether the piece is of a kind that the comment can describe.
  [[nodiscard]] bool takes(ResultComment& comment, const Piece& piece) const {
    const bool is_one_variable = piece.is_variable() && piece.declares.size() == 1;
    if (comment.kind == Kind::throws) {
      return piece.acts() || (is_one_variable && !is_used_after(comment.piece));
    }
    if (piece.prints) {
      // The value of `std::cout << x` is the stream, so this is about the text.
      comment.kind = Kind::prints;
      comment.lines = {comment.stated.span};
      comment.is_of_printed_value = true;
      // `printf` does return a number.
      if (is_ascii_letter(text_[skip_spaces(text_, comment.span.begin + 2)]) &&
          comment.stated.kind != StatedValue::Kind::boolean)
        comment.is_firm = false;
    }
    return piece.kind == Piece::Kind::expression || is_one_variable;
  }

  [[nodiscard]] bool is_used_after(std::size_t index) const {
    const std::string& name = *pieces_[index].declares.begin();
    while (++index < pieces_.size() && !pieces_[index].declares.contains(name)) {
      if (pieces_[index].uses.contains(name)) return true;
    }
    return false;
  }

  std::string_view text_;
  const std::vector<Piece>& pieces_;
  CppTokens tokens_;
  std::vector<Block> blocks_;  ///< For each token.
  std::set<std::string> words_;
  std::set<std::string> buffers_;
  std::optional<std::size_t> last_to_run_;
  std::optional<std::size_t> last_in_main_;
  std::size_t unspoken_ = 0;         ///< The first piece after the last comment about printing.
  std::size_t described_ = nowhere;  ///< The last piece that got a value or `throws`.
};

}  // namespace

std::vector<ResultComment> read_refused_lines(std::string& text) {
  const CppTokens tokens = tokenize(text);
  const TokenRun code(code_only(tokens));
  std::vector<ResultComment> found;
  std::size_t seen = 0;  // Of `code`.
  for (const CppToken& token : tokens) {
    seen += token.kind != CppToken::Kind::comment && token.kind != CppToken::Kind::directive;
    if (token.kind != CppToken::Kind::comment) continue;
    ResultComment comment{.kind = ResultComment::Kind::refused, .span = token.span};
    const bool follows_code = seen > 0 && code.token(seen - 1).last_line == token.line;
    if (const auto statement = follows_code ? std::nullopt : commented_statement(text, token)) {
      blank_out(text, {token.span.begin, statement->begin});
      comment.span.begin = skip_spaces(text, statement->end);
      comment.subject = *statement;
      comment.is_commented = true;
    } else if (follows_code && says_refused(part_of(text, comment_body(text, token)))) {
      const std::size_t start = start_of_line_or_statement(code, seen - 1);
      // In `return -1; // error` the word is about what happens at run time.
      if (is_among(code[start], {"return", "throw", "else"}) || code[seen - 1] == "{") continue;
      comment.subject = code.span(start, seen);
      comment.is_readable = code[seen - 1] == ";" || code[seen - 1] == "}";
    } else {
      continue;
    }
    found.push_back(comment);
  }
  return found;
}

std::vector<ResultComment> read_result_comments(std::string_view text,
                                                const std::vector<Piece>& pieces) {
  return CommentPlacer(text, pieces).run();
}

}  // namespace galley
