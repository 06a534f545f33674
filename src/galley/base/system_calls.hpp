#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>

#include "galley/base/descriptor.hpp"

namespace galley {

/// Something that a watched process is about to do.
struct Access {
  enum class Kind {
    read,   ///< Opens a file or a folder.
    probe,  ///< Asks whether it exists, what it is, or where a link leads.
    list,
    write,  ///< Also creates, renames or removes.
    make_folder,
    start_program,
    get_random,
    unknown,  ///< The process could not be watched, so it may have done anything.
  };

  Kind kind = Kind::unknown;
  std::string name;       ///< The path as the process gave it.
  std::string base;       ///< The real path of the folder that a relative `name` starts from.
  bool by_child = false;  ///< Not by the process that Galley started.
};

/// Tells which files a process and its descendants use, whatever library they do it through.
///
/// Before it becomes the program, the child installs a seccomp filter and sends the filter's
/// listener to Galley through a socket. From then on the kernel stops each system call that takes a
/// path, and notifies the listener. Galley reads the path from the caller's memory, passes it to
/// the handler, and lets the call go on unchanged. Nothing is refused: this is no sandbox.
class SystemCallWatcher {
 public:
  using Handler = std::function<void(const Access&)>;

  explicit SystemCallWatcher(Handler handler);

  /// For the child of vfork, in place of closefrom(3) and execve. Returns only if that fails.
  void exec(const char* program, char* const* arguments, char* const* environment);
  /// For Galley, once the child has become the program.
  void attach(pid_t child);
  /// Readable while a call waits for answer(). Negative if the kernel refused the filter.
  [[nodiscard]] int listener() const { return listener_.get(); }
  void answer();

 private:
  void give_up(int error_number);

  Handler handler_;
  const std::string& filter_;
  Descriptor sender_;
  Descriptor receiver_;
  Descriptor listener_;
  pid_t child_ = 0;
  volatile int filter_error_ = 0;  ///< Set by the child.
};

/// A note for the user, if the kernel has refused to let this Galley watch a process.
std::optional<std::string> watching_refusal();

}  // namespace galley
