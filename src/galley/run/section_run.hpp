#pragma once

#include <cstddef>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/run/case_result.hpp"
#include "galley/run/chapter_code.hpp"
#include "galley/toolchain/toolchain.hpp"

namespace galley {

/// What it takes to build and run the snippets of one chapter.
struct Bench {
  const CppConfig& settings;
  const ChapterCode& code;
  Toolchain& toolchain;
  Workshop& workshop;
};

/// Builds and runs what the cache does not know, and judges all of the section. Cases are compiled
/// together for speed, but one is only ever refused on its own, so neighbours change no verdict.
std::vector<Verdict> run_section(const Bench& bench, const Section& section);

/// How a case of the section is to be run, and how it must end.
Expectation expectation_for(const Bench& bench, const Section& section, const Case& subject);
CompileUnit unit_for(const ChapterCode& code, const Foundation& foundation,
                     const std::vector<const Case*>& cases);

}  // namespace galley
