#include <doctest/doctest.h>

#include <map>

#include "galley/check/claims.hpp"
#include "galley/run/run.hpp"
#include "galley/source/load.hpp"
#include "galley/value/format.hpp"
#include "support/falsified.hpp"
#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

/// Whether the claim quotes a number, in digits or in words.
bool is_numeric(const Claim& claim, const PageCheck& check) {
  return !is_exempt(claim) && is_number(assess(claim, check).evaluation.result.scalar);
}

Claim saying(const std::string& text, Claim claim) {
  claim.text = {};
  claim.text.append(text, claim.text_span);
  return claim;
}

TEST_CASE("each numeric claim of the textbook is rejected once it is altered") {
  const Book book = load_book({checkout()});
  Cache cache(checkout() / ".galley", true);
  BuildContext context{cache, 2};
  const Results results = run_book(book, context);
  REQUIRE(messages(book.diagnostics) == "");
  REQUIRE_MESSAGE(!has_errors(results.diagnostics), messages(results.diagnostics));

  std::map<std::string, std::size_t> altered_by_language;
  for (const PageCheck& check : pages_to_check(book, results)) {
    for (const Claim& claim : check.page().claims) {
      if (!is_numeric(claim, check)) continue;
      INFO(check.page().source.path(), ":", check.locate(claim.span).line, ": ", claim.text.text());
      const Assessment original = assess(claim, check);
      REQUIRE(original.judgement.holds());

      const std::vector<std::string> variants =
          falsified(claim.text.text(), context_of(claim, check.page()), original.evaluation.result);
      CHECK(!variants.empty());
      for (const std::string& variant : variants) {
        CAPTURE(variant);
        // A variant refused as malformed would say nothing about the comparison.
        CHECK(assess(saying(variant, claim), check).judgement.code == "claim-mismatch");
      }
      ++altered_by_language[check.page().language];
    }
  }

  CHECK(altered_by_language.size() == book.languages().size());
  for (const auto& [language, altered] : altered_by_language) {
    MESSAGE(language, ": altered ", altered, " claims");
    CHECK(altered >= 200);
  }
}

}  // namespace
}  // namespace galley::testing
