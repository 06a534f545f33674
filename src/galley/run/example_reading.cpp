#include "galley/run/example_reading.hpp"

#include <algorithm>
#include <functional>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/run/error_wording.hpp"

namespace galley {
namespace {

using CommentKind = ResultComment::Kind;

bool any_piece(const ChapterCode& code, const Case& subject,
               const std::function<bool(const Example&, const Piece&)>& is_such) {
  return std::ranges::any_of(subject.parts, [&](std::size_t part) {
    const Example& example = code.example(part);
    return std::ranges::any_of(example.pieces,
                               [&](const Piece& piece) { return is_such(example, piece); });
  });
}

void for_each_comment(const ChapterCode& code, const Case& subject,
                      const std::function<void(CommentId, const ResultComment&)>& visit) {
  for (const std::size_t part : subject.parts) {
    const std::vector<ResultComment>& comments = code.example(part).comments;
    for (std::size_t index = 0; index < comments.size(); ++index)
      visit({part, index}, comments[index]);
  }
}

bool says_conflict(std::string_view message) {
  return contains_any(message, {"redefinition", "redeclar", "conflicting", "conflicts with",
                                "ambiguous", "ambiguating", "multiple definition"});
}

bool says_returns_value(std::string_view message) {
  return contains_any(message, {"return-statement with a value", "should not return a value"});
}

class ReadingStep {
 public:
  ReadingStep(const ChapterCode& code, const RefusedReading& refused)
      : code_(code),
        refused_(refused),
        subject_(refused.subject),
        first_(refused.faults.front()),
        next_(refused.reading) {}

  std::optional<ExampleReading> run() && {
    const bool found = (lacks_loan() && read()) || drop_probes() || leave_out_refused() ||
                       (next_.is_as_written ? read() : mend() || drop_wrapper() || guess()) ||
                       (next_.is_as_written ? drop_wrapper() || predefine() : try_as_written());
    return found ? std::optional(std::move(next_)) : std::nullopt;
  }

 private:
  /// The places in the case's own snippets that the error, or the way to it, names.
  [[nodiscard]] std::vector<SnippetPlace> places_of(const BuildFault& fault) const {
    std::vector<SnippetPlace> places;
    std::vector<CodePlace> steps = fault.error.causes;
    steps.push_back(fault.error.place);
    for (const CodePlace& step : steps) {
      const auto place = code_.find(step);
      if (place && !place->borrower && is_among(place->snippet, subject_.parts))
        places.push_back(*place);
    }
    if (places.empty() && fault.snippet) places.push_back({*fault.snippet, fault.line});
    return places;
  }

  [[nodiscard]] bool is_at(const BuildFault& fault, std::size_t snippet, Span span) const {
    return std::ranges::any_of(places_of(fault), [&](const SnippetPlace& place) {
      return place.snippet == snippet && !place.comment &&
             is_on_line(code_.example(snippet).text, span, place.line);
    });
  }

  [[nodiscard]] bool lacks_loan() const {
    return next_.is_as_written && refused_.prospects.borrows &&
           std::ranges::any_of(refused_.faults, [](const BuildFault& fault) {
             return undeclared_name(fault.error.text).has_value();
           });
  }

  bool read() {
    if (!refused_.prospects.reads_otherwise || next_.is_guess) return false;
    next_.is_as_written = false;
    next_.unprobed.clear();
    next_.untyped.clear();
    return true;
  }

  /// A probe's errors count only while no error of the example's own comes before them.
  bool drop_probes() {
    std::set<CommentId> faulty;
    for (const BuildFault& fault : refused_.faults) {
      const std::vector<SnippetPlace> places = places_of(fault);
      const auto probe = std::ranges::find_if(places, [](auto& each) { return !!each.comment; });
      if (probe == places.end()) break;
      faulty.emplace(probe->snippet, *probe->comment);
    }
    bool changed = false;
    for (const CommentId& id : faulty) {
      const ResultComment& comment = code_.example(id.first).comments.at(id.second);
      const bool has_type = comment.kind == CommentKind::throws && !comment.stated.text.empty();
      changed |= (has_type && next_.untyped.insert(id).second) || next_.unprobed.insert(id).second;
    }
    return changed;
  }

