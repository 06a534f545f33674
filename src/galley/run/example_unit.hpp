#pragma once

#include <string>

#include "galley/run/example_reading.hpp"
#include "galley/run/task.hpp"

namespace galley {

/// A case that is left for run_examples, with what its section came to.
struct DeferredCase {
  const Section* section = nullptr;
  const Case* subject = nullptr;
  Omissions omitted;
  bool was_refused = false;  ///< As it is written.
};

/// One reading of a case, ready to be built alone or with others that have the same head.
struct ExampleUnit {
  const ChapterContext* chapter = nullptr;
  SharedCode shared;
  CompileUnit head;
  std::string code;
  bool can_share = false;
  Task task;

  [[nodiscard]] std::size_t last_part() const { return task.subject->parts.back(); }
};

/// Its task has its key, and has not been looked up.
/// Adds to the loan's `consulted` the snippets whose includes it takes.
ExampleUnit make_example_unit(const ChapterContext& chapter, const DeferredCase& deferred,
                              const ExampleReading& reading, const Lending& lending, Loan& loan);

}  // namespace galley
