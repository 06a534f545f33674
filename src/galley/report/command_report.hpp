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
  std::vector<Listing> listings;
  ClaimCounts claims;
  std::vector<ChapterValue> values;
  std::vector<Timing> timings;        ///< Slowest first.
  std::vector<std::string> notes;     ///< Lines before the summary, such as the changes of `fix`.
  std::string outcome;                ///< Ends the summary: "wrote _book".
  std::vector<ChapterFile> chapters;  ///< From `galley list`, for standard output.
  std::string diff;                   ///< For standard output.
};

std::string format_timings(const Report& report);
/// One line.
std::string format_summary(const Report& report, double seconds);
std::string format_json(const Report& report);

}  // namespace galley
