#include "example.hpp"

#include <cxxabi.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <typeinfo>

#include "report.hpp"
#include "streams.hpp"

namespace book::runner {
namespace {

constexpr int lowest_kept_descriptor = 100;
constexpr unsigned seconds_aside = 5;

int standard_output = STDOUT_FILENO;
int standard_error = STDERR_FILENO;
long copies_faults = 0;

void flush_streams() {
  std::cout.flush();
  std::clog.flush();
  std::fflush(stdout);
  std::fflush(stderr);
}

void discard_streams() {
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

long faults_of_children() {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  return children.ru_minflt;
}

}  // namespace

void keep_streams() {
  standard_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, lowest_kept_descriptor);
  standard_error = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, lowest_kept_descriptor);
}

void mark_streams(const char* kind, int number) {
  const int saved_errno = errno;
  flush_streams();
  for (const int stream : {standard_output, standard_error})
    dprintf(stream, "\036galley-%s-%d\036", kind, number);
  errno = saved_errno;
}

long faults_of_copies() { return copies_faults; }

void set_unseen(bool is_unseen) {
  flush_streams();
  set_audience(is_unseen ? Audience::unseen : Audience::all);
  if (is_unseen) return discard_streams();
  dup2(standard_output, STDOUT_FILENO);
  dup2(standard_error, STDERR_FILENO);
  std::cout.copyfmt(std::ios(nullptr));
}

bool step_aside() {
  const int saved_errno = errno;
  const long faults_before = faults_of_children();
  const pid_t copy = fork_unreported();
  if (copy == 0) {
    set_audience(Audience::aside);
    discard_streams();
    alarm(seconds_aside);
  }
  while (copy > 0 && waitpid(copy, nullptr, 0) < 0 && errno == EINTR) {
  }
  copies_faults += faults_of_children() - faults_before;
  errno = saved_errno;
  return copy == 0;
}

void end_aside() { _exit(0); }

void describe(int comment, char kind, const backend::Datum& datum) {
  Record("seen").number(comment).text({&kind, 1}).datum(datum);
}

}  // namespace book::runner

void galley_mark(int comment) { book::runner::mark_streams("mark", comment); }

void galley_thrown(int comment, bool is_of_stated_type) {
  const std::type_info* const type = abi::__cxa_current_exception_type();
  char* const name = type ? abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr) : nullptr;
  book::runner::describe(comment, is_of_stated_type ? 'd' : 's', name ? name : "");
  std::free(name);
}
