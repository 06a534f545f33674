#include "galley/run/run.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <optional>

#include "galley/run/collect.hpp"
#include "galley/run/recording.hpp"
#include "galley/run/section_run.hpp"

namespace galley {
namespace {

class BookRun {
 public:
  BookRun(const Book& book, BuildContext& context, const Configuration& configuration)
      : book_(book),
        context_(context),
        configuration_(configuration),
        chapters_(book.chapters.size()),
        recorded_(book.chapters.size()) {
    for (std::size_t i = 0; i < book.chapters.size(); ++i) {
      if (!book.chapters[i].runs) continue;
      chapters_[i].code = &code_.emplace_back(book, book.chapters[i]);
      for (Section& section : plan_sections(book.chapters[i])) {
        if (section.recorded) {
          recorded_[i].push_back(std::move(section));
        } else {
          jobs_.push_back({i, std::move(section)});
        }
      }
    }
  }

  void run_sections() {
    if (jobs_.empty()) return;
    toolchain();
    // Some threads will be waiting for the library; the toolchain's slots bound the real work.
    parallel_for(jobs_.size(), 2 * context_.jobs, [&](std::size_t i) {
      jobs_[i].verdicts = run_section(bench(jobs_[i].chapter), jobs_[i].section);
    });
    for (Job& job : jobs_) add(job.chapter, std::move(job.verdicts));
  }

  void run_recorded(bool records_anew) {
    for (std::size_t i = 0; i < recorded_.size(); ++i) {
      if (recorded_[i].empty()) continue;
      add(i, records_anew && book_.chapters[i].checked
                 ? record_sections(bench(i), recorded_[i])
                 : replay_recorded(*chapters_[i].code, recorded_[i], book_.config.cpp,
                                   context_.cache));
    }
  }

  Results finish() {
    Results results{.configuration = configuration_.name};
    if (toolchain_) {
      toolchain_->wait_for_shared_work();
      results.compiler = toolchain_->compiler().version;
      results.flags = toolchain_->compiler().flags;
      results.diagnostics = toolchain_->library_faults();
    }
    collect(book_, std::move(chapters_), results);
    return results;
  }

 private:
  struct Job {
    std::size_t chapter = 0;
    Section section;
    std::vector<CaseResult> verdicts;
  };

  Toolchain& toolchain() {
    if (!toolchain_) toolchain_.emplace(book_.config, configuration_, context_, jobs_.size());
    return *toolchain_;
  }

  ChapterContext bench(std::size_t chapter) {
    return {book_.config.cpp, *chapters_[chapter].code, toolchain(), context_};
  }

  void add(std::size_t chapter, std::vector<CaseResult> verdicts) {
    std::move(verdicts.begin(), verdicts.end(), std::back_inserter(chapters_[chapter].verdicts));
  }

  const Book& book_;
  BuildContext& context_;
  const Configuration& configuration_;
  std::deque<ChapterCode> code_;
  std::vector<CaseResults> chapters_;
  std::vector<std::vector<Section>> recorded_;  ///< By chapter.
  std::vector<Job> jobs_;
  std::optional<Toolchain> toolchain_;  ///< A book with nothing to compile needs no compiler.
};

Results run(const Book& book, BuildContext& context, const Configuration& configuration,
            bool records_anew) {
  BookRun book_run(book, context, configuration);
  book_run.run_sections();
  book_run.run_recorded(records_anew);
  return book_run.finish();
}

}  // namespace

Results run_book(const Book& book, BuildContext& context, const Configuration& configuration) {
  return run(book, context, configuration, false);
}

Results record_book(const Book& book, BuildContext& context) {
  return run(book, context, {}, true);
}

}  // namespace galley
