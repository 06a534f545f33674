#pragma once

#include <vector>

#include "galley/run/task.hpp"

// The results of a chapter's `recorded` snippets are kept in recorded/<key>.txt. Nothing in that
// file depends on a compiler or on where the book stands, so it holds on any machine.

namespace galley {

/// Judges the recorded sections of a chapter from its file. Starts no tool.
std::vector<CaseResult> replay_recorded(const ChapterCode& code,
                                        const std::vector<Section>& sections, Cache& cache);

/// Runs them one at a time, and rewrites the file if all of them pass.
std::vector<CaseResult> record_sections(const ChapterContext& chapter,
                                        const std::vector<Section>& sections);

}  // namespace galley
