#include "galley/cli/pipeline.hpp"

#include <algorithm>
#include <functional>
#include <future>
#include <utility>

#include "galley/base/beside.hpp"
#include "galley/base/system_calls.hpp"
#include "galley/base/text.hpp"
#include "galley/check/hosted_pages.hpp"
#include "galley/check/links.hpp"
#include "galley/check/math.hpp"
#include "galley/check/portability.hpp"
#include "galley/check/untranslated.hpp"
#include "galley/cli/console.hpp"
#include "galley/cli/known_failures.hpp"
#include "galley/report/diagnostic_text.hpp"
#include "galley/run/portable.hpp"
#include "galley/run/run.hpp"
#include "galley/source/load.hpp"

namespace galley {
namespace {

std::vector<Report::ChapterValue> values_of(const Book& book, const Results& results) {
  std::vector<Report::ChapterValue> values;
  for (std::size_t index = 0; index < book.chapters.size(); ++index) {
    for (const Value& value : results.chapters[index].published.values) {
      values.push_back({book.chapters[index].key, value});
    }
  }
  return values;
}

std::vector<Report::Timing> timings_of(const Book& book, const Results& results) {
  std::vector<Report::Timing> timings;
  for (std::size_t index = 0; index < book.chapters.size(); ++index) {
    const Chapter& chapter = book.chapters[index];
    const auto& snippets = results.chapters[index].snippets;
    for (std::size_t each = 0; each < snippets.size(); ++each) {
      if (snippets[each].seconds <= 0) continue;
      timings.push_back(
          {chapter.snippets[each].location(), snippets[each].seconds, snippets[each].cached});
    }
  }
  return timings;
}

/// Removes the drafts that a killed `fix`, `record` or `init` left beside the book's files.
void remove_leftovers(const Book& book) {
  std::set<fs::path> folders{book.config.root, book.config.root / "recorded"};
  for (const Chapter& chapter : book.chapters) {
    for (const Page& page : chapter.pages)
      folders.insert(real_path(book.config.root / page.source.path()).parent_path());
  }
  for (const fs::path& folder : folders) remove_abandoned_drafts(folder);
}

}  // namespace

void deny_warnings(Diagnostics& diagnostics) {
  for (Diagnostic& each : diagnostics) {
    if (std::exchange(each.severity, Severity::error) == Severity::error) continue;
    each.notes.emplace_back(
        "this warning is an error under `warnings = \"error\"` or --deny-warnings");
  }
}

fs::path cache_folder(const Options& options, const Config& config) {
  return options.cache.empty() ? config.root / ".galley" : options.cache;
}

Pipeline::Pipeline(const Options& options, PipelineGoal goal)
    : options_(options),
      goal_(std::move(goal)),
      config_(load_config(options.load)),
      cache_(cache_folder(options, config_), !options.no_cache),
      context_{cache_, options.jobs} {
  if (!options.quiet) context_.progress = show_progress;
  options_.load.jobs = options.jobs;
  // A site is whole or absent: its contents, search and links cover every chapter.
  options_.load.whole_book = !goal_.formats.empty();
}

Pipeline::~Pipeline() { cache_.trim(static_cast<std::uintmax_t>(config_.cache_size) << 20); }

Inspection Pipeline::inspect() {
  Project project = load_project(options_.load);
  KnownFailures known(project, options_.update_baseline);
  const Config config = project.book.config;
  Inspection inspection{{std::move(project.book)},
                        {std::move(project.examples)},
                        {.root = config.root,
                         .is_of_paths = project.is_of_paths,
                         .checked_book = true,
                         .notes = project.notes}};
  Report& report = inspection.report;
  if (!inspection.checked.book.chapters.empty())
    add_report(report, check(inspection.checked, goal_));
  if (!project.example_files.empty())
    add_report(report, check(inspection.examples, {.record = goal_.record}));
  if (const auto note = watching_refusal()) report.notes.push_back(*note);
  known.apply(report);
  if (config.deny_warnings) deny_warnings(report.diagnostics);
  report.diagnostics = in_reading_order(std::move(report.diagnostics));
  return inspection;
}

Report Pipeline::check(CheckedBook& checked, const PipelineGoal& goal) {
  auto& [book, results, reference, typesetting, verdicts, drawings, labs] = checked;
  remove_leftovers(book);
  const std::set<std::string> unclaimed = files_without_claims(book);
  // Nothing is said of the formulas in someone else's pages, so Node.js is not needed for them.
  const bool sets_text =
      !book.config.is_of_examples || book.config.strict || unclaimed.size() < book.chapters.size();
  // Doxygen and Node.js work beside the compiler, but must not disturb a recording.
  auto setting_text = std::async(goal.record ? std::launch::deferred : beside(options_.jobs), [&] {
    if (!sets_text) return;
    checked.reference = build_reference(checked.book, context_, is_among("html", goal.formats));
    const bool shows_code = is_among("html", goal.formats) || is_among("pdf", goal.formats);
    checked.typesetting = {checked.book, checked.reference,
                           shows_code ? Highlighting::on : Highlighting::off, context_};
  });
  results = goal.record ? record_book(book, context_)
                        : run_book(book, context_, {.sanitize = options_.sanitize});
  setting_text.get();
  Diagnostics of_links = check_links(book, results);
  // Checking starts no tool, and drawing only quick ones, so both can go on beside the labs.
  auto checking = std::async(beside(options_.jobs), check_book, std::cref(book), std::cref(results),
                             std::cref(reference));
  auto drawing = std::async(beside(options_.jobs), draw_figures, std::cref(book),
                            std::cref(results), std::ref(context_));
  labs = build_labs(book, results, context_);
  drawings = drawing.get();
  verdicts = checking.get();

  Report report{.diagnostics = sets_text ? check_math(book, typesetting) : Diagnostics{},
                .snippets = results.counts,
                .listings = verdicts.listings,
                .claims = verdicts.counts,
                .results = verdicts.results};
  if (!book.config.strict) report.files_without_claims = unclaimed;
  for (const Diagnostics* found :
       {&book.diagnostics, &of_links, &results.diagnostics, &reference.diagnostics,
        &verdicts.diagnostics, &drawings.diagnostics, &labs.diagnostics}) {
    append(report.diagnostics, *found);
  }
  append(report.diagnostics, check_untranslated(book, drawings.shown_words));
  append(report.diagnostics, check_untranslated(book, labs.shown_words));
  if (options_.json) report.values = values_of(book, results);
  if (options_.timings) report.timings = timings_of(book, results);
  if (options_.portable) {
    const PortableRuns runs = run_portably(book, context_, results);
    append(report.diagnostics, runs.diagnostics);
    append(report.diagnostics, check_portability(book, runs.results));
    report.notes = runs.notes;
    report.outcome = count_of(runs.results.size() - 1, "configuration");
  }
  append(report.notes, results.notes);
  leave_markup_to_host(book, report.diagnostics);
  return report;
}

}  // namespace galley
