#pragma once

#include <string>

#include "support/temp_book.hpp"

namespace galley::testing {

/// What `galley check --json` said, in forms that a test can compare at a glance.
struct Findings {
  int status = 0;
  std::string faults;    ///< "3:result-mismatch 9:compile-error"
  std::string statuses;  ///< Of the examples: "ran failed compiled"
  std::string results;   ///< "4 checked, 1 failed, 0 unread"
  std::string json;
};

Findings check_examples(const TempBook& project, Texts arguments, Texts environment = {});

/// A page with each text in a `cpp` fence. A text that starts with a space gives fence words first.
std::string fences(const Texts& codes);

}  // namespace galley::testing
