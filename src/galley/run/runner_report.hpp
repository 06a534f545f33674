#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <map>
#include "galley/model/result_comment.hpp"
#include "galley/toolchain/compiler_messages.hpp"
#include "galley/value/data.hpp"

namespace galley {

/// What the runner wrote while it ran one case. See src/book/runner.
struct RunnerReport {
  /// When and where something happened.
  struct Moment {
    CodePlace place;
    std::size_t part = 0;  ///< The snippet of the chain that was running.
    std::size_t pass = 0;
  };

  /// One go through the body. Each SUBCASE takes its own.
  struct Pass {
    std::size_t last_part = 0;
    bool finished = false;
    std::optional<std::string> threw;
  };

  struct Datum {
    Moment moment;
    std::string name;
    Scalar scalar;
    std::string unit;
    std::optional<Array> array;
  };

  struct Grid {
    Moment moment;
    std::string name;
    std::vector<std::string> headings;
    std::vector<std::vector<Scalar>> columns;  ///< One for each heading.
  };

  struct Fault {
    Moment moment;
    std::string code;
    std::string message;
    std::vector<std::string> notes;
  };

  struct Output {
    Moment moment;
    std::string name;
  };

  struct Test {
    CodePlace place;
    std::string selector;
  };

  /// What an example showed of itself for a result comment.
  struct Sight {
    SeenValue value;
    bool is_whole = false;
    bool is_repeated = false;
  };

  std::vector<Pass> passes;
  std::vector<Datum> values;
  std::vector<Grid> tables;
  std::vector<Fault> faults;
  std::vector<Fault> tolerated;      ///< Each failed WARN, and each failure under `may_fail`.
  std::set<std::size_t> entered{0};  ///< The snippets of the chain that began, in any pass.
  std::vector<Output> outputs;
  std::vector<Test> tests;
  std::map<int, Sight> sights;         ///< By the number of the probe.
  std::vector<std::string> variables;  ///< Those that the case asked the environment for.
  std::optional<bool> verdict;         ///< doctest's, if the case got as far as one.
  std::optional<int> hidden_status;    ///< An exit status such as 256, which the parent sees as 0.
  bool counted_no_checks = false;
  bool started_process = false;
  bool used_random_device = false;
  bool gave_up = false;  ///< The runner ended the process, for the last of `faults`.
  bool closed = false;   ///< The process ended in order, so nothing is missing.
  bool damaged = false;  ///< A line made no sense.
};

/// Takes any bytes.
RunnerReport parse_report(std::string_view text);

/// A field of a report's line, and back.
std::string escape_field(std::string_view text);
std::string unescape_field(std::string_view field);

}  // namespace galley
