#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/run/case_result.hpp"
#include "galley/run/chapter_code.hpp"
#include "galley/toolchain/toolchain.hpp"

namespace galley {

using Indices = std::vector<std::size_t>;

/// What it takes to build and run the snippets of one chapter.
struct ChapterContext {
  const CppConfig& settings;
  const ChapterCode& code;
  Toolchain& toolchain;
  BuildContext& context;
};

/// A case, a TEST_CASE or the shared code alone, with its program and its run once they are known.
struct Task {
  const Case* subject = nullptr;  ///< Null where the shared code is all the code that it needs.
  Expectation expectation;
  bool runs = true;
  Key key{""};
  /// The unit that it would have by itself, where another run may need that built again.
  std::optional<CompileUnit> unit;
  std::optional<Built> built;
  std::optional<Execution> execution;
  bool is_stored = false;  ///< The cache has all of the above that is worth keeping.

  [[nodiscard]] bool awaits_run() const { return runs && built && built->ok() && !execution; }
};

/// `others` are the snippets whose code runs with the parts, and whose fence words count too.
RunSettings settings_for(const ChapterContext& chapter, const Indices& others,
                         const Indices& parts);
Expectation::End end_of(const Case& subject);
/// How a case of the section is to be run first, as it is written, and how it must end.
Expectation expectation_for(const ChapterContext& chapter, const Section& section,
                            const Case& subject);

/// Gives the task its key. `unit` is the one that it would have by itself, so grouping never
/// affects a hit.
void set_unit(const ChapterContext& chapter, Task& task, CompileUnit unit);
/// Fills in what the cache knows under the task's key.
void look_up(const ChapterContext& chapter, Task& task);
/// For a task that is built. Runs it if that is still due.
void execute_and_store(const ChapterContext& chapter, Task& task);

}  // namespace galley
