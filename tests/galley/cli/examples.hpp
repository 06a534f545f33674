#pragma once

#include <string>
#include <vector>

#include "support/temp_book.hpp"

namespace galley::testing {

/// A fence marked `markdown example` in the manual. With `warns=CODE`, `fails=CODE` or `stops=CODE`
/// it must give that code, and exit status 0, 1 or 2. docs/diagnostics.md describes its body.
struct Example {
  std::string place;
  std::string body;
  std::string code;
  int status = 0;
  std::string printed;  ///< From a `text printed` fence after it: what Galley must print.
};

std::vector<Example> examples_in(const fs::path& page);

/// Runs the example in `book`, whose cache it shares with the examples before it.
void check_example(const Example& example, const TempBook& book);

}  // namespace galley::testing
