// Compiling is the slow step, so a section's cases share as few translation units as they can. The
// work is in sharing them without letting one case's fault change the result of another.
//
// 1. Make a task for each case, and one for the shared code: the includes and `defs` alone. The
//    cache is keyed by the unit that a task would have by itself, so grouping never affects a hit.
// 2. See that the shared code builds. It mostly does, so it is tried with the largest group of
//    cases, and alone only if that fails. An include or `defs` that fails is reported and left out,
//    and the work starts again from 1. Errors that only follow from the gap are not reported.
// 3. Run the shared code's program once to list its TEST_CASEs. Add a task for each, and one for
//    all those of each included header.
// 4. Group the unbuilt tasks by the headers that they need, and build one program for each group.
// 5. Run each task in its own process, store what is repeatable, and judge it.
//
// Cases that must be read as a reader would, or that state results, are left for run_examples.

#include "galley/run/section_run.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"
#include "galley/run/expected_failure.hpp"
#include "galley/run/group_builder.hpp"
#include "galley/run/hints.hpp"
#include "galley/run/sample_runs.hpp"

namespace galley {
namespace {

using Status = SnippetResult::Status;

class SectionRun {
 public:
  SectionRun(const ChapterContext& chapter, const Section& section)
      : chapter_(chapter), code_(chapter.code), section_(section) {
    const Lending lending(code_);
    for (const Case& each : section.cases) prospects_[&each] = prospects_of(code_, lending, each);
  }

  SectionResults run() && {
    judge_cases();
    const bool is_built = !tasks_.empty() && tasks_.front().built->ok() && omitted_.headers.empty();
    return {std::move(results_), std::move(deferred_), is_built};
  }

 private:
  void judge_cases() {
    while (!try_shared_code()) {
      if (!omit_culprit()) return;
    }
    if (!add_test_tasks(tasks_.front())) return;
    for (const Case& each : section_.cases) {
      if (!is_settled(each) && is_deferred(each)) deferred_.push_back({&section_, &each, omitted_});
    }
    const std::vector<Group> groups = groups_.group_tasks(tasks_);
    in_parallel(groups.size(), [&](std::size_t i) {
      if (!groups[i].front()->built) groups_.build(groups[i]);
      in_parallel(groups[i].size(),
                  [&](std::size_t j) { execute_and_store(chapter_, *groups[i][j]); });
    });
    for (std::size_t i = 1; i < tasks_.size(); ++i) {
      auto result = result_of(tasks_[i]);
      if (result && tasks_[i].subject == nullptr)
        results_.push_back(std::move(*result));
      else if (result)
        append(results_, with_other_runs(chapter_, tasks_[i], std::move(*result)));
    }
    Snapshot& compiled = results_.emplace_back().compiled;
    for (const Task& task : tasks_) {
      if (task.built && task.built->ok()) compiled.add(task.built->product.snapshot);
    }
  }

  [[nodiscard]] bool is_settled(const Case& subject) const {
    return std::ranges::any_of(subject.parts,
                               [&](std::size_t part) { return failed_.contains(part); });
  }

  /// With a prelude every example may be hiding a name, and many are expected to be broken.
  [[nodiscard]] bool is_deferred(const Case& subject) const {
    const Prospects& prospects = prospects_.at(&subject);
    return prospects.is_readable && subject.goal != Case::Goal::fail &&
           (prospects.has_comments || prospects.needs_reading || prospects.borrows ||
            !chapter_.settings.prelude.empty());
  }

  void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) const {
    parallel_for(count, chapter_.context.jobs, work);
  }

  /// Adds a task, with what the cache knows of it.
  Task& add_task(Task added) {
    Task& task = tasks_.emplace_back(std::move(added));
    set_unit(chapter_, task, groups_.unit_of({&task}));
    look_up(chapter_, task);
    return task;
  }

  /// Steps 1 and 2. False if the shared code does not build.
  bool try_shared_code() {
    shared_code_ = code_.shared_code(section_, omitted_);
    const Indices& definitions = shared_code_.definitions;
    const auto runs = [&](std::size_t index) { return !code_.snippet(index).norun; };
    const auto has_code = [&](std::size_t index) {
      return runs(index) && !code_.outline(index).identifiers.empty();
    };
    const Indices own = own_definitions();
    const Indices first{own.empty() ? first_snippet() : own.front()};
    Expectation listing{first, Expectation::End::listing, 0,
                        settings_for(chapter_, section_.definitions, first)};
    listing.settings.selector = "list";
    listing.settings.limits = {std::max(listing.settings.limits[0], chapter_.settings.timeout)};
    const bool may_include_tests =
        std::ranges::any_of(shared_code_.preamble.lines,
                            &Preamble::Line::includes_other_than_standard) &&
        (find_by(section_.cases, Case::Goal::run, &Case::goal) != nullptr ||
         std::ranges::any_of(definitions, runs));
    tasks_.clear();
    Task& shared =
        add_task({.expectation = listing,
                  .runs = may_include_tests || std::ranges::any_of(definitions, has_code)});
    for (const Case& each : section_.cases) {
      if (is_settled(each) || is_deferred(each)) continue;
      add_task({&each, expectation_for(chapter_, section_, each), each.goal == Case::Goal::run});
    }
    groups_.refuse_open_braces(tasks_);
    if (!shared.built) build_shared_code(shared);
    return !shared.built->is_refused();
  }

