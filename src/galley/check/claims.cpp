#include "galley/check/claims.hpp"

#include <fmt/format.h>

#include <algorithm>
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

Computed in_language_of(const Computed& result, const PageCheck& check) {
  const auto* text = std::get_if<std::string>(&result.scalar);
  if (text == nullptr) return result;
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
  return "; `galley fix` writes " + text;
}

Diagnostic text_fault(const Claim& claim, const Assessment& assessment, const PageCheck& check,
                      std::vector<Fix>& fixes) {
  const Judgement& judgement = assessment.judgement;
  Diagnostic diagnostic = error_at(check.locate(claim.span), judgement.code, judgement.message);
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
  if (!evaluation.uses.empty()) {
    const Use& first = evaluation.uses.front();
    verdict.publisher = Publisher{chapter_called(first.chapter, check), first.origin.snippet};
  }
  return verdict;
}

bool side_by_side(const Claim& first, const Claim& second, const Page& page) {
  if (first.span.end >= second.span.begin || first.in_math || second.in_math) return false;
  return trim(page.source.slice({first.span.end, second.span.begin})).empty();
}

}  // namespace

bool is_exempt(const Claim& claim) { return trim(claim.expression.text()).empty(); }

ClaimContext context_of(const Claim& claim, const Page& page) {
  ClaimContext context{page.language, claim.in_math, claim.before, claim.after};
  // Two claims with a space between are two numbers, each compared, and not the groups of one.
  const std::string_view before = claim.before;
  const std::string_view after = claim.after;
  const auto checked_claim = [&](auto stands_there) {
    return std::ranges::any_of(
        page.claims, [&](const Claim& other) { return stands_there(other) && !is_exempt(other); });
  };
  if (before.size() > 1 && before.back() == ' ' && is_digit(before[before.size() - 2]) &&
      checked_claim([&](const Claim& other) { return side_by_side(other, claim, page); })) {
    context.before = " ";
  }
  if (after.size() > 1 && after.front() == ' ' && is_digit(after[1]) &&
      checked_claim([&](const Claim& other) { return side_by_side(claim, other, page); })) {
    context.after = " ";
  }
  return context;
}

Assessment assess(const Claim& claim, const PageCheck& check) {
  Assessment assessment{evaluate(claim.expression.text(), check.scope)};
  Evaluation& evaluation = assessment.evaluation;
  if (evaluation.error) {
    assessment.judgement.code = evaluation.error->code;
    assessment.excused = evaluation.error->is_unknown_name() &&
                         check.failure_reported(chapter_called(evaluation.error->chapter, check));
    return assessment;
  }
  evaluation.result = in_language_of(evaluation.result, check);
  assessment.judgement =
      judge(claim.text.text(), context_of(claim, check.page()), evaluation.result);
  return assessment;
}

Diagnostics check_claims(const PageCheck& check, PageVerdicts& verdicts) {
  Diagnostics diagnostics;
  for (std::size_t index = 0; index < check.page().claims.size(); ++index) {
    const Claim& claim = check.page().claims[index];
    if (is_exempt(claim)) {
      verdicts.claims[index].status = ClaimVerdict::Status::exempt;
      verdicts.exempt.push_back({claim.span, claim.text.text(), ExemptNumber::Reason::marked});
      if (trim(claim.text.text()).empty()) {
        diagnostics.push_back(error_at(check.locate(claim.span), "claim-empty",
                                       "the claim has neither a text nor an expression",
                                       {"name a published value after the `=`"}));
      }
      continue;
    }

    const Assessment assessment = assess(claim, check);
    verdicts.claims[index] = verdict_of(assessment, check);
    if (assessment.judgement.holds() || assessment.excused) continue;
    const auto& error = assessment.evaluation.error;
    diagnostics.push_back(error ? expression_fault(claim, *error, check)
                                : text_fault(claim, assessment, check, verdicts.fixes));
  }
  return diagnostics;
}

}  // namespace galley
