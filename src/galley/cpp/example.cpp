#include "galley/cpp/example.hpp"

#include <algorithm>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/declarations.hpp"
#include "galley/cpp/outline.hpp"
#include "galley/cpp/result_comments.hpp"
#include "galley/cpp/statement_ends.hpp"

namespace galley {
namespace {

using PieceKind = Piece::Kind;

/// To find what each piece needs takes time in the square of their number.
constexpr std::size_t most_pieces = 5000;

/// Between parentheses or before a name, such dots belong to a parameter pack.
std::vector<std::size_t> blank_elisions(std::string& text) {
  if (!contains_any(text, {"..", "…"})) return {};
  const TokenRun code(code_only(tokenize(text)));
  std::vector<std::size_t> found;
  std::vector<std::string_view> open;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.partner(at) > at) open.push_back(code[at]);
    if (code.partner(at) < at) open.pop_back();
    const bool is_dots = code[at] == "." && code[at + 1] == "." && code[at + 2] == ".";
    const std::size_t end = at + (is_dots ? 3 : 1);
    if ((is_dots || code[at] == "…") && code.starts_line(at) && code.starts_line(end) &&
        (open.empty() || open.back() == "{")) {
      blank_out(text, code.span(at, end));
      found.push_back(code.token(at).span.begin);
    }
  }
  return found;
}

/// What is left out may change the variables before it, or what a function gives.
void allow_for_elisions(const std::vector<std::size_t>& elisions, Example& example) {
  std::size_t doubt_from = nowhere;
  for (Piece& piece : example.pieces) {
    const auto next = std::ranges::upper_bound(elisions, piece.span.begin);
    if (next == elisions.end()) break;
    const bool is_inside = *next < piece.span.end;
    if (piece.kind == PieceKind::variable ||
        (is_inside && (piece.acts() || piece.kind == PieceKind::function)))
      doubt_from = std::min(doubt_from, *next);
    const std::string_view written = part_of(example.text, piece.span);
    piece.lacks_result = is_inside && piece.kind == PieceKind::function &&
                         !contains(written, "return") &&
                         !contains(written.substr(0, written.find('(')), "void") &&
                         !contains_any(written.substr(0, written.find('{')), {"-> void", "->void"});
  }
  for (ResultComment& comment : example.comments)
    comment.is_firm &= comment.span.begin < doubt_from;
}

class PieceSplitter {
 public:
  PieceSplitter(Example& example, const Outline& outline)
      : example_(example), outline_(outline), code_(code_only(tokenize(example.text))) {}

  void run() {
    example_.is_readable = outline_.balanced && code_.is_balanced();
    if (!example_.is_readable) return;
    split(0, code_.size(), false);
    if (outline_.defines_main && !has_main_) example_.is_readable = false;
    if (example_.pieces.size() > most_pieces) {
      example_.is_readable = false;
      return example_.pieces.clear();
    }
    add_directives(outline_.directives);
    settle_prototypes();
  }

 private:
  void split(std::size_t at, std::size_t limit, bool is_main) {
    for (int blocks = 0; at < limit;) {
      const bool is_brace = code_[at] == "{" || code_[at] == "}";
      const std::size_t end = is_brace ? at + 1 : end_of_statement(code_, at, scope_end(at, limit));
      Piece piece =
          is_brace ? Piece{PieceKind::brace, code_.token(at).span} : read_piece(code_, at, end);
      blocks += code_[at] == "{";
      piece.is_in_block = blocks > 0;
      piece.is_in_main = is_main;
      blocks -= code_[at] == "}";
      if (code_[at] == "{") block_ends_.push_back(code_.partner(at));
      if (code_[at] == "}") block_ends_.pop_back();
      const bool is_success = is_among(code_[at + 1], {"0", "EXIT_SUCCESS"}) && end == at + 3;
      if (code_[at] == "return" && end == limit && (is_main || is_success))
        piece.kind = PieceKind::exit;
      if (is_main || blocks > 0 || !split_main(piece, at, end))
        example_.pieces.push_back(std::move(piece));
      at = end;
    }
  }

  [[nodiscard]] std::size_t scope_end(std::size_t at, std::size_t limit) const {
    return block_ends_.empty() || block_ends_.back() <= at ? limit : block_ends_.back();
  }

  bool split_main(const Piece& piece, std::size_t begin, std::size_t end) {
    if (piece.kind != PieceKind::function || piece.is_forward || has_main_ ||
        !piece.declares.contains("main"))
      return false;
    const std::size_t open = read_function_head(code_, begin)->parameters;
    std::size_t brace = open;
    while (brace < end && code_[brace] != "{") brace = code_.step(brace);
    if (brace >= end || code_.step(brace) != end) return false;
    has_main_ = true;
    for (std::size_t at = open; at < code_.partner(open); ++at) {
      if (code_[at] != "(" && code_[at] != ",") continue;
      const auto parameter = read_declaration(code_, at + 1);
      example_.main_parameters.emplace_back(parameter ? code_[parameter->declarators[0].name] : "");
    }
    split(brace + 1, end - 1, true);
    return true;
  }

