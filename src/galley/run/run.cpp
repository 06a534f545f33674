#include "galley/run/run.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "galley/cpp/standard_headers.hpp"
#include "galley/run/collect.hpp"
#include "galley/run/example_run.hpp"
#include "galley/run/pictures.hpp"
#include "galley/run/recording.hpp"
#include "galley/run/section_run.hpp"
#include "galley/run/written_plan.hpp"
#include "galley/run/written_run.hpp"

namespace galley {
namespace {

enum class Recorded { replay, record };

class BookRun {
 public:
  BookRun(const Book& book, BuildContext& context, const Configuration& configuration)
      : book_(book),
        context_(context),
        configuration_(configuration),
        code_(book.chapters.size()),
        chapters_(book.chapters.size()),
        recorded_(book.chapters.size()) {
    parallel_for(code_.size(), context.jobs, [&](std::size_t i) {
      if (book.chapters[i].runs) chapters_[i].code = &code_[i].emplace(book, book.chapters[i]);
    });
    for (std::size_t i = 0; i < book.chapters.size(); ++i) {
      if (chapters_[i].code == nullptr) continue;
      ChapterPlan plan = plan_chapter(*chapters_[i].code);
      chapters_[i].verdicts = std::move(plan.refusals);
      add_steps(i, plan.programs, run_program_file);
      add_steps(i, plan.checks, check_listings);
      add_steps(i, plan.links, check_link);
      for (Section& section : plan.sections) {
        if (section.recorded) {
          recorded_[i].push_back(std::move(section));
        } else {
          jobs_.push_back({i, std::move(section)});
        }
      }
    }
  }

  Results run(Recorded recorded) {
    run_sections();
    run_deferred();
    run_recorded(recorded);
    judge_listings();
    for (CaseResults& chapter : chapters_) {
      if (chapter.code != nullptr)
        convert_pictures(*chapter.code, context_.cache, chapter.verdicts);
    }
    return finish();
  }

 private:
  struct Job {
    std::size_t chapter = 0;
    Section section;
    SectionResults outcome;
  };

  /// Work on code that is compiled as it is.
  struct Step {
    std::size_t chapter = 0;
    std::function<WrittenResults(const ChapterContext&)> work;
    WrittenResults outcome;
  };

  template <class Item, class Work>
  void add_steps(std::size_t chapter, std::vector<Item>& items, Work work) {
    for (Item& item : items) {
      steps_.push_back({chapter, [work, own = std::move(item)](const ChapterContext& context) {
                          return work(context, own);
                        }});
    }
  }

  void run_sections() {
    if (jobs_.empty() && steps_.empty()) return;
    toolchain();
    // Some threads will be waiting for the library; the toolchain's slots bound the real work.
    parallel_for(steps_.size() + jobs_.size(), 2 * context_.jobs, [&](std::size_t i) {
      // The steps come first, since they have no use for the header that is being precompiled.
      if (i < steps_.size()) {
        steps_[i].outcome = steps_[i].work(context_of(steps_[i].chapter));
        return;
      }
      Job& job = jobs_[i - steps_.size()];
      if (!book_.chapters[job.chapter].is_of_doc_comments) {
        job.outcome = run_section(context_of(job.chapter), job.section);
        return;
      }
      // Doc comments share no code, so there is nothing to do for a section of them.
      for (const Case& each : job.section.cases)
        job.outcome.deferred.push_back({&job.section, &each});
    });
    for (Job& job : jobs_) append(chapters_[job.chapter].verdicts, std::move(job.outcome.results));
    for (Step& step : steps_)
      append(chapters_[step.chapter].verdicts, std::move(step.outcome.results));
  }

  void run_deferred() {
    std::vector<ExampleJob> examples;
    for (Job& job : jobs_) {
      if (job.outcome.deferred.empty()) continue;
      std::vector<CaseResult>& verdicts = chapters_[job.chapter].verdicts;
      if (examples.empty() || &examples.back().results != &verdicts)
        examples.push_back({context_of(job.chapter), {}, verdicts});
      append(examples.back().cases, std::move(job.outcome.deferred));
    }
    run_examples(examples, context_.jobs);
  }

