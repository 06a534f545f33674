#pragma once

#include "galley/run/case_result.hpp"

namespace galley {

/// Moves the values, tables and downloads of a run into `result`, with their names checked.
void read_publications(const ChapterCode& code, Execution& execution, CaseResult& result);

}  // namespace galley
