#include "galley/run/task.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <utility>
#include "galley/run/crash_trace.hpp"
#include "galley/run/sample_runs.hpp"

namespace galley {

namespace {

/// Whether its code is in more than the lines under a fence.
bool has_files(const CompileUnit& unit) { return unit.program || !unit.written.files().empty(); }

void trace_if_needed(const ChapterContext& chapter, Task& task) {
  if (!task.execution || !task.unit || !has_files(*task.unit)) return;
  const Outcome& process = task.execution->process;
  // `assert` and the sanitizers name a line themselves.
  const bool crashed = process.end == Outcome::End::signalled && process.status != SIGALRM &&
                       chapter.code.places_in(process.err).empty();
  const auto& passes = task.execution->report.passes;
  const bool threw = !passes.empty() && passes.back().threw &&
                     !chapter.code.snippet(task.expectation.parts.back()).throws;
  if (crashed || threw)
    task.execution->stack =
        trace_crash(chapter.toolchain, *task.unit, task.expectation.settings, threw);
}

}  // namespace

RunSettings settings_for(const ChapterContext& chapter, const Indices& others,
                         const Indices& parts) {
  const ChapterCode& code = chapter.code;
  RunSettings settings{.folder = code.folder(),
                       .is_in_scratch = code.chapter().is_of_doc_comments,
                       .memory_mebibytes = chapter.settings.memory,
                       .is_sanitized = chapter.toolchain.is_sanitized(),
                       .environment = chapter.toolchain.environment()};
  for (const std::size_t part : parts) {
    settings.limits.push_back(code.snippet(part).timeout.value_or(chapter.settings.timeout));
  }
  for (const Indices* indices : {&others, &parts}) {
    for (const std::size_t index : *indices) {
      settings.is_volatile = settings.is_volatile || code.snippet(index).is_volatile;
      for (const std::string& glob : code.snippet(index).inputs) {
        settings.inputs.push_back(fs::path(code.folder()) / glob);
      }
    }
  }
  return settings;
}

Expectation::End end_of(const Case& subject) {
  return subject.shape == Case::Shape::program ? Expectation::End::exit
                                               : Expectation::End::last_line;
}

Expectation expectation_for(const ChapterContext& chapter, const Section& section,
                            const Case& subject) {
  Expectation expectation{subject.parts, end_of(subject), 0,
                          settings_for(chapter, section.definitions, subject.parts)};
  expectation.settings.selector = chapter.code.selector(subject);
  invoke(chapter.code, runs_of(chapter.code, subject.parts).front(), expectation);
  return expectation;
}

void set_unit(const ChapterContext& chapter, Task& task, CompileUnit unit) {
  const RunSettings& settings = task.expectation.settings;
  Key& key = task.key = Key("case");
  key.add(chapter.toolchain.identity()).add(unit.title).add(unit.folder);
  key.add(unit.includes).add(unit.text).add(settings.selector).add_all(settings.inputs);
  key.add_all(unit.written.identity())
      .add(settings.name)
      .add_all(settings.arguments)
      .add(settings.input);
  if (unit.program) key.add(compile_key(chapter.toolchain.compiler(), *unit.program).digest());
  key.add(fmt::format("{} {} {} {} {} {} {}", task.runs, unit.expected_to_fail, unit.drops_unused,
                      settings.is_in_scratch, settings.is_volatile, settings.memory_mebibytes,
                      fmt::join(settings.limits, " ")));
  if (has_files(unit) || runs_of(chapter.code, task.expectation.parts).size() > 1)
    task.unit = std::move(unit);
}

void look_up(const ChapterContext& chapter, Task& task) {
  Builder& builder = chapter.toolchain.builder();
  const auto entry = builder.input_cache().find(task.key);
  if (!entry) return;
  const Texts fields = unpack(entry->content);
  Built built{static_cast<Built::Stage>(fields.at(0).at(0)),
              {.messages = fields.at(1), .snapshot = entry->snapshot, .id = fields.at(2)}};
  if (task.runs && built.ok()) {
    task.execution = load_execution(fields.at(3), builder.input_cache());
    if (!task.execution) built.product.file = builder.find_product(built.product.id);
    if (!task.execution && !built.product.file) return;
  }
  task.built = std::move(built);
  task.is_stored = true;
}

void execute_and_store(const ChapterContext& chapter, Task& task) {
  Builder& builder = chapter.toolchain.builder();
  const Built& built = *task.built;
  if (task.awaits_run()) {
    const Toolchain::Slot slot = chapter.toolchain.take_slot();
    chapter.context.progress("running " + chapter.code.describe({task.expectation.parts.front()}));
    task.execution = execute(*built.product.file, task.expectation.settings, builder);
    task.is_stored = false;
  }
  if (!task.is_stored) trace_if_needed(chapter, task);
  if (std::exchange(task.is_stored, true)) return;
  // Without a run worth keeping, the entry still spares the next build a compilation.
  const bool keeps_run = task.execution && task.execution->is_repeatable();
  builder.input_cache().store(
      task.key, built.product.snapshot,
      pack({std::string(1, static_cast<char>(built.stage)), built.product.messages,
            built.product.id, keeps_run ? save_execution(*task.execution) : ""}));
}

}  // namespace galley