  void run_recorded(Recorded recorded) {
    for (std::size_t i = 0; i < recorded_.size(); ++i) {
      if (recorded_[i].empty()) continue;
      append(chapters_[i].verdicts,
             recorded == Recorded::record && book_.chapters[i].checked
                 ? record_sections(context_of(i), recorded_[i])
                 : replay_recorded(*chapters_[i].code, recorded_[i], context_.cache));
    }
  }

  /// A listing may be compiled, or found wrong, for a snippet of any later chapter.
  void judge_listings() {
    std::map<const WrittenProgram*, std::set<std::size_t>> compiled;
    const auto note = [&](std::size_t chapter, const WrittenFiles& files) {
      for (const auto& file : files)
        compiled[book_.chapters[chapter].program.get()].insert(file->chunks.begin(),
                                                               file->chunks.end());
    };
    for (const Step& step : steps_) note(step.chapter, step.outcome.compiled);
    for (const Job& job : jobs_) {
      if (job.outcome.has_built_includes) note(job.chapter, files_compiled_by(job.section));
    }
    Diagnostics faults = book_.diagnostics;
    for (const CaseResults& chapter : chapters_) {
      for (const CaseResult& verdict : chapter.verdicts) append(faults, verdict.diagnostics);
    }
    for (CaseResults& chapter : chapters_) {
      if (chapter.code == nullptr) continue;
      chapter.verdicts.push_back(
          judge_chunks(*chapter.code, compiled[chapter.code->chapter().program.get()], faults));
    }
  }

  Results finish() {
    Results results{.configuration = configuration_.name};
    if (toolchain_) {
      toolchain_->wait_for_shared_work();
      results.compiler = toolchain_->compiler().version;
      results.flags = toolchain_->compiler().flags;
      results.diagnostics = toolchain_->library_faults();
      results.compiled_files = compiled_files();
    }
    for (const Job& job : jobs_) chapters_[job.chapter].sections.push_back(&job.section);
    for (std::size_t i = 0; i < recorded_.size(); ++i) {
      for (const Section& section : recorded_[i]) chapters_[i].sections.push_back(&section);
    }
    collect(book_, std::move(chapters_), context_.cache, results);
    return results;
  }

  std::set<std::string> compiled_files() {
    Snapshot all;
    bool quotes = false;
    for (std::size_t i = 0; i < chapters_.size(); ++i) {
      for (const CaseResult& result : chapters_[i].verdicts) all.add(result.compiled);
      quotes |= std::ranges::count(book_.chapters[i].snippets, Snippet::Kind::quotation,
                                   &Snippet::kind) > 0;
    }
    std::set<std::string> files;
    if (!quotes) return files;
    for (const Input& input : toolchain_->builder().input_cache().inputs_of(all))
      files.insert(fs::path(input.name).lexically_normal().generic_string());
    return files;
  }

  Toolchain& toolchain() {
    if (toolchain_) return *toolchain_;
    std::size_t units = 0;
    for (const Job& job : jobs_) {
      const ChapterCode& code = *chapters_[job.chapter].code;
      const auto needs_own_unit = [&](const Case& each) {
        return code.chapter().is_of_doc_comments ||
               !(code.can_share_unit(each) || code.leaves_braces_open(each));
      };
      const auto own = std::ranges::count_if(job.section.cases, needs_own_unit);
      units += std::max<std::size_t>(static_cast<std::size_t>(own), 1);
    }
    const Outline prelude = outline_of(book_.prelude);
    return toolchain_.emplace(book_.config, configuration_, context_, units,
                              include_lines(implied_headers({&prelude})));
  }

  ChapterContext context_of(std::size_t chapter) {
    return {book_.config.cpp, *chapters_[chapter].code, toolchain(), context_};
  }

  const Book& book_;
  BuildContext& context_;
  const Configuration& configuration_;
  std::vector<std::optional<ChapterCode>> code_;  ///< Of the chapters that run.
  std::vector<CaseResults> chapters_;
  std::vector<std::vector<Section>> recorded_;  ///< By chapter.
  std::vector<Job> jobs_;
  std::vector<Step> steps_;
  std::optional<Toolchain> toolchain_;  ///< A book with nothing to compile needs no compiler.
};

}  // namespace

Results run_book(const Book& book, BuildContext& context, const Configuration& configuration) {
  return BookRun(book, context, configuration).run(Recorded::replay);
}

Results record_book(const Book& book, BuildContext& context) {
  return BookRun(book, context, {}).run(Recorded::record);
}

}  // namespace galley
