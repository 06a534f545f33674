// An example's code depends on the verdicts of those that it borrows from, and on what the compiler
// said of its earlier readings. So the work goes in rounds:
//
// 1. In order, take each example as far as what is built and run allows. It moves on only once its
//    lenders have their verdicts, so a build from the cache takes the same steps as a cold one.
// 2. Run those that wait for nothing else, and go back to 1.
// 3. Build all the others together, on the guess that their lenders hold, and go back to 1.

#include "galley/run/example_run.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <deque>
#include "galley/base/text.hpp"
#include "galley/run/example_batches.hpp"
#include "galley/run/expected_failure.hpp"
#include "galley/run/hints.hpp"
#include "galley/run/observations.hpp"
#include "galley/run/sample_runs.hpp"

namespace galley {
namespace {

using Status = SnippetResult::Status;
using Offer = Lender::Offer;

struct Attempt {
  DeferredCase deferred;
  Prospects prospects;
  ExampleReading reading;
  Loan loan;
  std::optional<ExampleUnit> unit;
  std::map<std::size_t, Lender>
      guesses;                     ///< The lenders without a verdict, as they were taken to be.
  std::vector<BuildFault> faults;  ///< Of the last reading that was no guess.
  std::optional<CaseResult> failed_run;  ///< From before its loan was made direct.
  std::optional<CaseResult> result;
  Task task;  ///< The one that gave the result, without its run.

  [[nodiscard]] const Case& subject() const { return *deferred.subject; }
};

class ExampleRun {
 public:
  ExampleRun(const ChapterContext& chapter, std::vector<DeferredCase> cases,
             const std::vector<CaseResult>& known)
      : chapter_(chapter), code_(chapter.code), lending_(chapter.code) {
    std::ranges::sort(cases, {}, [](const DeferredCase& each) { return each.subject->parts; });
    for (DeferredCase& each : cases) {
      const Prospects prospects = prospects_of(code_, lending_, *each.subject);
      ExampleReading reading = first_reading(code_, *each.subject, prospects, each.was_refused);
      attempts_.push_back({std::move(each), prospects, std::move(reading)});
      for (const std::size_t part : own_parts(attempts_.back().subject())) pending_.insert(part);
    }
    for (const CaseResult& result : known) {
      for (std::size_t at = 0; at < result.parts.size(); ++at) {
        if (result.results[at].status == Status::failed) note_failure(result.parts[at], result, {});
      }
    }
  }

  /// Step 1.
  void advance() {
    for (Attempt& attempt : attempts_) advance(attempt);
  }

  /// For step 2. Examples that run the same code again might write the same file, so they take
  /// turns.
  void add_ready(std::vector<std::vector<ExampleUnit*>>& queues) {
    std::vector<ExampleUnit*> in_turn;
    for (Attempt& attempt : attempts_) {
      if (attempt.result || !attempt.guesses.empty() || !attempt.unit->task.awaits_run()) continue;
      (attempt.loan.replayed.empty() ? queues.emplace_back() : in_turn).push_back(&*attempt.unit);
    }
    if (!in_turn.empty()) queues.push_back(std::move(in_turn));
  }

  /// For step 3.
  void add_unbuilt(std::vector<ExampleUnit*>& units) {
    for (Attempt& attempt : attempts_) {
      if (!attempt.result && !attempt.unit->task.built) units.push_back(&*attempt.unit);
    }
  }

  std::vector<CaseResult> take_results() {
    std::vector<CaseResult> results{{.compiled = compiled_}};
    for (Attempt& attempt : attempts_)
      append(results, with_other_runs(chapter_, attempt.task, std::move(attempt.result.value())));
    return results;
  }

 private:
  /// The earlier parts of a `norun` or `fails` case have a case of their own.
  static Indices own_parts(const Case& subject) {
    return subject.goal == Case::Goal::run ? subject.parts : Indices{subject.parts.back()};
  }

  void prepare(Attempt& attempt) {
    const ExampleReading& reading = attempt.reading;
    attempt.loan =
        reading.is_as_written ? Loan{} : lending_.borrow(attempt.subject(), reading.terms);
    ExampleUnit unit =
        make_example_unit(chapter_, attempt.deferred, reading, lending_, attempt.loan);
    attempt.guesses.clear();
    for (const std::size_t lender : attempt.loan.consulted) {
      if (pending_.contains(lender)) attempt.guesses.emplace(lender, lending_.lender(lender));
    }
    if (attempt.unit && attempt.unit->task.key.digest() == unit.task.key.digest()) return;
    attempt.unit = std::move(unit);
    look_up(chapter_, attempt.unit->task);
  }

