#include "galley/cpp/comment_forms.hpp"

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/declarations.hpp"
#include "galley/cpp/stated_values.hpp"

namespace galley {
namespace {

using CommentKind = ResultComment::Kind;
using Phrases = std::initializer_list<std::string_view>;

constexpr std::size_t longest_subject = 200;

/// Takes one of the phrases, in any case, off the front of `span`, with the spaces after it.
bool take_phrase(std::string_view text, Span& span, Phrases phrases) {
  for (const std::string_view phrase : phrases) {
    const std::size_t end = span.begin + phrase.size();
    if (end > span.end || ascii_lower(text.substr(span.begin, phrase.size())) != phrase) continue;
    const char next = end < span.end ? text[end] : ' ';
    const bool runs_on = is_ascii_word(phrase.back()) ? !is_one_of(next, " \t\n:")
                                                      : phrase.back() != ':' && next == '=';
    if (runs_on) continue;
    span.begin = std::min(skip_spaces(text, end), span.end);
    return true;
  }
  return false;
}

/// Whether this could be an expression that only looks: prose has words side by side.
bool is_plain_expression(std::string_view text) {
  const CppTokens tokens = tokenize(text);
  const TokenRun code(code_only(tokens));
  if (code.size() == 0 || code.size() != tokens.size() || !code.is_balanced()) return false;
  const auto is_operand = [&](std::size_t at) {
    return at < code.size() && code.token(at).kind != CppToken::Kind::mark;
  };
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string_view word = code[at];
    const bool follows_operand = is_operand(at - 1) || is_among(code[at - 1], {")", "]"});
    const bool is_open_quote = code.token(at).kind == CppToken::Kind::literal &&
                               (word.size() < 2 || word.front() != word.back());
    if ((is_operand(at) && follows_operand) || is_open_quote || code.token(at).is_unclosed ||
        is_among(word, {"=", ";", ":", "?", "#", "\\", "@", "`", "$"}) ||
        (is_among(word, {"+", "-"}) && code[at + 1] == word))
      return false;
  }
  for (std::size_t at = 0; at < code.size();) {
    if (is_among(code[at], {",", "&&", "||", "<", ">"})) return false;
    at = code.is_word(at) ? code.skip_angles(at + 1) : code.step(at);
  }
  return is_operand(code.size() - 1) || is_among(code[code.size() - 1], {")", "]", ">"});
}

bool is_firm_literal(const StatedValue& value) {
  return value.is_literal() && !(value.kind == StatedValue::Kind::list && value.text[0] == '[');
}

ResultComment stating(CommentKind kind, std::string_view text, Span stated) {
  ResultComment comment{.kind = kind, .stated = read_stated_value(text, stated)};
  comment.is_firm = is_firm_literal(comment.stated);
  return comment;
}

std::optional<ResultComment> read_throws(std::string_view text, Span rest) {
  take_phrase(text, rest, {":"});
  if (rest.size() > 0 && is_one_of(text[rest.end - 1], ".!")) --rest.end;
  if (is_among(part_of(text, rest), {"nothing", "never", "none"})) return std::nullopt;
  take_phrase(text, rest, {"an", "a"});
  if (is_among(part_of(text, rest), {"exception", "error"})) rest.begin = rest.end;
  const TokenRun words(tokenize(part_of(text, rest)));
  const std::size_t after = skip_qualified_name(words, 0);
  const bool has_remark = after > 0 && is_among(words[after], {":", "(", ",", "exception"});
  if (after != words.size() && !has_remark) return std::nullopt;
  if (has_remark) rest.end = rest.begin + words.token(after - 1).span.end;
  return ResultComment{.kind = CommentKind::throws,
                       .stated = {.text = std::string(part_of(text, rest)), .span = rest},
                       .is_firm = !has_remark};
}

std::optional<ResultComment> read_state(std::string_view text, Span body) {
  take_phrase(text, body, {"now,", "now", "here,", "here"});
  const std::size_t last = std::min(body.end, body.begin + longest_subject);
  for (std::size_t at = body.begin + 1; at < last; ++at) {
    // Without spaces around it, `->` is part of the expression.
    if (!is_blank(text[at - 1]) && !has_at(text, at, "==")) continue;
    Span rest{at, body.end};
    const bool is_sign = take_phrase(text, rest, {"==", "-> ", "=>", "→"});
    const bool is_firm =
        is_sign ||
        take_phrase(text, rest, {"is now", "is still", "is", "are now", "equals", "remains"});
    if (!is_firm && !take_phrase(text, rest, {"=", "contains", "holds"})) continue;
    const Span subject = trimmed(text, {body.begin, at});
    if (rest.size() == 0 || !is_plain_expression(part_of(text, subject))) return std::nullopt;
    ResultComment comment = stating(CommentKind::state, text, rest);
    const bool is_words = comment.stated.kind == StatedValue::Kind::words;
    if (is_words && (!is_firm || (!is_sign && contains(comment.stated.text, ' '))))
      return std::nullopt;
    comment.subject = subject;
    comment.is_firm = comment.is_firm && is_firm;
    return comment;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ResultComment> read_comment_form(std::string_view text, Span body) {
  Span rest = body = trimmed(text, body);
  if (take_phrase(text, rest, {"output:", "outputs:"})) {
    ResultComment comment = stating(CommentKind::output, text, rest);
    comment.is_firm = true;
    return comment;
  }
  if (take_phrase(text, rest, {"prints:", "prints", "outputs"}))
    return stating(CommentKind::prints, text, rest);
  if (take_phrase(text, rest, {"throws", "will throw"}) ||
      take_phrase(text, rest, {"throws!", "throws."}))
    return read_throws(text, rest);
  if (take_phrase(text, rest, {"->", "=>", "→", "==", "returns:", "returns"})) {
    return rest.size() == 0 ? std::nullopt : std::optional(stating(CommentKind::value, text, rest));
  }
  const bool is_loose =
      take_phrase(text, rest, {"should be", "gives", "yields", "result:", "-->", "="});
  ResultComment bare = stating(CommentKind::value, text, rest);
  // A number alone may as well be a label, and loose wording may be about something else.
  bare.is_firm = !is_loose && bare.stated.kind == StatedValue::Kind::boolean;
  return bare.stated.is_literal() ? std::optional(bare) : read_state(text, body);
}

bool says_refused(std::string_view words) {
  const std::string text = ascii_lower(trim(words));
  std::string_view rest = text;
  const auto takes = [&](std::string_view phrase) { return take_prefix(rest, phrase); };
  if (!std::ranges::any_of(Phrases{"error", "compile error", "compile-time error", "compiler error",
                                   "compilation error", "does not compile", "doesn't compile",
                                   "will not compile", "won't compile", "ill-formed"},
                           takes))
    return false;
  return rest.empty() || rest == "." ||
         (starts_with_any(rest, {":", "!", ",", " - ", " ("}) && !rest.starts_with("::"));
}

}  // namespace galley
