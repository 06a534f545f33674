#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <set>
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

  struct Change {
    Location location;
    std::string summary;
  };

  std::filesystem::path root;  ///< What the diagnostics' paths start from.
  bool is_of_paths = false;    ///< Even in JSON, paths start at the working directory.
  std::set<std::string> files_without_claims;  ///< Their unchecked numbers take one line each.
  Diagnostics diagnostics;
  bool checked_book = false;  ///< Whether the counts mean anything.
  SnippetCounts snippets;
  std::vector<Listing> listings;
  ClaimCounts claims;
  ResultCounts results;
  std::vector<ChapterValue> values;
  std::vector<Timing> timings;        ///< Slowest first.
  std::vector<Change> changes;        ///< Those of `fix`.
  std::vector<std::string> notes;     ///< Lines before the summary.
  std::string outcome;                ///< Ends the summary: "wrote _book".
  std::vector<ChapterFile> chapters;  ///< From `galley list`, for standard output.
  std::string diff;                   ///< For standard output.
};

/// Adds what was found of other files under the same root.
void add_report(Report& report, Report more);
/// The same with the paths of its places from another folder.
Report seen_from(const std::filesystem::path& folder, Report report);
/// The same with one diagnostic for all the unchecked numbers of a file that has no claim.
Report with_numbers_summed_up(Report report);

/// The changes, then the notes.
Texts remarks_of(const Report& report);
std::string format_timings(const Report& report);
/// One line.
std::string format_summary(const Report& report, double seconds);
std::string format_json(const Report& report);

}  // namespace galley
