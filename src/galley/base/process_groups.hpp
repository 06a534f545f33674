#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstddef>

namespace galley {

/// A place in the list of running process groups, all of which end when Galley is cancelled or
/// dies, even by SIGKILL.
class GroupSlot {
 public:
  GroupSlot();
  ~GroupSlot();
  GroupSlot(const GroupSlot&) = delete;
  GroupSlot& operator=(const GroupSlot&) = delete;

  void watch(pid_t group);

 private:
  std::atomic<pid_t>* entry_ = nullptr;
};

/// Waits until a child has ended, and returns its wait status.
int wait_for_end(pid_t child);

/// The resident memory of a process and its descendants.
std::size_t resident_bytes(pid_t process);

}  // namespace galley
