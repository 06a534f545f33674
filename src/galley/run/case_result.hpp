#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "galley/model/results.hpp"
#include "galley/run/chapter_code.hpp"
#include "galley/run/execution.hpp"

namespace galley {

struct Download {
  std::string name;
  std::string content;
  Origin origin;
};

/// What became of one case, or of `defs`, at today's lines.
struct CaseResult {
  enum class Source { not_a_run, executed, cached };

  std::vector<std::size_t> parts;
  std::vector<SnippetResult> results;  ///< One for each part.
  Source source = Source::not_a_run;
  Diagnostics diagnostics;
  Published published;
  std::vector<Download> downloads;
  FileUse files;
};

/// What a run had to do in order to pass.
struct Expectation {
  enum class End {
    last_line,  ///< Statements, or a TEST_CASE that was found in the text.
    test_end,   ///< A TEST_CASE that a macro made.
    exit,       ///< A program.
    listing,    ///< The definitions alone: their globals are made and unmade.
  };

  std::vector<std::size_t> parts;
  End end = End::last_line;
  int line = 0;  ///< Where a TEST_CASE stands in its snippet.
  RunSettings launch;
};

CaseResult judge(const ChapterCode& code, const Expectation& expectation, Execution execution);
/// For snippets that did not run.
CaseResult plain_verdict(std::vector<std::size_t> parts, SnippetResult::Status status,
                         Diagnostics diagnostics = {});

/// What a case published, with its names checked. The faults go to `verdict.diagnostics`.
void read_publications(const ChapterCode& code, Execution& execution, CaseResult& verdict);
/// The place of a call if it is in the snippet that was running; else that snippet's fence.
SnippetPlace place_in_case(const ChapterCode& code, const std::vector<std::size_t>& parts,
                           const RunnerReport::Moment& moment);

}  // namespace galley
