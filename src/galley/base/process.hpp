#pragma once

#include <cstddef>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace galley {

struct Access;

struct Command {
  std::vector<std::string> arguments;    ///< The program, then its arguments. No shell is involved.
  std::filesystem::path directory;       ///< Empty: Galley's own.
  std::vector<std::string> environment;  ///< NAME=VALUE, over Galley's own.
  std::string input;                     ///< Standard input; empty by default.
  double timeout_seconds = 600;
  std::size_t max_output_bytes = std::size_t{64} << 20;  ///< For each stream.
  std::size_t max_memory_bytes = 0;                      ///< Resident; 0 for no limit.
  /// If set, it is told of each use of a file, while the process waits. See SystemCallWatcher.
  std::function<void(const Access&)> on_access;
};

struct Outcome {
  enum class End { exited, signalled, timed_out, too_much_output, too_much_memory, not_started };

  End end = End::not_started;
  int status = 0;  ///< The exit status, the signal, or errno if it did not start.
  std::string out;
  std::string err;
  double seconds = 0;

  [[nodiscard]] bool ok() const { return end == End::exited && status == 0; }
  /// Reads after the program's name: "exited with status 1", "was killed by SIGSEGV".
  [[nodiscard]] std::string describe() const;
};

/// Runs a command in a process group of its own, and ends the whole group before returning.
/// Safe to call from several threads. Throws Cancelled after cancel_processes().
Outcome run_process(const Command& command);

/// Empty if the variable is not set.
std::string_view environment_variable(const char* name);

/// The absolute path of a program, looked up on PATH unless `name` holds a slash.
std::optional<std::filesystem::path> find_program(std::string_view name);
/// Like find_program, but throws Fatal with the package to install. `purpose` completes
/// "needed to …".
std::filesystem::path require_program(std::string_view name, std::string_view package,
                                      std::string_view purpose);

/// The work in hand is no longer wanted. Never swallow it.
struct Cancelled : std::exception {};

/// Ends every running child and refuses new ones. Safe in a signal handler.
void cancel_processes();
void allow_processes();
[[nodiscard]] bool processes_cancelled();

/// Ends what escaped its process group, such as a daemon that a snippet started. Call it only
/// while no command runs.
void end_stray_processes();

}  // namespace galley
