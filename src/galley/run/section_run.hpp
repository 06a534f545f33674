#pragma once

#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/run/case_result.hpp"
#include "galley/run/chapter_code.hpp"
#include "galley/toolchain/toolchain.hpp"

namespace galley {

/// What it takes to build and run the snippets of one chapter.
struct ChapterContext {
  const CppConfig& settings;
  const ChapterCode& code;
  Toolchain& toolchain;
  BuildContext& context;
};

/// Builds and runs what the cache does not know, and judges all of the section. Cases are compiled
/// together for speed, but one is only ever refused on its own, so neighbours change no result.
std::vector<CaseResult> run_section(const ChapterContext& chapter, const Section& section);

/// How a case of the section is to be run, and how it must end.
Expectation expectation_for(const ChapterContext& chapter, const Section& section,
                            const Case& subject);

}  // namespace galley