  void advance(Attempt& attempt) {
    if (attempt.result) return;
    const bool guessed_wrong = std::ranges::any_of(attempt.guesses, [&](const auto& guess) {
      return lending_.lender(guess.first) != guess.second;
    });
    if (guessed_wrong || !attempt.unit) prepare(attempt);
    std::erase_if(attempt.guesses,
                  [&](const auto& guess) { return !pending_.contains(guess.first); });
    while (attempt.guesses.empty() && attempt.unit->task.built &&
           !attempt.unit->task.awaits_run()) {
      const auto next =
          attempt.unit->task.built->is_refused() ? after_refusal(attempt) : after_build(attempt);
      if (!next) return settle(attempt);
      attempt.reading = *next;
      prepare(attempt);
    }
  }

  /// Gives the next reading, or else sets the result.
  std::optional<ExampleReading> after_refusal(Attempt& attempt) {
    const Case& subject = attempt.subject();
    const ExampleUnit& unit = *attempt.unit;
    const std::vector<BuildFault> faults =
        build_faults(code_, unit.shared.preamble, subject.parts, *unit.task.built);
    if (!attempt.reading.is_guess) attempt.faults = faults;
    if (subject.goal == Case::Goal::fail) {
      CaseResult judged = judge_expected_failure(code_, subject.parts, faults);
      if (!has_errors(judged.diagnostics)) return attempt.result = std::move(judged), std::nullopt;
    }
    if (attempt.failed_run) return attempt.result = attempt.failed_run, std::nullopt;
    if (auto next = next_reading(
            code_, {subject, attempt.prospects, attempt.reading, attempt.loan, faults}))
      return next;
    attempt.result = refusal_of(attempt);
    return std::nullopt;
  }

  CaseResult refusal_of(const Attempt& attempt) {
    const Case& subject = attempt.subject();
    std::vector<BuildFault> faults = attempt.faults;
    if (!code_.config().lone_file && follows_from(attempt.deferred.omitted, code_, faults.front()))
      return result_without_run(own_parts(subject), Status::not_run);
    add_hints(code_, chapter_.toolchain.compiler(), failures_, faults);
    if (subject.goal == Case::Goal::fail)
      return judge_expected_failure(code_, subject.parts, faults);
    for (BuildFault& fault : faults) {
      if (!fault.snippet || is_among(*fault.snippet, subject.parts) ||
          code_.find_written(fault.error.place))
        continue;
      fault.diagnostic.notes.push_back("this is at " +
                                       code_.describe({*fault.snippet, fault.line}) +
                                       ", which the example needs");
      fault.diagnostic.location = code_.locate({subject.parts.back()});
    }
    return refusal(subject.parts, faults);
  }

  /// Gives the next reading, or else sets the result.
  std::optional<ExampleReading> after_build(Attempt& attempt) {
    const Case& subject = attempt.subject();
    Task& task = attempt.unit->task;
    if (!task.built->ok())
      return attempt.result = result_without_run(own_parts(subject), Status::not_run), std::nullopt;
    if (subject.goal == Case::Goal::fail)
      return attempt.result = judge_expected_failure(code_, subject.parts, {}), std::nullopt;
    if (auto next = without_commented_code(code_, subject, attempt.reading)) return next;
    compiled_.add(task.built->product.snapshot);

    CaseResult result = task.execution ? judge(code_, task.expectation, *task.execution)
                                       : result_without_run(own_parts(subject), Status::compiled);
    add_observations(
        code_, subject, attempt.reading,
        task.execution ? task.execution->report.sights : decltype(RunnerReport::sights){}, result);
    const bool has_failed = has_errors(result.diagnostics);
    append(result.diagnostics, build_warnings(code_, result.parts, *task.built));
    append(result.diagnostics, report_norun_lender(subject, attempt.loan));
    result.replayed = attempt.loan.replayed;
    for (const auto& [lender, pieces] : attempt.loan.pieces) result.lenders.insert(lender);
    if (has_failed && attempt.loan.has_go_betweens) {
      // An example in between may have been meant as an alternative, not as a step.
      attempt.failed_run = std::move(result);
      ExampleReading direct = attempt.reading;
      direct.terms.is_direct = true;
      return direct;
    }
    attempt.result = has_failed && attempt.failed_run ? *attempt.failed_run : result;
    return std::nullopt;
  }

