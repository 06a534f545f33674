#pragma once

#include "galley/run/compile_faults.hpp"

namespace galley {

/// Judges a case whose last snippet has `fails`. It passes if an error holds one of its texts, and
/// gets a warning if that looks like an accident, or if it has another error besides.
CaseResult judge_expected_failure(const ChapterCode& code, const std::vector<std::size_t>& parts,
                                  const std::vector<BuildFault>& faults);

}  // namespace galley
