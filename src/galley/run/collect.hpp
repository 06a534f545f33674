#pragma once

#include <vector>

#include "galley/model/results.hpp"
#include "galley/run/case_result.hpp"
#include "galley/run/chapter_code.hpp"

namespace galley {

struct CaseResults {
  const ChapterCode* code = nullptr;  ///< Null for a chapter that does not run.
  std::vector<CaseResult> verdicts;
  std::vector<const Section*> sections;
};

/// Puts the verdicts together into `results`, and finds the faults that take two cases: a name
/// published twice, a file passed from one to another. `chapters` has one entry for each chapter.
void collect(const Book& book, std::vector<CaseResults> chapters, Cache& cache, Results& results);

}  // namespace galley
