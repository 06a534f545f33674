#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "galley/run/compile_faults.hpp"

// A hint proposes an edit only where the edit mends the fault. Elsewhere it states the cause.

namespace galley {

enum class Failure { to_build, when_run };
/// The snippets that are known to have failed.
using Failures = std::map<std::size_t, Failure>;

/// Adds to each fault a note on its likely cause: how Galley puts snippets together, or a flag.
void add_hints(const ChapterCode& code, const Compiler& compiler, const Failures& failures,
               std::vector<BuildFault>& faults);

/// Whether `continue` on the later snippet is allowed, joins it to the earlier, and makes no
/// declarations clash.
bool could_continue(const ChapterCode& code, std::size_t earlier, std::size_t later);

}  // namespace galley
