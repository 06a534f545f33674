#pragma once

#include <optional>

#include "galley/check/baseline.hpp"
#include "galley/report/command_report.hpp"
#include "galley/source/load.hpp"

namespace galley {

/// The baseline's file, from before the examples run until the report is made.
class KnownFailures {
 public:
  /// Throws Fatal if the file is damaged, or is missing and not to be written.
  KnownFailures(const Project& project, bool updates);

  /// Writes the file first, if that was asked for.
  void apply(Report& report);

 private:
  std::filesystem::path file_;
  bool updates_;
  std::optional<Baseline> baseline_;
};

}  // namespace galley
