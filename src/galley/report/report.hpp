#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "galley/base/diagnostic.hpp"
#include "galley/check/verdicts.hpp"
#include "galley/model/results.hpp"
#include "galley/value/data.hpp"

namespace galley {

/// What a command has to tell.
struct Report {
  struct ChapterValue {
    std::string chapter;
    Value value;
  };
  struct ChapterFile {
    std::string key;
    std::string file;
  };
  struct Timing {
    Location location;
    double seconds = 0;
    bool cached = false;
  };

  std::filesystem::path root;  ///< What the diagnostics' paths start from.
  Diagnostics diagnostics;
  bool checked_book = false;  ///< Whether the counts mean anything.
  SnippetCounts snippets;
  ClaimCounts claims;
  std::vector<ChapterValue> values;
  std::vector<Timing> timings;        ///< Slowest first.
  std::vector<std::string> notes;     ///< Lines before the summary, such as the changes of `fix`.
  std::string outcome;                ///< Ends the summary: "wrote _book".
  std::vector<ChapterFile> chapters;  ///< From `galley list`, for standard output.
  std::string diff;                   ///< For standard output.
};

/// For a failure of the standard library's file functions, which are not Fatal by themselves.
Diagnostic file_error(const std::filesystem::filesystem_error& error);

/// By file, line and column, each once.
Diagnostics in_reading_order(Diagnostics diagnostics);

/// As a compiler prints them, with the line quoted. A repeated unchecked number is shown once.
std::string format_diagnostics(const Diagnostics& diagnostics, bool colour);
/// Workflow commands, which GitHub Actions shows beside the lines. `folder` is the book's root
/// from the repository's.
std::string format_annotations(const Diagnostics& diagnostics, const std::filesystem::path& folder);
std::string format_timings(const Report& report);
/// A line for each chapter: its key, a tab, and its file.
std::string format_chapters(const Report& report);
/// One line.
std::string format_summary(const Report& report, double seconds);
std::string format_json(const Report& report);

}  // namespace galley
