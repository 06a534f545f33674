#include "galley/check/claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/check/claim_edits.hpp"

namespace galley {
namespace {

constexpr std::size_t max_origins_shown = 3;

/// The chapter that an expression calls `name`; an empty name is the page's own.
std::size_t chapter_called(std::string_view name, const PageCheck& check) {
  const std::vector<Chapter>& chapters = check.book.chapters;
  const auto found = std::ranges::find(chapters, name, &Chapter::name);
  if (name.empty() || found == chapters.end()) return check.chapter_index;
  return static_cast<std::size_t>(found - chapters.begin());
}

Computed in_language_of(Computed result, const PageCheck& check) {
  for (Computed& cell : result.cells) cell = in_language_of(cell, check);
  const auto* text = std::get_if<std::string>(&result.scalar);
  if (text == nullptr || !result.shape.empty()) return result;
  const Published translation{{{"text", check.book.translate(*text, check.page().language)}}};
  Computed translated = evaluate("text", Scope{&translation}).result;
  translated.expression = result.expression;
  return translated;
}

bool is_volatile(const Use& use, const PageCheck& check) {
  const auto& snippets = check.results.chapters[chapter_called(use.chapter, check)].snippets;
  return use.origin.snippet < snippets.size() && snippets[use.origin.snippet].is_volatile;
}

std::string published_at(const std::vector<Use>& uses) {
  std::vector<std::string> places;
  for (const Use& use : uses) {
    if (places.size() == max_origins_shown) break;
    add_once(places, fmt::format("{}:{}", use.origin.file, use.origin.line));
  }
  return "published at " + join(places, ", ");
}

/// The claim's text, or all of the claim if it has none.
Span fault_span(const Claim& claim) {
  return claim.text_span.size() > 0 ? claim.text_span : claim.span;
}

Diagnostic expression_fault(const Claim& claim, const ExpressionError& error,
                            const PageCheck& check) {
  const std::size_t size = claim.expression.text().size();
  const std::size_t end = std::min(error.end, size);
  const Span span =
      error.begin < end ? claim.expression.origin(error.begin, end) : claim.expression.origin();
  Diagnostic diagnostic = error_at(check.locate(span), error.code, error.message);
  if (!error.hint.empty()) diagnostic.notes.push_back(error.hint);
  return diagnostic;
}

/// Adds the claim's fix, if it may have one, and says what `galley fix` will do about it.
std::string offer_fix(const Claim& claim, const Assessment& assessment, const PageCheck& check,
                      std::vector<Fix>& fixes) {
  if (!assessment.judgement.fix) return "";
  const auto may_change = [&](const Use& use) { return is_volatile(use, check); };
  if (std::ranges::any_of(assessment.evaluation.uses, may_change)) {
    return "; it may differ on the next run, so write a bound or make the snippet `recorded`";
  }
  const std::string& text = *assessment.judgement.fix;
  std::vector<Edit> edits = edits_to_say(text, claim, check.page());
  if (edits.empty()) return "";
  const std::string was = trim(claim.text.text()).empty() ? "(nothing)" : claim.text.text();
  fixes.push_back(
      {std::move(edits), fault_span(claim), replace_all(was + " -> " + text, "\n", " ")});
  return "; `galley fix` writes " + replace_all(text, "\n", " ");
}

Diagnostic text_fault(const Claim& claim, const Assessment& assessment, const PageCheck& check,
                      std::vector<Fix>& fixes) {
  const Judgement& judgement = assessment.judgement;
  const std::optional<Span>& cell = judgement.cell;
  const Span span =
      cell && cell->size() > 0 ? claim.text.origin(cell->begin, cell->end) : claim.span;
  Diagnostic diagnostic = error_at(check.locate(span), judgement.code, judgement.message);
  diagnostic.notes.push_back(published_at(assessment.evaluation.uses) +
                             offer_fix(claim, assessment, check, fixes));
  if (!judgement.hint.empty()) diagnostic.notes.push_back(judgement.hint);
  return diagnostic;
}

ClaimVerdict verdict_of(const Assessment& assessment, const PageCheck& check) {
  const Evaluation& evaluation = assessment.evaluation;
  ClaimVerdict verdict;
  if (evaluation.error) return verdict;
  if (assessment.judgement.holds()) verdict.status = ClaimVerdict::Status::holds;
  verdict.computed = evaluation.result.display;
  for (const Use& use : evaluation.uses)
    verdict.sources.push_back({chapter_called(use.chapter, check), use});
  return verdict;
}

/// Where a fix needs more decimals than its text had, the other fixes of that sentence in the same
/// unit get as many, so that sums and differences still come out.
void share_decimals(const PageCheck& check, std::vector<ClaimContext>& contexts,
                    std::vector<Assessment>& assessments) {
  const std::vector<Claim>& claims = check.page().claims;
  for (std::size_t first = 0, end = 0; first < claims.size(); first = end) {
    if (assessments[end++].judgement.holds()) continue;
    while (end < claims.size() && in_one_sentence(claims[end - 1], claims[end], check.page()))
      ++end;
    std::map<std::string, int> needed;
    for (std::size_t index = first; index < end; ++index) {
      const Judgement& judgement = assessments[index].judgement;
      needed[judgement.unit] = std::max(needed[judgement.unit], judgement.decimals_needed);
    }
    for (std::size_t index = first; index < end; ++index) {
      const Judgement& judgement = assessments[index].judgement;
      contexts[index].least_decimals = needed[judgement.unit];
      if (judgement.fix && contexts[index].least_decimals > judgement.decimals_needed)
        assessments[index] = assess(claims[index], contexts[index], check);
    }
  }
}

}  // namespace

Assessment assess(const Claim& claim, const PageCheck& check) {
  return assess(claim, context_of(claim, check.page()), check);
}

Assessment assess(const Claim& claim, const ClaimContext& context, const PageCheck& check) {
  Assessment assessment{evaluate(claim.expression.text(), check.scope)};
  Evaluation& evaluation = assessment.evaluation;
  if (evaluation.error) {
    assessment.judgement.code = evaluation.error->code;
    assessment.excused = evaluation.error->is_unknown_name() &&
                         check.failure_reported(chapter_called(evaluation.error->chapter, check));
    return assessment;
  }
  evaluation.result = in_language_of(evaluation.result, check);
  assessment.judgement = judge(claim.text.text(), context, evaluation.result);
  return assessment;
}

Diagnostics check_claims(const PageCheck& check, PageVerdicts& verdicts) {
  const std::vector<Claim>& claims = check.page().claims;
  const std::vector<CellHeadings> headings = cell_headings(check.page());
  std::vector<ClaimContext> contexts(claims.size());
  std::vector<Assessment> assessments(claims.size());
  for (std::size_t index = 0; index < claims.size(); ++index) {
    if (is_exempt(claims[index])) continue;
    contexts[index] = context_of(claims[index], check.page(), headings[index]);
    assessments[index] = assess(claims[index], contexts[index], check);
  }
  share_decimals(check, contexts, assessments);

  Diagnostics diagnostics;
  for (std::size_t index = 0; index < claims.size(); ++index) {
    const Claim& claim = claims[index];
    if (is_exempt(claim)) {
      verdicts.claims[index].status = ClaimVerdict::Status::exempt;
      verdicts.exempt.push_back({claim.span, claim.text.text(), ExemptNumber::Reason::marked});
      if (trim(claim.text.text()).empty()) {
        diagnostics.push_back(
            error_at(check.locate(claim.span), "claim-empty",
                     "the claim has neither a text nor an expression",
                     {"name a published value after the `=`, and run `galley fix`"}));
      }
      continue;
    }

    const Assessment& assessment = assessments[index];
    verdicts.claims[index] = verdict_of(assessment, check);
    if (const auto& warning = assessment.judgement.warning) {
      diagnostics.push_back(
          warning_at(check.locate(claim.span), warning->code, warning->message, {warning->hint}));
    }
    if (assessment.judgement.holds() || assessment.excused) continue;
    const auto& error = assessment.evaluation.error;
    diagnostics.push_back(error ? expression_fault(claim, *error, check)
                                : text_fault(claim, assessment, check, verdicts.fixes));
  }
  return diagnostics;
}

}  // namespace galley
