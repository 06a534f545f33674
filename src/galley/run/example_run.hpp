#pragma once

#include <vector>

#include "galley/run/example_unit.hpp"

namespace galley {

/// Builds, runs and judges the cases that need more than to be compiled as they are written: those
/// that borrow, define, elide or state results. `known` are the results of the chapter's other
/// cases.
std::vector<CaseResult> run_examples(const ChapterContext& chapter, std::vector<DeferredCase> cases,
                                     const std::vector<CaseResult>& known);

}  // namespace galley
