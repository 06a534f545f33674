#include "galley/check/verdicts.hpp"

#include "galley/check/api_names.hpp"
#include "galley/check/claims.hpp"
#include "galley/check/cross_references.hpp"
#include "galley/check/page_check.hpp"
#include "galley/check/parity.hpp"
#include "galley/check/pinned_output.hpp"
#include "galley/check/stated_results.hpp"
#include "galley/check/unchecked_numbers.hpp"

namespace galley {
namespace {

void count(const PageVerdicts& page, ClaimCounts& counts) {
  for (const ClaimVerdict& claim : page.claims) {
    if (claim.status != ClaimVerdict::Status::exempt) ++counts.checked;
    if (claim.status == ClaimVerdict::Status::fails) ++counts.failed;
  }
  counts.unchecked += page.unchecked.size();
  counts.exempt += page.exempt.size();
}

}  // namespace

Verdicts check_book(const Book& book, const Results& results, const Reference& reference) {
  const ExemptPatterns patterns(book.config.numbers.exempt);

  Verdicts verdicts{.diagnostics = check_cross_references(book)};
  for (const Chapter& chapter : book.chapters) {
    std::vector<PageVerdicts>& pages = verdicts.pages.emplace_back();
    for (const Page& page : chapter.pages) pages.emplace_back().claims.resize(page.claims.size());
  }

  for (const PageCheck& check : pages_to_check(book, results)) {
    PageVerdicts& page = verdicts.pages[check.chapter_index][check.page_index];
    append(verdicts.diagnostics, check_claims(check, page));
    append(verdicts.diagnostics, check_pinned_output(check, page));
    append(verdicts.diagnostics, check_stated_results(check, page, verdicts.results));
    append(verdicts.diagnostics, check_symbols(check.page(), reference));
    append(verdicts.diagnostics, check_parity(check));
    append(verdicts.diagnostics, find_unchecked_numbers(check, patterns, page));
    count(page, verdicts.counts);
  }
  verdicts.listings = list_listings(book, results, reference, verdicts);
  return verdicts;
}

}  // namespace galley