  void add_directives(const std::vector<Directive>& directives) {
    std::vector<Piece> merged;
    auto next = example_.pieces.begin();
    int conditions = 0;
    const auto take_until = [&](std::size_t offset) {
      for (; next != example_.pieces.end() && next->span.begin < offset; ++next) {
        merged.push_back(std::move(*next));
        merged.back().is_conditional = conditions > 0;
      }
    };
    for (const Directive& directive : directives) {
      take_until(directive.span.begin);
      conditions += directive.name.starts_with("if");
      const bool is_inside = !merged.empty() && merged.back().span.contains(directive.span);
      if (!is_inside) {
        merged.push_back(directive_piece(directive));
        merged.back().is_conditional = conditions > 0;
        merged.back().is_in_main = directive.depth > 0 && has_main_;
      }
      conditions -= directive.name == "endif";
    }
    take_until(example_.text.size());
    example_.pieces = std::move(merged);
  }

  static Piece directive_piece(const Directive& directive) {
    Piece piece{PieceKind::directive, directive.span};
    const TokenRun operand(code_only(tokenize(directive.operand)));
    if (directive.name == "include" || directive.name == "pragma") return piece;
    piece.uses = piece.words = free_names(operand, 0, operand.size());
    if (directive.name == "define" && operand.size() > 0) {
      piece.declares.emplace(operand[0]);
      piece.uses.erase(operand.token(0).text);
    }
    return piece;
  }

  /// `T f(U);` is a prototype if `f` is defined here. One that is called and not defined stands for
  /// a function of the library.
  void settle_prototypes() {
    std::set<std::string> defined;
    std::set<std::string> used;
    for (const Piece& piece : example_.pieces) {
      used.insert(piece.uses.begin(), piece.uses.end());
      if (piece.kind == PieceKind::function && !piece.is_forward)
        defined.insert(piece.declares.begin(), piece.declares.end());
    }
    for (Piece& piece : example_.pieces) {
      if (piece.declares.size() != 1) continue;
      const std::string& name = *piece.declares.begin();
      const bool has_parentheses = piece.initializer && !piece.initializer->is_copied &&
                                   example_.text[piece.initializer->span.begin] == '(';
      if (has_parentheses && defined.contains(name) && !piece.is_in_main) {
        piece.kind = PieceKind::function;
        piece.is_forward = true;
      } else if (piece.is_forward && (piece.kind == PieceKind::function || piece.is_variable()) &&
                 !defined.contains(name) && used.contains(name)) {
        piece.kind = PieceKind::global;
      }
    }
  }

  Example& example_;
  const Outline& outline_;
  TokenRun code_;
  std::vector<std::size_t> block_ends_;
  bool has_main_ = false;
};

}  // namespace

bool Example::needs_reading() const {
  const bool is_program = !main_parameters.empty();
  return has_elision || std::ranges::any_of(pieces, [&](const Piece& piece) {
           if (piece.is_conditional) return false;
           return is_program ? piece.kind == PieceKind::expression && !piece.is_in_main
                             : piece.needs_lifting || piece.kind == PieceKind::exit;
         });
}

bool Example::has_statements() const {
  std::set<std::string> used_by_definitions;
  for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
    const bool is_part_of_definitions =
        !piece->is_variable() || std::ranges::includes(used_by_definitions, piece->declares);
    if (piece->acts() || piece->kind == PieceKind::test || piece->kind == PieceKind::brace ||
        !is_part_of_definitions)
      return true;
    used_by_definitions.insert(piece->uses.begin(), piece->uses.end());
  }
  return !main_parameters.empty() || !is_readable;
}

Example read_example(std::string_view code, const Outline* outline) {
  Example example{.text = std::string(code)};
  const std::vector<std::size_t> elisions = blank_elisions(example.text);
  example.has_elision = !elisions.empty();
  const bool may_have_comments = contains_any(code, {"//", "/*", "/\\"});
  if (may_have_comments) example.comments = read_refused_lines(example.text);
  if (outline != nullptr && example.text == code) {
    PieceSplitter(example, *outline).run();
  } else {
    PieceSplitter(example, outline_of(example.text)).run();
  }
  if (may_have_comments)
    append(example.comments, read_result_comments(example.text, example.pieces));
  std::ranges::stable_sort(example.comments, {},
                           [](const ResultComment& comment) { return comment.span.begin; });
  for (ResultComment& comment : example.comments) comment.is_readable &= example.is_readable;
  allow_for_elisions(elisions, example);
  return example;
}

std::set<std::string> declared_names(const Example& example) {
  std::set<std::string> names;
  for (const Piece& piece : example.pieces) {
    if (piece.is_in_block || piece.is_in_main) continue;
    for (const std::string& name : piece.declares) {
      for (const std::string_view part : split(name, ':')) names.emplace(part);
    }
  }
  for (const char* no_name : {"", "*", "std"}) names.erase(no_name);
  return names;
}

}  // namespace galley
