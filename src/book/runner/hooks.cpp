// Finds what a case depends on, by standing between it and the C library: the files and variables
// that it reads, found or not, the files that it writes, and whether it starts a process.

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string_view>

#include "report.hpp"

namespace book::runner {
namespace {

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// Keeps a loop that opens one file again and again from flooding the report.
bool seen_before(std::string_view tag, std::string_view folder, std::string_view name) {
  static std::atomic<std::uint64_t> seen[4096];
  std::uint64_t hash = 14695981039346656037U;  // FNV-1a
  for (const std::string_view part : {tag, folder, name}) {
    for (const char byte : part) hash = (hash ^ static_cast<unsigned char>(byte)) * 1099511628211U;
    hash = ~hash;
  }
  return seen[hash % 4096].exchange(hash) == hash;
}

/// The folder that a relative path starts from; empty if it is the one where the case began.
std::string_view base_of(int folder, char (&path)[PATH_MAX]) {
  if (folder == AT_FDCWD) {
    if (getcwd(path, sizeof path) == nullptr) return "/proc/self/cwd";
    return std::string_view(path) == setting("GALLEY_FOLDER") ? "" : path;
  }
  char link[32];
  std::snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
  const ssize_t size = readlink(link, path, sizeof path);
  return size > 0 ? std::string_view(path, static_cast<std::size_t>(size)) : "/proc/self/fd";
}

void note(std::string_view tag, const char* path, int folder = AT_FDCWD) {
  if (path == nullptr || *path == '\0') return;
  const int saved_errno = errno;
  char buffer[PATH_MAX];
  const std::string_view base = *path == '/' ? "" : base_of(folder, buffer);
  if (!seen_before(tag, base, path)) {
    Record(tag).text(base).more(base.empty() ? "" : "/").more(path);
  }
  errno = saved_errno;
}

void note_open(int folder, const char* path, int flags) {
  if ((flags & O_TMPFILE) == O_TMPFILE) return;
  if ((flags & O_DIRECTORY) != 0) return note("list", path, folder);
  if ((flags & (O_TRUNC | O_EXCL)) == 0) note("read", path, folder);
  if ((flags & O_ACCMODE) != O_RDONLY) note("write", path, folder);
}

void note_fopen(const char* path, const char* mode) {
  if (*mode != 'w') note("read", path);
  if (*mode != 'r' || std::strchr(mode, '+') != nullptr) note("write", path);
}

void note_process() {
  if (!seen_before("process", "", "")) Record{"process"};
}

mode_t mode_argument(int flags, va_list arguments) {
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  return creates ? va_arg(arguments, mode_t) : 0;
}

// Shared libraries are inputs too, and the loader opens them without the C library.
[[gnu::destructor(102)]] void note_shared_libraries() {
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void*) {
        if (std::strchr(library->dlpi_name, '/') != nullptr) note("read", library->dlpi_name);
        return 0;
      },
      nullptr);
}

}  // namespace

// Each hook takes its symbol through a label, so that it cannot clash with how the headers declare
// the function under _FORTIFY_SOURCE or _FILE_OFFSET_BITS.
#define DEFINE_HOOK(Result, name, parameters)                                  \
  [[gnu::visibility("default")]] Result hook_##name parameters __asm__(#name); \
  Result hook_##name parameters

#define HOOK(Result, name, parameters, arguments, action) \
  DEFINE_HOOK(Result, name, parameters) {                 \
    action;                                               \
    return real<Result parameters>(#name) arguments;      \
  }

#define HOOK_OPEN(name, folder, parameters, arguments) \
  DEFINE_HOOK(int, name, parameters) {                 \
    va_list rest;                                      \
    va_start(rest, flags);                             \
    const mode_t mode = mode_argument(flags, rest);    \
    va_end(rest);                                      \
    note_open(folder, path, flags);                    \
    return real<int parameters>(#name) arguments;      \
  }

using Text = const char*;

// clang-format off
HOOK_OPEN(open, AT_FDCWD, (Text path, int flags, ...), (path, flags, mode))
HOOK_OPEN(open64, AT_FDCWD, (Text path, int flags, ...), (path, flags, mode))
HOOK_OPEN(openat, at, (int at, Text path, int flags, ...), (at, path, flags, mode))
HOOK_OPEN(openat64, at, (int at, Text path, int flags, ...), (at, path, flags, mode))
HOOK(int, __open_2, (Text path, int flags), (path, flags), note_open(AT_FDCWD, path, flags))
HOOK(int, __open64_2, (Text path, int flags), (path, flags), note_open(AT_FDCWD, path, flags))
HOOK(int, __openat_2, (int at, Text path, int flags), (at, path, flags), note_open(at, path, flags))
HOOK(int, __openat64_2, (int at, Text path, int flags), (at, path, flags), note_open(at, path, flags))
HOOK(FILE*, fopen, (Text path, Text mode), (path, mode), note_fopen(path, mode))
HOOK(FILE*, fopen64, (Text path, Text mode), (path, mode), note_fopen(path, mode))
HOOK(FILE*, freopen, (Text path, Text mode, FILE* old), (path, mode, old), note_fopen(path, mode))
HOOK(FILE*, freopen64, (Text path, Text mode, FILE* old), (path, mode, old), note_fopen(path, mode))
HOOK(DIR*, opendir, (Text path), (path), note("list", path))

HOOK(int, stat, (Text path, void* status), (path, status), note("stat", path))
HOOK(int, stat64, (Text path, void* status), (path, status), note("stat", path))
HOOK(int, lstat, (Text path, void* status), (path, status), note("stat", path))
HOOK(int, lstat64, (Text path, void* status), (path, status), note("stat", path))
HOOK(int, access, (Text path, int mode), (path, mode), note("stat", path))

HOOK(int, system, (Text command), (command), note_process())
HOOK(FILE*, popen, (Text command, Text mode), (command, mode), note_process())
HOOK(int, posix_spawn, (void* id, Text path, void* actions, void* how, void* argv, void* envp),
     (id, path, actions, how, argv, envp), note_process())
HOOK(int, posix_spawnp, (void* id, Text path, void* actions, void* how, void* argv, void* envp),
     (id, path, actions, how, argv, envp), note_process())
// clang-format on

DEFINE_HOOK(int, fork, ()) {
  note_process();
  return fork_between_records(real<int()>("fork"));
}

// A function cannot return from vfork, so it becomes fork.
DEFINE_HOOK(int, vfork, ()) { return hook_fork(); }

// Not through dlsym, which allocates: an allocator may be the caller.
DEFINE_HOOK(char*, getenv, (Text name)) {
  if (!seen_before("variable", "", name)) Record("variable").text(name);
  const std::size_t size = std::strlen(name);
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    if (std::strncmp(*entry, name, size) == 0 && (*entry)[size] == '=') return *entry + size + 1;
  }
  return nullptr;
}

}  // namespace book::runner
