#pragma once

#include "galley/base/build_context.hpp"
#include "galley/base/cache.hpp"
#include "galley/cli/options.hpp"
#include "galley/render/checked_book.hpp"
#include "galley/report/command_report.hpp"

namespace galley {

/// A book after every check, and what there is to say about it.
struct Inspection {
  CheckedBook checked;
  CheckedBook examples;  ///< See Project.
  Report report;

  [[nodiscard]] bool ok() const { return !has_errors(report.diagnostics); }
};

/// Makes each warning an error.
void deny_warnings(Diagnostics& diagnostics);
fs::path cache_folder(const Options& options, const Config& config);

/// What a command wants of the stages, besides their verdicts.
struct PipelineGoal {
  std::vector<std::string> formats;  ///< Those that will be rendered.
  bool record = false;               ///< Run the `recorded` snippets, and store their results.
};

/// The stages in their order, with the cache of one build.
class Pipeline {
 public:
  /// Throws Fatal if there is no book, or its book.toml is wrong.
  explicit Pipeline(const Options& options, PipelineGoal goal = {});
  ~Pipeline();

  /// Reads the chapters afresh and takes them through every stage but rendering.
  Inspection inspect();

  BuildContext& context() { return context_; }

 private:
  /// `checked` has its book, and gets the rest.
  Report check(CheckedBook& checked, const PipelineGoal& goal);

  Options options_;
  PipelineGoal goal_;
  Config config_;
  Cache cache_;
  BuildContext context_;
};

}  // namespace galley
