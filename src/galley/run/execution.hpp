#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/process.hpp"
#include "galley/inputs/input_recorder.hpp"
#include "galley/run/runner_report.hpp"
#include "galley/toolchain/builder.hpp"

namespace galley {

constexpr std::size_t max_output_mebibytes = 16;

/// How to run one case of a program.
struct RunSettings {
  std::string selector;
  std::string folder;          ///< From the book's root.
  bool is_in_scratch = false;  ///< It runs in a new, empty folder instead.
  std::vector<double> limits;  ///< Seconds for each snippet of the chain.
  int memory_mebibytes = 0;
  std::vector<std::string> inputs;  ///< Globs, from the book's root.
  bool is_volatile = false;
  bool is_sanitized = false;
  std::vector<std::string> environment;
  std::string name;  ///< Of a program that has a file.
  std::vector<std::string> arguments;
  std::string input;
};

/// All that one run of a case gave. Nothing in it depends on where its snippets stand.
struct Execution {
  Outcome process;
  std::string report_text;
  RunnerReport report;
  FileSet outputs;  ///< Those that book::output named and the case wrote.
  Snapshot data;    ///< Of what it read and wrote.
  FileUse files;
  Inputs loader_inputs;  ///< What was looked for before the case began. Not kept in the cache.
  bool was_watched = true;
  std::string
      stack;  ///< After a crash or an exception, the places of its calls, if they were looked for.
  bool is_volatile = false;
  bool cached = false;

  /// Whether another run would give the same while `data` holds. A crash or a time-out may not.
  [[nodiscard]] bool is_repeatable() const;
};

Execution execute(const fs::path& program, const RunSettings& settings, Builder& builder);

std::string save_execution(const Execution& execution);
/// Nothing if what the case read has changed since.
std::optional<Execution> load_execution(std::string_view saved, InputCache& input_cache);

}  // namespace galley
