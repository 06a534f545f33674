#include "galley/base/system_calls.hpp"

#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include <array>
#include <atomic>
#include <climits>
#include <cstring>
#include <system_error>

#include "galley/base/files.hpp"

namespace galley {
namespace {

/// What a system call does with one of its paths.
struct PathArgument {
  int call;
  Access::Kind kind;
  int folder;      ///< The argument that holds the folder's descriptor; -1 for the current folder.
  int path;        ///< -1 if the descriptor is all.
  int flags = -1;  ///< Those of `open`, which decide between reading and writing.
};

constexpr PathArgument path_arguments[] = {
    {SCMP_SYS(open), Access::Kind::read, -1, 0, 1},
    {SCMP_SYS(openat), Access::Kind::read, 0, 1, 2},
    {SCMP_SYS(chdir), Access::Kind::read, -1, 0},
    {SCMP_SYS(getdents), Access::Kind::list, 0, -1},
    {SCMP_SYS(getdents64), Access::Kind::list, 0, -1},
    {SCMP_SYS(stat), Access::Kind::probe, -1, 0},
    {SCMP_SYS(lstat), Access::Kind::probe, -1, 0},
    {SCMP_SYS(newfstatat), Access::Kind::probe, 0, 1},
    {SCMP_SYS(statx), Access::Kind::probe, 0, 1},
    {SCMP_SYS(access), Access::Kind::probe, -1, 0},
    {SCMP_SYS(faccessat), Access::Kind::probe, 0, 1},
    {SCMP_SYS(faccessat2), Access::Kind::probe, 0, 1},
    {SCMP_SYS(readlink), Access::Kind::probe, -1, 0},
    {SCMP_SYS(readlinkat), Access::Kind::probe, 0, 1},
    {SCMP_SYS(creat), Access::Kind::write, -1, 0},
    {SCMP_SYS(truncate), Access::Kind::read, -1, 0},
    {SCMP_SYS(truncate), Access::Kind::write, -1, 0},
    {SCMP_SYS(link), Access::Kind::read, -1, 0},
    {SCMP_SYS(link), Access::Kind::write, -1, 1},
    {SCMP_SYS(linkat), Access::Kind::read, 0, 1},
    {SCMP_SYS(linkat), Access::Kind::write, 2, 3},
    {SCMP_SYS(rename), Access::Kind::read, -1, 0},
    {SCMP_SYS(rename), Access::Kind::write, -1, 0},
    {SCMP_SYS(rename), Access::Kind::write, -1, 1},
    {SCMP_SYS(renameat), Access::Kind::read, 0, 1},
    {SCMP_SYS(renameat), Access::Kind::write, 0, 1},
    {SCMP_SYS(renameat), Access::Kind::write, 2, 3},
    {SCMP_SYS(renameat2), Access::Kind::read, 0, 1},
    {SCMP_SYS(renameat2), Access::Kind::write, 0, 1},
    {SCMP_SYS(renameat2), Access::Kind::write, 2, 3},
    {SCMP_SYS(symlink), Access::Kind::write, -1, 1},
    {SCMP_SYS(symlinkat), Access::Kind::write, 1, 2},
    {SCMP_SYS(unlink), Access::Kind::write, -1, 0},
    {SCMP_SYS(unlinkat), Access::Kind::write, 0, 1},
    {SCMP_SYS(rmdir), Access::Kind::write, -1, 0},
    {SCMP_SYS(mkdir), Access::Kind::make_folder, -1, 0},
    {SCMP_SYS(mkdirat), Access::Kind::make_folder, 0, 1},
    {SCMP_SYS(execve), Access::Kind::start_program, -1, 0},
    {SCMP_SYS(execveat), Access::Kind::start_program, 0, 1},
};

/// Passed to the first execve as a fourth argument, which the filter lets through: Galley cannot
/// answer while it waits in vfork.
constexpr long first_exec_mark = 0x67616c6c;

std::atomic<int> refusal_error{0};

/// The filter as BPF instructions, since the child of vfork must not allocate.
std::string compile_filter() {
  ::seccomp_api_set(6);  // The kernel is asked only when the filter is installed.
  const scmp_filter_ctx filter = ::seccomp_init(SCMP_ACT_ALLOW);
  ::seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_NOTIFY);
  const scmp_arg_cmp is_later_exec{3, SCMP_CMP_NE, first_exec_mark, 0};
  for (const PathArgument& each : path_arguments) {
    const unsigned conditions = each.call == SCMP_SYS(execve) ? 1 : 0;
    ::seccomp_rule_add_array(filter, SCMP_ACT_NOTIFY, each.call, conditions, &is_later_exec);
  }
  for (const int call : {SCMP_SYS(getrandom), SCMP_SYS(openat2), SCMP_SYS(io_uring_setup)}) {
    ::seccomp_rule_add(filter, SCMP_ACT_NOTIFY, call, 0);
  }
  const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
  ::seccomp_export_bpf(filter, file.get());
  ::seccomp_release(filter);
  return try_read_file(fmt::format("/proc/self/fd/{}", file.get())).value_or("");
}

const std::string& compiled_filter() {
  static const std::string instructions = compile_filter();
  return instructions;
}

/// A socket message that carries one descriptor.
struct DescriptorMessage {
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_control = control.data(), .msg_controllen = control.size()};
  cmsghdr* rights = CMSG_FIRSTHDR(&header);
};