  /// As when a name is used outside its scope.
  [[nodiscard]] bool may_mean_missing(const std::string& name, std::size_t snippet,
                                      const ResultComment& comment) const {
    const Example& example = code_.example(snippet);
    return contains_any(part_of(example.text, comment.span),
                        {name, "scope", "declar", "defined", "visible"}) ||
           std::ranges::any_of(example.pieces, [&](const Piece& piece) {
             return !comment.subject.contains(piece.span) && piece.words.contains(name);
           });
  }

  bool leave_out_refused() {
    bool changed = false;
    for_each_comment(code_, subject_, [&](CommentId id, const ResultComment& comment) {
      const bool is_meant = comment.kind == CommentKind::refused && comment.is_readable &&
                            code_.snippet(id.first).fails.empty() && !next_.dropped.contains(id);
      const auto fault = std::ranges::find_if(refused_.faults, [&](const BuildFault& each) {
        return is_meant && is_at(each, id.first, comment.subject);
      });
      if (fault == refused_.faults.end() || !next_.refused.insert(id).second) return;
      changed = true;
      const auto name = undeclared_name(fault->error.text);
      if (name && !may_mean_missing(*name, id.first, comment))
        next_.missing_names.emplace(id, *name);
    });
    return changed;
  }

  /// What looks like an expression may be none, and then it cannot stand in parentheses.
  bool drop_wrapper() {
    if (missing_name(first_.error.text)) return false;
    bool changed = false;
    for_each_comment(code_, subject_, [&](CommentId id, const ResultComment& comment) {
      if (comment.kind != CommentKind::value || !comment.is_readable) return;
      const std::vector<Piece>& pieces = code_.example(id.first).pieces;
      for (std::size_t at = comment.piece; at <= comment.piece + comment.may_lead; ++at) {
        if (pieces[at].acts() && is_at(first_, id.first, pieces[at].span))
          changed |= next_.unprobed.insert(id).second;
      }
    });
    return changed;
  }

  /// For errors that tell what the reading got wrong.
  bool mend() {
    bool changed = false;
    for (const BuildFault& fault : refused_.faults) {
      if (const auto name = undeclared_name(fault.error.text))
        changed |= next_.terms.names.insert(*name).second;
      if (says_returns_value(fault.error.text)) changed |= turn_on(next_.returns_status);
    }
    return changed ||
           (says_conflict(first_.error.text) && turn_on(next_.is_wrapped) && mark_guess());
  }

  /// For errors that do not tell.
  bool guess() {
    if (refused_.loan.has_extras && !undeclared_name(first_.error.text) &&
        turn_on(next_.terms.is_frugal)) {
      // An error in what it never asked for is not worth keeping.
      return first_.snippet && !is_among(*first_.snippet, subject_.parts) ? true : mark_guess();
    }
    if (predefine()) return true;
    if (!first_.header.empty()) return false;
    if (any_piece(code_, subject_, is_macro_statement) && turn_on(next_.lifts_macros))
      return mark_guess();
    if (is_syntax_error(first_.error.text) || undeclared_name(first_.error.text)) return false;
    return !code_.snippet(subject_.parts[0]).enclosures.empty() && turn_on(next_.is_turned) &&
           mark_guess();
  }

  bool try_as_written() {
    return std::exchange(next_.owes_try_as_written, false) && turn_on(next_.is_as_written) &&
           mark_guess();
  }

  /// Such macros are often meant for Doxygen alone, so they are tried only where they are missed.
  bool predefine() {
    return !code_.config().doxyfile.predefined.empty() && !is_syntax_error(first_.error.text) &&
           turn_on(next_.has_predefined) && mark_guess();
  }

  static bool turn_on(bool& flag) { return !std::exchange(flag, true); }
  bool mark_guess() { return next_.is_guess = true; }

