#include "galley/run/sample_runs.hpp"

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/run/observations.hpp"

namespace galley {
namespace {

/// A sample gets the result of the snippet that read it.
void add_sample_result(const ChapterCode& code, Sample sample, CaseResult& result) {
  if (!sample) return;
  const auto reader = std::ranges::find(result.parts, code.snippet(*sample).subject);
  if (reader == result.parts.end()) return;
  SnippetResult own = result.results[static_cast<std::size_t>(reader - result.parts.begin())];
  take_marks(own.output);
  take_marks(own.error_output);
  own.observations.clear();
  own.seconds = 0;
  result.parts.push_back(*sample);
  result.results.push_back(std::move(own));
}

CaseResult run_again(const ChapterContext& chapter, const Task& first, Sample sample) {
  Task task{first.subject, first.expectation};
  invoke(chapter.code, sample, task.expectation);
  set_unit(chapter, task, *first.unit);
  look_up(chapter, task);
  if (!task.built)
    task.built = first.built->product.file ? *first.built : chapter.toolchain.build(*first.unit);
  execute_and_store(chapter, task);
  const Indices& parts = task.expectation.parts;
  if (!task.execution) return result_without_run(parts, SnippetResult::Status::not_run);
  CaseResult result = judge(chapter.code, task.expectation, std::move(*task.execution));
  add_sample_result(chapter.code, sample, result);
  // What the snippets themselves show is from the first run.
  for (std::size_t part = 0; part < parts.size(); ++part)
    result.results[part].output = result.results[part].error_output = "";
  result.is_repeat = true;
  return result;
}

}  // namespace

std::vector<Sample> runs_of(const ChapterCode& code, const Indices& parts) {
  std::vector<Sample> runs;
  bool is_pinned_alone = false;
  for (const std::size_t part : parts) {
    const Snippet& snippet = code.snippet(part);
    runs.insert(runs.end(), snippet.samples.begin(), snippet.samples.end());
    is_pinned_alone |= !snippet.samples.empty() && snippet.runs_without_input;
  }
  if (runs.empty() || is_pinned_alone) runs.insert(runs.begin(), std::nullopt);
  return runs;
}

void invoke(const ChapterCode& code, Sample sample, Expectation& expectation) {
  const Snippet& first = code.snippet(expectation.parts.front());
  const Invocation& invocation = sample ? code.snippet(*sample).invocation : first.invocation;
  const bool inherits = sample && code.snippet(*sample).subject != expectation.parts.front() &&
                        invocation.arguments.empty();
  expectation.sample = sample;
  expectation.exit_status = invocation.exit_status;
  RunSettings& settings = expectation.settings;
  settings.name = fs::path(first.quotation.file).stem();
  settings.arguments = split_shell_words((inherits ? first.invocation : invocation).arguments);
  settings.input = sample ? code.snippet(*sample).code.text() : "";
}

std::vector<CaseResult> with_other_runs(const ChapterContext& chapter, const Task& task,
                                        CaseResult first) {
  const std::vector<Sample> runs = runs_of(chapter.code, task.expectation.parts);
  const bool has_run = first.run != CaseResult::Run::none;
  if (has_run) add_sample_result(chapter.code, runs.front(), first);
  std::vector<CaseResult> results{std::move(first)};
  // One after another, since each may write the same file.
  for (std::size_t i = 1; has_run && i < runs.size(); ++i) {
    results.push_back(run_again(chapter, task, runs[i]));
    results.back().replayed = results.front().replayed;
  }
  return results;
}

}  // namespace galley