/// Nothing, with errno set, if it cannot be read. It is read in two pieces, since the page after
/// the first may not exist.
std::optional<std::string> read_path(pid_t process, std::uint64_t address) {
  std::array<char, PATH_MAX> path;
  const std::size_t first = path.size() - address % path.size();
  const iovec local{path.data(), path.size()};
  const std::array<iovec, 2> remote{
      {{reinterpret_cast<void*>(address), first},
       {reinterpret_cast<void*>(address + first), path.size() - first}}};
  const ssize_t size = ::process_vm_readv(process, &local, 1, remote.data(), remote.size(), 0);
  if (size < 0) return std::nullopt;
  return std::string(path.data(), ::strnlen(path.data(), static_cast<std::size_t>(size)));
}

std::string folder_of(pid_t process, int descriptor) {
  return link_target(descriptor == AT_FDCWD ? fmt::format("/proc/{}/cwd", process)
                                            : fmt::format("/proc/{}/fd/{}", process, descriptor));
}

/// Calls `report` for each thing that the call does. False if its paths may not be read.
bool decode(const seccomp_notif& request, Access access, const SystemCallWatcher::Handler& report) {
  const auto process = static_cast<pid_t>(request.pid);
  const auto& arguments = request.data.args;
  const auto report_as = [&](Access::Kind kind) {
    access.kind = kind;
    report(access);
  };
  if (request.data.arch != ::seccomp_arch_native() || request.data.nr == SCMP_SYS(openat2) ||
      request.data.nr == SCMP_SYS(io_uring_setup)) {
    report_as(Access::Kind::unknown);
    return true;
  }
  // malloc and mkstemp ask for one word without blocking, and no result depends on it.
  if (request.data.nr == SCMP_SYS(getrandom) &&
      (arguments[1] != sizeof(long) || arguments[2] != GRND_NONBLOCK)) {
    report_as(Access::Kind::get_random);
  }
  for (const PathArgument& each : path_arguments) {
    if (each.call != request.data.nr) continue;
    const auto name = each.path < 0 ? "." : read_path(process, arguments[each.path]);
    if (!name && errno != EFAULT && errno != ESRCH) return false;
    // An empty path stands for a descriptor, which was seen when it was opened.
    if (!name || (name->empty() && each.kind != Access::Kind::start_program)) continue;
    const int folder = each.folder < 0 ? AT_FDCWD : static_cast<int>(arguments[each.folder]);
    access.name = *name;
    access.base = name->starts_with('/') ? "" : folder_of(process, folder);
    const auto flags = each.flags < 0 ? O_RDONLY : static_cast<int>(arguments[each.flags]);
    if ((flags & (O_TRUNC | O_EXCL)) == 0) report_as(each.kind);
    const bool writes = (flags & (O_ACCMODE | O_CREAT)) != O_RDONLY;
    if (writes && (flags & O_TMPFILE) != O_TMPFILE) report_as(Access::Kind::write);
  }
  return true;
}

}  // namespace

SystemCallWatcher::SystemCallWatcher(Handler handler)
    : handler_(std::move(handler)), filter_(compiled_filter()) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_on_file("create", "a socket", errno);
  }
  sender_ = Descriptor(ends[0]);
  receiver_ = Descriptor(ends[1]);
}

void SystemCallWatcher::exec(const char* program, char* const* arguments,
                             char* const* environment) {
  // closefrom may open a folder, so it must come before the filter.
  constexpr int sender = STDERR_FILENO + 1;
  ::dup3(sender_.get(), sender, O_CLOEXEC);
  ::closefrom(sender + 1);

  const sock_fprog filter{static_cast<unsigned short>(filter_.size() / sizeof(sock_filter)),
                          reinterpret_cast<sock_filter*>(const_cast<char*>(filter_.data()))};
  // SPEC_ALLOW keeps the process at full speed. TSYNC_ESRCH does nothing here, but a kernel too old
  // to let a stopped call go on refuses it.
  constexpr unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER |
                                  SECCOMP_FILTER_FLAG_SPEC_ALLOW | SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const auto listener =
      static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter));
  if (listener < 0) {
    filter_error_ = errno;
  } else {
    const DescriptorMessage message;
    *message.rights = {CMSG_LEN(sizeof listener), SOL_SOCKET, SCM_RIGHTS};
    std::memcpy(CMSG_DATA(message.rights), &listener, sizeof listener);
    if (::syscall(SYS_sendmsg, sender, &message.header, 0) < 0) return;
  }
  ::syscall(SYS_execve, program, arguments, environment, first_exec_mark);
}

void SystemCallWatcher::attach(pid_t child) {
  child_ = child;
  if (filter_error_ != 0) return give_up(filter_error_);
  DescriptorMessage message;
  int listener = -1;
  if (::recvmsg(receiver_.get(), &message.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) == 0 &&
      message.rights->cmsg_type == SCM_RIGHTS) {
    std::memcpy(&listener, CMSG_DATA(message.rights), sizeof listener);
  }
  listener_ = Descriptor(listener);
  if (!listener_) handler_({Access::Kind::unknown});
}

void SystemCallWatcher::answer() {
  seccomp_notif request{};
  if (::seccomp_notify_receive(listener_.get(), &request) != 0) return;  // The caller is gone.
  const bool by_child = ::syscall(SYS_tgkill, child_, request.pid, 0) != 0;
  if (!decode(request, {.by_child = by_child}, handler_)) give_up(errno);
  seccomp_notif_resp response{.id = request.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  ::seccomp_notify_respond(listener_.get(), &response);
}

void SystemCallWatcher::give_up(int error_number) {
  refusal_error = error_number;
  handler_({Access::Kind::unknown});
}

std::optional<std::string> watching_refusal() {
  if (refusal_error == 0) return std::nullopt;
  return fmt::format(
      "note: the kernel does not let Galley watch system calls here ({}), so runs are not cached",
      std::generic_category().message(refusal_error));
}

}  // namespace galley