  /// Those that this section judges.
  [[nodiscard]] Indices own_definitions() const {
    Indices own = shared_code_.definitions;
    std::erase_if(own, [&](std::size_t index) { return section_.guests.contains(index); });
    return own;
  }

  [[nodiscard]] std::size_t first_snippet() const {
    return section_.cases.empty() ? section_.definitions.back() : section_.cases[0].parts.front();
  }

  void build_shared_code(Task& shared) {
    Group trial;
    for (Group& group : groups_.group_tasks(tasks_)) {
      std::erase(group, &shared);
      if (group.size() <= trial.size() || group[0]->built) continue;
      // A program has globals of its own, which the listing must not run.
      const Case& subject = *group[0]->subject;
      if (subject.goal != Case::Goal::fail &&
          (subject.shape != Case::Shape::program || !shared.runs))
        trial = group;
    }
    std::optional<Built> tried;
    if (!trial.empty()) tried = chapter_.toolchain.build(groups_.unit_of(trial));
    if (tried && !tried->is_refused()) {
      shared.built = tried;
    } else {
      groups_.build({&shared});
    }
    execute_and_store(chapter_, shared);
    if (tried && !shared.built->is_refused()) groups_.assign_or_split(trial, *tried);
  }

  /// A compiler blames an unclosed bracket on a later snippet, so the unit is cut after the first
  /// `defs` that has one.
  std::vector<BuildFault> shared_code_faults() {
    Built built = *tasks_.front().built;
    SharedCode shortened = shared_code_;
    Indices& definitions = shortened.definitions;
    const auto open = std::ranges::find_if(
        definitions, [&](std::size_t index) { return !code_.outline(index).balanced; });
    if (open != definitions.end() && open + 1 != definitions.end()) {
      definitions.erase(open + 1, definitions.end());
      Built alone = chapter_.toolchain.build(code_.unit(shortened, {}));
      if (alone.stage == Built::Stage::compiling) built = std::move(alone);
    }
    Indices subjects = shared_code_.definitions;
    if (own_definitions().empty()) subjects.push_back(first_snippet());
    return build_faults(code_, shared_code_.preamble, subjects, built);
  }

  /// Reports the first include or `defs` that does not build, and says whether leaving it out could
  /// help.
  bool omit_culprit() {
    std::vector<BuildFault> faults = shared_code_faults();
    const BuildFault first = faults.front();
    const std::size_t culprit = first.snippet.value_or(tasks_.front().expectation.parts.front());
    std::erase_if(faults, [&](const BuildFault& fault) {
      return fault.snippet != first.snippet || fault.header != first.header;
    });
    if (!follows_from(omitted_, code_, first)) {
      add_hints(code_, chapter_.toolchain.compiler(), {}, faults);
      if (section_.guests.contains(culprit) && !section_.written.included.empty()) {
        faults.front().diagnostic.notes.push_back("as the program stands for the snippet at " +
                                                  code_.describe({first_snippet()}));
      }
      results_.push_back(result_without_run({culprit}, Status::failed, worth_reporting(faults)));
    }
    failed_[culprit] = Failure::to_build;
    if (!first.snippet) return false;
    if (!first.header.empty()) {
      fail_other_includers(faults.front());
      return omitted_.headers.insert(first.header).second;
    }
    if (is_among(culprit, shared_code_.definitions))
      return omitted_.definitions.insert(culprit).second;
    return omitted_.snippets.insert(culprit).second;
  }

  /// In a book a fault is reported once. Elsewhere each example has its own, which a baseline
  /// lists.
  void fail_other_includers(const BuildFault& fault) {
    for (const Case& each : section_.cases) {
      const std::size_t last = each.parts.back();
      const Directive* const include =
          find_by(code_.outline(last).directives, fault.header, &Directive::operand);
      if (include == nullptr || each.goal == Case::Goal::fail || is_settled(each)) continue;
      failed_[last] = Failure::to_build;
      if (!code_.config().lone_file) continue;
      Diagnostic own = fault.diagnostic;
      own.location = code_.locate({last, include->line});
      results_.push_back(result_without_run({last}, Status::failed, {own}));
    }
  }