  /// An example in someone's page was not written with the fence words in mind.
  [[nodiscard]] Diagnostics report_norun_lender(const Case& subject, const Loan& loan) const {
    const auto lender = std::ranges::find_if(
        loan.replayed, [&](std::size_t snippet) { return code_.snippet(snippet).norun; });
    if (subject.goal != Case::Goal::run || lender == loan.replayed.end()) return {};
    Diagnostic fault =
        error_at(code_.locate({subject.parts.back()}), "needs-norun",
                 "this is only compiled, since it needs a variable from the `norun` snippet at " +
                     code_.describe({*lender}),
                 {"mark it `norun` too, or give it a variable of its own"});
    if (code_.config().lone_file) fault.severity = Severity::warning;
    return {fault};
  }

  void settle(Attempt& attempt) {
    const CaseResult& result = *attempt.result;
    for (const std::size_t part : own_parts(attempt.subject())) {
      pending_.erase(part);
      Lender lender = lending_.lender(part);
      const auto at = std::ranges::find(result.parts, part);
      const Status status =
          at == result.parts.end()
              ? Status::not_run
              : result.results[static_cast<std::size_t>(at - result.parts.begin())].status;
      if (status == Status::passed || status == Status::compiled) {
        lender.left_out = attempt.reading.left_out(code_, part);
        lender.lifts_macros = attempt.reading.lifts_macros;
        lending_.set_lender(part, std::move(lender));
      } else {
        note_failure(part, result, attempt.faults);
      }
    }
    attempt.task = std::move(attempt.unit->task);
    attempt.task.execution.reset();
    attempt.unit.reset();
  }

  void note_failure(std::size_t snippet, const CaseResult& result,
                    const std::vector<BuildFault>& faults) {
    Lender lender = lending_.lender(snippet);
    const bool has_run = result.run != CaseResult::Run::none;
    failures_[snippet] = has_run ? Failure::when_run : Failure::to_build;
    lender.offer = std::max(lender.offer, has_run ? Offer::definitions : Offer::aliases);
    if (!has_run && (faults.empty() || !faults.front().header.empty()))
      lender.offer = Offer::nothing;
    const Example& example = code_.example(snippet);
    for (const Piece& piece : example.pieces) {
      if (lender.offer == Offer::aliases &&
          std::ranges::any_of(faults, [&](const BuildFault& fault) {
            return fault.snippet == snippet && is_on_line(example.text, piece.span, fault.line);
          }))
        lender.left_out.push_back(piece.span);
    }
    lending_.set_lender(snippet, std::move(lender));
  }

  const ChapterContext& chapter_;
  const ChapterCode& code_;
  Lending lending_;
  std::vector<Attempt> attempts_;
  std::set<std::size_t> pending_;  ///< The snippets that have no verdict yet.
  Failures failures_;
  Snapshot compiled_;
};

}  // namespace

void run_examples(const std::vector<ExampleJob>& jobs, int threads) {
  std::deque<ExampleRun> runs;
  for (const ExampleJob& job : jobs) runs.emplace_back(job.chapter, job.cases, job.results);
  for (bool is_done = false; !is_done;) {
    parallel_for(runs.size(), threads, [&](std::size_t i) { runs[i].advance(); });
    std::vector<std::vector<ExampleUnit*>> queues;
    for (ExampleRun& run : runs) run.add_ready(queues);
    parallel_for(queues.size(), threads, [&](std::size_t i) {
      for (ExampleUnit* unit : queues[i]) execute_and_store(*unit->chapter, unit->task);
    });
    if (!queues.empty()) continue;
    std::vector<ExampleUnit*> unbuilt;
    for (ExampleRun& run : runs) run.add_unbuilt(unbuilt);
    build_in_batches(unbuilt, threads);
    is_done = unbuilt.empty();
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) append(jobs[i].results, runs[i].take_results());
}

}  // namespace galley
