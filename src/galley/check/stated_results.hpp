#pragma once

#include "galley/check/page_check.hpp"

namespace galley {

/// Holds the result comments of the chapter's snippets against what was seen, and adds the fixes.
Diagnostics check_stated_results(const PageCheck& check, PageVerdicts& verdicts,
                                 ResultCounts& counts);

}  // namespace galley