  /// Step 3. False if constructing or destroying the globals of `defs` fails.
  bool add_test_tasks(Task& shared) {
    const Indices own = own_definitions();
    results_.push_back(
        result_without_run(own, Status::compiled, build_warnings(code_, own, *shared.built)));
    execute_and_store(chapter_, shared);
    if (!shared.execution) return true;
    CaseResult listed = judge(code_, shared.expectation, *shared.execution);
    if (has_errors(listed.diagnostics)) {
      results_.push_back(result_without_run(listed.parts, Status::failed, listed.diagnostics));
      return false;
    }
    std::set<std::string> headers;
    for (const RunnerReport::Test& test : shared.execution->report.tests) {
      std::optional<Expectation> expectation;
      if (const auto place = code_.find(test.place)) {
        if (is_among(place->snippet, own) && !code_.snippet(place->snippet).norun)
          expectation = expectation_of_test(*place, test.selector);
      } else if (headers.insert(test.place.file).second) {
        expectation = expectation_of_header(test.place.file);
      }
      if (!expectation) continue;
      Task& task = add_task({.expectation = *expectation});
      if (!task.built && shared.built->product.file) task.built = shared.built;
    }
    return true;
  }

  [[nodiscard]] Expectation expectation_of_test(const SnippetPlace& place,
                                                const std::string& selector) const {
    Expectation expectation{{place.snippet},
                            Expectation::End::test_end,
                            place.line,
                            settings_for(chapter_, section_.definitions, {place.snippet})};
    expectation.settings.selector = selector;
    for (const TestBody& body : code_.outline(place.snippet).tests) {
      if (body.first_line <= place.line && place.line <= body.brace_line) {
        expectation.end = Expectation::End::last_line;
      }
    }
    return expectation;
  }

  /// The tests of a file are reported at its include, else at the first that may have led to it.
  /// Nothing for those of the book's library, which are not the chapter's to run.
  [[nodiscard]] std::optional<Expectation> expectation_of_header(const fs::path& file) const {
    const bool is_header = !is_source(file);
    std::optional<SnippetPlace> place;
    if (is_header && !shared_code_.definitions.empty()) place = {shared_code_.definitions.front()};
    bool is_first = true;
    for (const Preamble::Line& line : shared_code_.preamble.lines) {
      if (!line.includes_other_than_standard()) continue;
      const bool names_it = line.header_file_name() == file.filename();
      if (names_it || (std::exchange(is_first, false) && is_header))
        place = {line.snippet, line.line};
    }
    if (!place) return std::nullopt;
    Expectation expectation{{place->snippet},
                            Expectation::End::header_tests,
                            place->line,
                            tasks_.front().expectation.settings};
    expectation.settings.selector = file.string() + "#all";
    return expectation;
  }

  /// Nothing if the case gets another chance.
  std::optional<CaseResult> result_of(Task& task) {
    const Indices& parts = task.expectation.parts;
    const Built& built = *task.built;
    if (built.stage == Built::Stage::library) return result_without_run(parts, Status::not_run);
    const bool should_fail = task.subject != nullptr && task.subject->goal == Case::Goal::fail;
    if (built.ok() && !should_fail) {
      CaseResult result = task.execution
                              ? judge(code_, task.expectation, std::move(*task.execution))
                              : result_without_run({parts.back()}, Status::compiled);
      if (task.subject != nullptr)
        append(result.diagnostics, build_warnings(code_, result.parts, built));
      return result;
    }
    std::vector<BuildFault> faults =
        build_faults(code_, groups_.shared_code_for(task.subject).preamble, parts, built);
    if (!faults.empty() && !code_.config().lone_file &&
        follows_from(omitted_, code_, faults.front())) {
      return result_without_run(parts, Status::not_run);
    }
    add_hints(code_, chapter_.toolchain.compiler(), failed_, faults);
    CaseResult result =
        should_fail ? judge_expected_failure(code_, parts, faults) : refusal(parts, faults);
    if (task.subject != nullptr && prospects_.at(task.subject).reads_otherwise && !faults.empty() &&
        has_errors(result.diagnostics)) {
      deferred_.push_back({&section_, task.subject, omitted_, true});
      return std::nullopt;
    }
    if (!should_fail) failed_[result.parts.front()] = Failure::to_build;
    return result;
  }

  const ChapterContext& chapter_;
  const ChapterCode& code_;

  const Section& section_;
  Omissions omitted_;
  std::map<const Case*, Prospects> prospects_;
  Failures failed_;
  SharedCode shared_code_;
  GroupBuilder groups_{chapter_, section_, omitted_, shared_code_};
  std::deque<Task> tasks_;  ///< The first is that of the shared code.
  std::vector<CaseResult> results_;
  std::vector<DeferredCase> deferred_;
};

}  // namespace

SectionResults run_section(const ChapterContext& chapter, const Section& section) {
  return SectionRun(chapter, section).run();
}

}  // namespace galley
