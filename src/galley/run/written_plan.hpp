#pragma once

#include <cstddef>
#include <vector>

#include "galley/run/case_result.hpp"
#include "galley/run/chapter_code.hpp"
#include "galley/run/plan.hpp"

namespace galley {

/// A `program_file`, with all that it is built from.
struct ProgramFile {
  std::size_t snippet = 0;
  CompileUnit unit;
};

/// Compiles a written file by itself, for the listings in it that nothing else compiles.
struct ListingCheck {
  /// It holds if one of these compiles. If none does, the one with the fewest errors is reported.
  std::vector<WrittenUnit> attempts;
  std::size_t snippet = 0;  ///< A chunk to report at, if an error names no line.
  std::string occasion;     ///< "at the end of chapters/01-rays.md"; empty at a snippet.
  bool is_at_end = false;
};

/// All that is to be built for a chapter.
struct ChapterPlan {
  std::vector<Section> sections;
  std::vector<ProgramFile> programs;
  std::vector<ListingCheck> checks;
  std::vector<ProgramFile> links;    ///< Each program at the chapter's end, which is not run.
  std::vector<CaseResult> refusals;  ///< Of what cannot be built, for a fault in the listings.
};

/// Parts the chapter's sections further, so that the cases of each see the same written files.
ChapterPlan plan_chapter(const ChapterCode& code);

/// The written files that building a section's includes compiles.
WrittenFiles files_compiled_by(const Section& section);

}  // namespace galley
