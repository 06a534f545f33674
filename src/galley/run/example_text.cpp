#include "galley/run/example_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using CommentKind = ResultComment::Kind;

/// Further right than this, pieces lose their columns, so that a long line is not padded for each.
constexpr std::size_t widest_padding = 1000;

}  // namespace

ExampleText::ExampleText(const ChapterCode& code, std::size_t snippet, std::string name,
                         std::vector<Span> left_out, bool lifts_macros)
    : code_(code),
      snippet_(snippet),
      name_(std::move(name)),
      left_out_(std::move(left_out)),
      lifts_macros_(lifts_macros),
      text_(example().text) {
  for (const Directive& directive : code.outline(snippet).directives) {
    const bool is_once = directive.name == "pragma" && directive.operand == "once";
    if (is_hoisted(directive) || is_once) left_out_.push_back(directive.span);
  }
  for (const Span span : left_out_) blank_out(text_, span);
  for (std::size_t at = 0; (at = text_.find('\n', at)) != nowhere;) line_starts_.push_back(++at);
}

ExampleText::ExampleText(const ChapterCode& code, const Case& subject, std::size_t part,
                         const ExampleReading& reading)
    : ExampleText(code, subject.parts[part], code.name(subject.parts[part]),
                  reading.left_out(code, subject.parts[part]), reading.lifts_macros) {
  const std::vector<ResultComment>& comments = example().comments;
  // A statement has one wrapper, and the comment that follows it has the first claim.
  for (const bool is_next : {false, true}) {
    for (std::size_t index = 0; subject.goal == Case::Goal::run && index < comments.size();
         ++index) {
      const ResultComment& comment = comments[index];
      if (!comment.is_readable || comment.kind == CommentKind::refused ||
          !is_result(code.snippet(snippet_), comment) || (is_next && !comment.may_lead) ||
          reading.unprobed.contains({snippet_, index}))
        continue;
      add_probe(index, comment.piece + is_next, probe_number(code, subject, part, index) + is_next,
                !reading.untyped.contains({snippet_, index}));
    }
  }
}

ExampleText::ExampleText(const ChapterCode& code, std::size_t snippet, std::size_t borrower,
                         const Lender& lender)
    : ExampleText(code, snippet, code.name_of_copy(snippet, borrower), lender.left_out,
                  lender.lifts_macros) {
  for (const ResultComment& comment : example().comments) {
    if (comment.kind != CommentKind::throws || !comment.is_readable) continue;
    for (std::size_t at = comment.piece; at <= comment.piece + comment.may_lead; ++at) {
      if (at == comment.piece || example().pieces[at].acts())
        wrappers_[at] = {"try {", "} catch (...) {}"};
    }
  }
}

void ExampleText::add_probe(std::size_t index, std::size_t at, int number, bool is_typed) {
  const ResultComment& comment = example().comments[index];
  const Piece& piece = example().pieces[at];
  const bool is_about_piece =
      comment.kind == CommentKind::value || comment.kind == CommentKind::throws;
  if (piece.kind == Piece::Kind::exit || (is_about_piece && lacks(piece))) return;
  const std::string place = position(comment.span.begin, code_.name_of_probe(snippet_, index));
  const int depth = comment.stated.list_depth();
  const auto look_at = [&](std::string_view subject) {
    probes_[at] +=
        fmt::format("{}{{ if (const galley_aside galley_copy{{}}) galley_see<{}>({}, ({})); }}",
                    place, depth, number, subject);
  };
  if (comment.is_about_printing()) {
    probes_[at] += fmt::format("{}galley_mark({});", place, number);
  } else if (comment.kind == CommentKind::state) {
    look_at(part_of(example().text, comment.subject));
  } else if (comment.kind == CommentKind::value && piece.kind == Piece::Kind::expression) {
    wrappers_.try_emplace(
        at, Wrapper{fmt::format("{}galley_value<{}>{{{}}}, (", place, depth, number), place + ");",
                    true});
  } else if (comment.kind == CommentKind::value) {
    if (piece.is_variable() && piece.declares.size() == 1) look_at(*piece.declares.begin());
  } else if (at == comment.piece || piece.acts()) {
    const bool has_type = is_typed && !comment.stated.text.empty();
    const std::string typed = fmt::format("catch (const {}&) {{ galley_thrown({}, true); }} ",
                                          comment.stated.text, number);
    wrappers_.try_emplace(
        at,
        Wrapper{place + "try {", fmt::format("{0}galley_thrown({1}, false); }} {2}catch (...) {{ "
                                             "galley_thrown({1}, false); }}",
                                             place, number, has_type ? typed : "")});
  }
}

bool ExampleText::lifts(const Piece& piece) const {
  return is_definition(piece) || (lifts_macros_ && is_macro_statement(example(), piece));
}

std::string ExampleText::position(std::size_t offset, const std::string& name) const {
  const auto next = std::ranges::upper_bound(line_starts_, offset);
  const std::size_t column = offset - *(next - 1);
  // The empty line takes up a backslash at the end of the last one.
  return fmt::format("\n\n#line {} \"{}\"\n{}", next - line_starts_.begin(), name,
                     std::string(std::min(column, widest_padding), ' '));
}

std::string ExampleText::placed(Span span) const {
  return position(span.begin, name_).append(part_of(text_, span));
}

std::string ExampleText::definition(std::size_t index) const {
  const Piece& piece = example().pieces[index];
  if (piece.kind == Piece::Kind::directive) return placed(piece.span);
  std::string code;
  std::size_t done = piece.span.begin;
  for (const TestBody& test : code_.outline(snippet_).tests) {
    if (test.end < done || test.end >= piece.span.end) continue;
    code += placed({std::exchange(done, test.end), test.end});
    code += "static_assert(true); galley_finish();";
  }
  // Keeps a missing semicolon from being blamed on what follows.
  return code + placed({done, piece.span.end}) + " static_assert(true);";
}

std::string ExampleText::statement(std::size_t index) const {
  const Piece& piece = example().pieces[index];
  const auto found = wrappers_.find(index);
  if (found == wrappers_.end()) {
    const bool is_closed = text_[piece.span.end - 1] == ';' || piece.kind == Piece::Kind::brace;
    return is_closed ? placed(piece.span) : definition(index);
  }
  const auto& [before, after, takes_expression] = found->second;
  return before + placed({piece.span.begin, piece.span.end - takes_expression}) + after;
}

std::string ExampleText::probes_after(std::size_t piece) const { return value_in(probes_, piece); }

std::string ExampleText::as_written() const {
  const std::vector<Piece>& pieces = example().pieces;
  std::string code;
  std::size_t done = 0;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Span span = pieces[index].span;
    const bool can_run = pieces[index].is_in_main || example().main_parameters.empty();
    if (!can_run || (!wrappers_.contains(index) && !probes_.contains(index))) continue;
    code += placed({std::exchange(done, span.end), span.begin});
    code += wrappers_.contains(index) ? statement(index) : placed(span);
    code += probes_after(index);
  }
  return code + placed({done, text_.size()}) + "\n";
}

int probe_number(const ChapterCode& code, const Case& subject, std::size_t part,
                 std::size_t comment) {
  while (part-- > 0) comment += code.example(subject.parts[part]).comments.size();
  return static_cast<int>(2 * comment);
}

bool is_result(const Snippet& snippet, const ResultComment& comment) {
  return snippet.fails.empty() && !(snippet.throws && comment.kind == CommentKind::throws);
}

}  // namespace galley
