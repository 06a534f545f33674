#include "galley/check/portability.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/check/claims.hpp"
#include "galley/check/output_pattern.hpp"
#include "galley/check/pinned_output.hpp"
#include "galley/value/format.hpp"

namespace galley {
namespace {

/// What the configurations made of one claim or pinned output.
class Tally {
 public:
  /// `finding` completes "holds" or "fails", such as " at 0.75 m".
  void add(const std::string& configuration, bool holds, const std::string& finding) {
    ++(holds ? held_ : failed_);
    const std::string outcome = (holds ? "holds" : "fails") + finding;
    auto group = std::ranges::find(groups_, outcome, &Group::outcome);
    if (group == groups_.end()) group = groups_.insert(group, {outcome});
    group->configurations.push_back(configuration.empty() ? "the book's own settings"
                                                          : configuration);
  }

  [[nodiscard]] bool divided() const { return held_ > 0 && failed_ > 0; }

  [[nodiscard]] Diagnostic report(Location location, std::string code,
                                  std::string_view subject) const {
    Diagnostic diagnostic = error_at(
        std::move(location), std::move(code),
        fmt::format("{} holds in only {} of {} configurations", subject, held_, held_ + failed_));
    for (const Group& group : groups_) {
      diagnostic.notes.push_back(group.outcome + ": " + join(group.configurations, "; "));
    }
    return diagnostic;
  }

 private:
  struct Group {
    std::string outcome;
    std::vector<std::string> configurations;
  };

  std::vector<Group> groups_;
  int held_ = 0;
  int failed_ = 0;
};

std::string safe_digits(const std::vector<Computed>& results) {
  const Agreement agreed = agreement(results);
  if (agreed.digits <= 0) return "no digit is safe";
  return fmt::format("{} {} safe: {}",
                     count_of(static_cast<std::size_t>(agreed.digits), "significant digit"),
                     agreed.digits == 1 ? "is" : "are", agreed.text);
}

/// Of vectors or matrices, what is safe in the cell on which they agree least.
std::string safe_digits_of_cells(const std::vector<Computed>& results) {
  std::vector<std::vector<Computed>> cells(results.front().cells.size());
  for (const Computed& result : results) {
    if (result.shape != results.front().shape) return "the shape differs";
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i].push_back(result.cells[i]);
  }
  const auto& worst =
      *std::ranges::min_element(cells, {}, [](const auto& cell) { return agreement(cell).digits; });
  return fmt::format("in {}, {}", worst.front().expression, safe_digits(worst));
}

void compare_claim(const Claim& claim, const std::vector<PageCheck>& runs, Diagnostics& found) {
  Tally tally;
  std::vector<Computed> numbers;
  for (const PageCheck& run : runs) {
    const Assessment assessment = assess(claim, run);
    if (assessment.excused) continue;
    const auto& [error, result, uses] = assessment.evaluation;
    tally.add(run.results.configuration, assessment.judgement.holds(),
              error ? fmt::format(" ({})", error->message) : " at " + result.display);
    if (!error && is_number((result.cells.empty() ? result : result.cells.front()).scalar))
      numbers.push_back(result);
  }
  if (!tally.divided()) return;

  Diagnostic diagnostic = tally.report(runs.front().locate(claim.span), "claim-not-portable",
                                       replace_all(claim.text.text(), "\n", " "));
  if (numbers.size() > 1)
    diagnostic.message += "; " + (numbers.front().shape.empty() ? safe_digits(numbers)
                                                                : safe_digits_of_cells(numbers));
  found.push_back(std::move(diagnostic));
}

std::string first_difference(const PinnedOutput& pinned, std::string_view output) {
  const auto changes = changes_to_pinned(pinned, output);
  if (!changes || changes->empty()) return "";
  const LineChange& first = changes->front();
  return first.now ? fmt::format(", printing `{}`", shown_output(*first.now))
                   : fmt::format(", without `{}`", shown_output(*first.was));
}

void compare_output(const Placement& placement, const std::vector<PageCheck>& runs,
                    Diagnostics& found) {
  const PinnedOutput& pinned = *placement.pinned;
  Tally tally;
  for (const PageCheck& run : runs) {
    const SnippetResult& result = run.computed().snippets[placement.snippet];
    if (result.status != SnippetResult::Status::passed) continue;
    const bool holds = pinned_output_holds(pinned, result.output, run.chapter());
    tally.add(run.results.configuration, holds,
              holds ? "" : first_difference(pinned, result.output));
  }
  if (!tally.divided()) return;

  found.push_back(
      tally.report(runs.front().locate(pinned.fence), "output-not-portable", "the pinned output"));
  found.back().notes.emplace_back(pinned.is_literal
                                      ? "print fewer digits"
                                      : "print fewer digits, or write `...` for those that differ");
}

}  // namespace

Diagnostics check_portability(const Book& book, const std::vector<Results>& runs) {
  std::vector<std::vector<PageCheck>> runs_by_page;
  for (const Results& results : runs) {
    std::vector<PageCheck> pages = pages_to_check(book, results);
    runs_by_page.resize(pages.size());
    for (std::size_t index = 0; index < pages.size(); ++index) {
      runs_by_page[index].push_back(std::move(pages[index]));
    }
  }

  Diagnostics diagnostics;
  for (const std::vector<PageCheck>& page_runs : runs_by_page) {
    const Page& page = page_runs.front().page();
    for (const Claim& claim : page.claims) {
      if (!is_exempt(claim)) compare_claim(claim, page_runs, diagnostics);
    }
    for (const Placement& placement : page.placements) {
      if (placement.pinned) compare_output(placement, page_runs, diagnostics);
    }
  }
  return diagnostics;
}

}  // namespace galley
