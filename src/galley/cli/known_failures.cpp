#include "galley/cli/known_failures.hpp"

#include <fmt/format.h>

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"
#include "galley/source/book_files.hpp"

namespace galley {

KnownFailures::KnownFailures(const Project& project, bool updates) : updates_(updates) {
  const Config& config = project.book.config;
  if (config.examples.baseline.empty()) {
    if (updates)
      throw Fatal("usage",
                  "--update-baseline needs --baseline FILE, or `baseline` under [examples]");
    return;
  }
  Texts files = project.example_files;
  if (config.lone_file) files.push_back(project.book.chapters.front().original().source.path());
  if (files.empty() && updates)
    throw Fatal("usage", "a baseline does not cover a book's chapters, and no other file is named");
  if (files.empty()) return;
  file_ = (config.root / config.examples.baseline).lexically_normal();
  baseline_.emplace(config.root, real_path(file_.parent_path()));
  if (is_there(file_)) {
    baseline_->read(read_setting_file(config.root, file_, "baseline"));
  } else if (!updates) {
    throw Fatal("missing-file", "there is no baseline " + path_from_root(fs::current_path(), file_),
                {"--update-baseline writes it"});
  }
  baseline_->limit_to(files);
}

void KnownFailures::apply(Report& report) {
  if (!baseline_) return;
  if (updates_) {
    baseline_->update(report.listings, report.diagnostics);
    if (try_read_file(file_) != baseline_->text()) replace_file(file_, baseline_->text());
    report.outcome = fmt::format("{} in {}", count_of(baseline_->size(), "known failure"),
                                 path_from_root(fs::current_path(), file_));
  }
  baseline_->apply(report.listings, report.diagnostics);
  if (report.claims.failed > 0 && !has_errors(report.diagnostics)) {
    report.diagnostics.push_back(warning_at(
        {path_from_root(report.root, file_)}, "baseline-hides-claims",
        fmt::format(
            "{} cannot be checked, since an example that is known to fail publishes nothing",
            count_of(report.claims.failed, "claim"))));
  }
}

}  // namespace galley
