// Reports what a case depends on that passes no system call, and so is hidden from Galley's
// watcher: the variables that it reads, and the processor's random numbers.

#include <sys/random.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "report.hpp"

namespace book::runner {
namespace {

/// Keeps a loop that reads one variable again and again from flooding the report.
bool seen_before(std::string_view name) {
  static std::atomic<std::uint64_t> seen[4096];
  std::uint64_t hash = 14695981039346656037U;  // FNV-1a
  for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 1099511628211U;
  return seen[hash % 4096].exchange(hash) == hash;
}

}  // namespace

// Each function takes its symbol through a label, so that it cannot clash with how a header
// declares it.
[[gnu::visibility("default")]] char* read_variable(const char* name) __asm__("getenv");
[[gnu::visibility("default"), gnu::alias("getenv")]] char* read_variable_securely(
    const char* name) __asm__("secure_getenv");

// Not through dlsym, which allocates: an allocator may be the caller.
char* read_variable(const char* name) {
  if (!seen_before(name)) Record("variable").text(name);
  const std::size_t size = std::strlen(name);
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    if (std::strncmp(*entry, name, size) == 0 && (*entry)[size] == '=') return *entry + size + 1;
  }
  return nullptr;
}

// What libstdc++'s std::random_device calls for each number. The linker's --wrap sends the
// program's own calls here, and the weak name takes those of shared libraries.
unsigned draw_random() __asm__("__wrap__ZNSt13random_device9_M_getvalEv");
[[gnu::visibility("default"), gnu::weak,
  gnu::alias("__wrap__ZNSt13random_device9_M_getvalEv")]] unsigned
draw_random_in_library() __asm__("_ZNSt13random_device9_M_getvalEv");

unsigned draw_random() {
  static std::atomic<bool> reported{false};
  if (!reported.exchange(true)) record_mark("random");
  unsigned number = 0;
  while (getrandom(&number, sizeof number, 0) < 0 && errno == EINTR) {
  }
  return number;
}

}  // namespace book::runner
