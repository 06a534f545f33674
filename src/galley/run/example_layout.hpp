#pragma once

#include <string>

#include "galley/run/example_reading.hpp"

namespace galley {

/// A case as C++ at namespace scope, which registers it with the runner.
struct ExampleCode {
  std::string text;
  bool can_share_unit = false;  ///< Nothing in it reaches its neighbours, or runs before them.
  bool can_run = true;  ///< It has statements, and they call nothing whose result is left out.
};

/// Lifts out the definitions, with all that they use, and makes a function of the rest. What is
/// borrowed comes first, and runs unseen.
ExampleCode lay_out(const ChapterCode& code, const Case& subject, const ExampleReading& reading,
                    const Lending& lending, const Loan& loan);

}  // namespace galley
