#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "galley/model/results.hpp"
#include "galley/run/chapter_code.hpp"
#include "galley/run/execution.hpp"

namespace galley {

/// A file that a case wrote to book::output.
struct Download {
  std::string name;
  std::string content;
  Origin origin;
  bool is_standard_output = false;
  std::string png;  ///< The same picture, if it is a PPM or PGM.
};

/// What became of one case, or of a section's `defs`. Unlike an Execution, which is cached, it
/// names the lines at which the snippets stand now.
struct CaseResult {
  enum class Run { none, executed, cached };

  std::vector<std::size_t> parts;      ///< Indices into Chapter::snippets.
  std::vector<SnippetResult> results;  ///< One for each part.
  Run run = Run::none;
  bool is_repeat = false;  ///< Its case has run before, with another input.
  Diagnostics diagnostics;
  Published published;
  std::vector<Download> downloads;
  FileUse files;
  std::set<std::size_t> replayed;  ///< The earlier snippets that ran again in it.
  std::set<std::size_t> lenders;   ///< Those that gave it any code.
  std::vector<std::string> notes;  ///< Remarks about the machine.
  Snapshot compiled;  ///< In a result with no parts: what the section's programs were made of.
};

/// What a run had to do in order to pass.
struct Expectation {
  enum class End {
    last_line,     ///< Statements, or a TEST_CASE that was found in the text.
    test_end,      ///< A TEST_CASE that a macro made.
    header_tests,  ///< The TEST_CASEs of an included file. Only their faults count.
    exit,          ///< A program.
    late_exit,     ///< A program that follows borrowed code, and marks that it began.
    listing,       ///< The definitions alone: their globals are constructed and destroyed.
  };

  std::vector<std::size_t> parts;
  End end = End::last_line;
  int line = 0;  ///< Where a TEST_CASE, or the include of one, stands in its snippet.
  RunSettings settings;
  int exit_status = 0;
  std::optional<std::size_t> sample;  ///< The `input` that it reads.
};

/// Decides whether the run passed, and if so reads what it published.
CaseResult judge(const ChapterCode& code, const Expectation& expectation, Execution execution);
CaseResult result_without_run(std::vector<std::size_t> parts, SnippetResult::Status status,
                              Diagnostics diagnostics = {});

}  // namespace galley