  const ChapterCode& code_;
  const RefusedReading& refused_;
  const Case& subject_;
  const BuildFault& first_;
  ExampleReading next_;
};

/// Whether a name is declared twice, or is one that only `main` has.
bool has_names_of_its_own(const ChapterCode& code, const Case& subject) {
  std::set<std::string> declared;
  return any_piece(code, subject, [&](const Example&, const Piece& piece) {
    return piece.uses.contains("argc") || piece.uses.contains("argv") ||
           std::ranges::any_of(piece.declares,
                               [&](const auto& name) { return !declared.insert(name).second; });
  });
}

}  // namespace

std::vector<Span> ExampleReading::left_out(const ChapterCode& code, std::size_t snippet) const {
  std::vector<Span> spans;
  for (const std::set<CommentId>* ids : {&refused, &dropped}) {
    for (const auto& [owner, index] : *ids) {
      if (owner == snippet) spans.push_back(code.example(owner).comments[index].subject);
    }
  }
  std::ranges::sort(spans, {}, &Span::begin);
  return spans;
}

Prospects prospects_of(const ChapterCode& code, const Lending& lending, const Case& subject) {
  Prospects prospects{.is_readable = code.is_readable(subject)};
  if (!prospects.is_readable) return prospects;
  for_each_comment(code, subject, [&](CommentId, const ResultComment& comment) {
    prospects.has_comments = prospects.has_comments || comment.is_readable;
  });
  const Loan loan = lending.borrow(subject);
  prospects.borrows = !loan.consulted.empty();
  prospects.must_be_read = loan.hides_prelude;
  for (const std::size_t part : subject.parts) {
    prospects.must_be_read |= code.example(part).has_elision;
    prospects.needs_reading |= prospects.must_be_read || code.example(part).needs_reading();
  }
  const bool has_scope = code.chapter().is_of_doc_comments || !code.config().cpp.prelude.empty();
  prospects.reads_otherwise =
      prospects.borrows || prospects.needs_reading || has_scope ||
      has_names_of_its_own(code, subject) ||
      any_piece(code, subject, [&](const Example& example, const Piece& piece) {
        return is_definition(piece) || is_macro_statement(example, piece) ||
               part_of(example.text, piece.span).find("return") != nowhere;
      });
  return prospects;
}

ExampleReading first_reading(const ChapterCode& code, const Case& subject,
                             const Prospects& prospects, bool was_refused) {
  const bool is_program = subject.shape == Case::Shape::program;
  const bool is_in_page = !code.chapter().is_of_doc_comments;
  // A page's program is built alone anyway, so it costs little to be sure.
  const bool is_as_written =
      !prospects.is_readable || (is_in_page && !was_refused && !prospects.must_be_read &&
                                 (is_program || !prospects.needs_reading));
  const bool is_worth_a_try =
      is_in_page ? code.config().cpp.prelude.empty() : is_program && !prospects.needs_reading;
  ExampleReading reading{.is_as_written = is_as_written,
                         .owes_try_as_written = !is_as_written && !was_refused &&
                                                !prospects.must_be_read && is_worth_a_try};
  for_each_comment(code, subject, [&](CommentId id, const ResultComment& comment) {
    const bool is_read =
        prospects.is_readable && comment.is_readable && code.snippet(id.first).fails.empty();
    if (comment.is_commented && !is_read) reading.dropped.insert(id);
  });
  return reading;
}

std::optional<ExampleReading> next_reading(const ChapterCode& code, const RefusedReading& refused) {
  if (!refused.prospects.is_readable || refused.faults.empty()) return std::nullopt;
  return ReadingStep(code, refused).run();
}

std::optional<ExampleReading> without_commented_code(const ChapterCode& code, const Case& subject,
                                                     const ExampleReading& reading) {
  ExampleReading next = reading;
  for_each_comment(code, subject, [&](CommentId id, const ResultComment& comment) {
    if (comment.is_commented && !reading.refused.contains(id)) next.dropped.insert(id);
  });
  return next.dropped == reading.dropped ? std::nullopt : std::optional(next);
}

bool is_macro_statement(const Example& example, const Piece& piece) {
  if (piece.kind != Piece::Kind::statement || piece.is_in_block || piece.is_in_main) return false;
  const std::string_view text = part_of(example.text, piece.span);
  const std::string_view name = trim(text.substr(0, text.find('(')));
  return std::ranges::all_of(name, is_ascii_word) && looks_like_macro(name) &&
         !contains_any(name, {"CHECK", "REQUIRE", "ASSERT", "EXPECT", "BOOK_VALUES", "SUBCASE"});
}

}  // namespace galley
