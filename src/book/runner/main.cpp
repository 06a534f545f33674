// Runs the one doctest case that $GALLEY_CASE names, and reports what became of it. The program is
// linked with --wrap=main, so that a snippet may have a `main` of its own.
//
//   GALLEY_CASE   "list": report the TEST_CASEs; "main": run the snippet's main; else FILE#NUMBER,
//                 or FILE#all for the TEST_CASEs of a file, or several of these, one on each line
//   GALLEY_LIMITS for a chain, the milliseconds that each snippet may take
//   GALLEY_NAME   what a program finds in argv[0], if not "snippet"
//   GALLEY_FRAMES if set, a crash lists the addresses on the stack; if "throw", so does an
//   exception

#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS     // A crash is the parent's, or a sanitizer's, to report.
#define DOCTEST_IS_DEBUGGER_ACTIVE() false  // Asking would read /proc, and make the case volatile.
#include "doctest_config.hpp"

#include <doctest/doctest.h>

#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <string>
#include <thread>
#include <tuple>
#include <utility>

#include "case.hpp"
#include "frames.hpp"
#include "report.hpp"
#include "streams.hpp"

extern "C" [[gnu::weak]] int __real_main(int, char**, char**);
extern "C" [[gnu::weak]] void __sanitizer_print_stack_trace();

namespace book::runner {
namespace {

constexpr rlim_t max_file_bytes = rlim_t{1} << 30;
constexpr const char* generated_name = "galley snippet";

char program_name[] = "snippet";
int program_status = 0;
int argument_count = 0;
char** arguments = nullptr;
void (*uncaught_body)() = nullptr;
int current_part = 0;
pid_t first_process = 0;

std::string describe(const doctest::AssertData& check) {
  namespace kind = doctest::assertType;
  std::string text = std::string(doctest::assertString(check.m_at)) + "(" + check.m_expr + ")";
  const std::string thrown = check.m_exception.c_str();
  if ((check.m_at & (kind::is_throws | kind::is_throws_as | kind::is_throws_with)) != 0) {
    return text + (check.m_threw ? " failed: it threw " + thrown : " failed: nothing was thrown");
  }
  if (check.m_threw) return text + " failed: it threw " + thrown;
  return text + " failed: " + check.m_decomp.c_str();
}

class Reporter : public doctest::IReporter {
 public:
  explicit Reporter(const doctest::ContextOptions&) {}

  void test_case_start(const doctest::TestCaseData& test) override {
    tolerant_ = test.m_may_fail || test.m_should_fail || test.m_expected_failures > 0;
    may_fail_ = test.m_may_fail;
    test_place_ = {test.m_file.c_str(), static_cast<int>(test.m_line)};
    record_mark("begin");
  }
  void test_case_reenter(const doctest::TestCaseData&) override {
    if (tolerant_) galley_finish();
    record_mark("begin");
  }
  void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
    if (tolerant_) galley_finish();
#ifndef DOCTEST_CONFIG_NO_SHORT_MACRO_NAMES  // With it, the author says that CHECK is their own.
    if (stats.numAssertsCurrentTest == 0) record_mark("no-checks");
#endif
    Record("end").text(stats.testCaseSuccess ? "passed" : "failed");
  }
  void test_case_exception(const doctest::TestCaseException& exception) override {
    const std::string text = exception.error_string.c_str();
    if (!tolerant_) Record("threw").text(text);
    if (may_fail_) report(doctest::assertType::is_check, test_place_, "the test threw " + text);
  }
  void log_assert(const doctest::AssertData& check) override {
    if (check.m_failed) report(check.m_at, {check.m_file, check.m_line}, describe(check));
  }
  void log_message(const doctest::MessageData& message) override {
    if ((message.m_severity & doctest::assertType::is_warn) != 0) return;  // A plain MESSAGE.
    report(message.m_severity, {message.m_file, message.m_line},
           std::string("FAIL: ") + message.m_string.c_str());
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}

 private:
  void report(doctest::assertType::Enum severity, backend::Place place,
              const std::string& message) {
    if (tolerant_ && !may_fail_) return;  // The test is meant to fail.
    const bool is_tolerated = may_fail_ || (severity & doctest::assertType::is_warn) != 0;
    const std::lock_guard<std::mutex> lock(mutex_);
    // A check that fails in a loop is reported once.
    if (!reported_.emplace(place.file, place.line, is_tolerated).second) return;
    std::ostringstream context;  // From INFO and CAPTURE.
    for (int i = 0; i < get_num_active_contexts(); ++i) {
      get_active_contexts()[i]->stringify(&context);
      context << '\n';
    }
    const std::string lines = context.str();
    Record(is_tolerated ? "tolerated" : "check").place(place).text(message).text(lines);
  }

  bool tolerant_ = false;
  bool may_fail_ = false;
  backend::Place test_place_;
  std::mutex mutex_;
  std::set<std::tuple<std::string, int, bool>> reported_;
};

void add_test(void (*body)(), const char* file) {
  doctest::detail::regTest(
      doctest::detail::TestCase(body, file, 1, doctest::detail::TestSuite() * "") * generated_name);
}

void run_program() { program_status = __real_main(argument_count, arguments, environ); }

/// On a thread of its own nothing catches an exception, so it crashes where it is thrown.
void run_uncaught() { std::thread(uncaught_body).join(); }

/// Lists the tests, or removes all but the wanted one. A program keeps the tests written in it.
void select_tests(const std::string& wanted) {
  auto& tests = doctest::detail::getRegisteredTests();
  std::map<std::string, int> seen_in_file;
  const auto lists = [lines = "\n" + wanted + "\n"](const std::string& line) {
    return lines.find("\n" + line + "\n") != std::string::npos;
  };
  for (auto test = tests.begin(); test != tests.end();) {
    const std::string file = test->m_file.c_str();
    const std::string id = file + "#" + std::to_string(seen_in_file[file]++);
    const bool in_snippet = file.rfind("snippet-", 0) == 0;
    const bool is_generated = std::string(test->m_name) == generated_name;
    if (wanted == "list" && !is_generated && (in_snippet || !test->m_skip)) {
      Record("test").text(file).number(test->m_line).text(id).text(test->m_name);
    }
    const bool is_wanted = lists(id) || lists(file + "#all") || (wanted == "main" && in_snippet);
    test = is_wanted ? std::next(test) : tests.erase(test);
  }
  if (wanted == "main") add_test(run_program, "~main");  // Sorts last, since main may call exit.
  if (setting("GALLEY_FRAMES") == std::string_view("throw") && !tests.empty())
    uncaught_body =
        std::exchange(const_cast<doctest::detail::TestCase&>(*tests.rbegin()).m_test, run_uncaught);
}

/// SIGALRM ends the process when this snippet of a chain has had its time.
void start_timer(int part) {
  const char* limits = setting("GALLEY_LIMITS");
  if (*limits == '\0') return;
  long milliseconds = 0;
  for (int i = 0; i <= part; ++i) {
    char* rest = nullptr;
    milliseconds = std::strtol(limits, &rest, 10);
    limits = rest;
  }
  const itimerval timer{{}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

/// Tells Galley's watcher where the case begins and ends. Before and after it, the loader and the
/// sanitizers read /proc for their own use.
void mark_for_watcher(const char* mark) {
  const int saved_errno = errno;
  [[maybe_unused]] const int missing = access(mark, F_OK);
  errno = saved_errno;
}

/// The parent sees only the low byte of a status, so 256 would look like success.
void report_status(int status, void*) {
  if (status != 0 && status % 256 == 0 && getpid() == first_process)
    Record("status").number(status);
}

/// A failed check of the standard library names only its own line. The stack has the snippet's.
void print_stack(int signal) {
  dprintf(STDERR_FILENO, "\036galley-stack\n");
  __sanitizer_print_stack_trace();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// The C library gives a constructor the arguments of `main`.
[[gnu::constructor(101)]] void prepare_process(int count, char** words) {
  argument_count = count;
  arguments = words;
  const char* const name = setting("GALLEY_NAME");
  arguments[0] = *name != '\0' ? const_cast<char*>(name) : program_name;
  first_process = getpid();
  mark_for_watcher("/proc/galley-begin");
  report_forks();
  program_invocation_name = program_invocation_short_name = arguments[0];
  keep_streams();
  on_exit(report_status, nullptr);
  if (__sanitizer_print_stack_trace != nullptr) {
    for (const int signal : {SIGABRT, SIGILL, SIGTRAP}) std::signal(signal, print_stack);
  }
  if (*setting("GALLEY_FRAMES") != '\0') list_frames_on_crash();
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  const rlimit file_size{max_file_bytes, max_file_bytes};
  setrlimit(RLIMIT_FSIZE, &file_size);
}

// Runs after the destructors of globals. A report without this line may have lost its tail.
[[gnu::destructor(101)]] void close_report() {
  std::cout.flush();
  if (getpid() != first_process) return;
  // This tells of `system` and `popen` even where the kernel lets no one watch.
  rusage children{};
  if (getrusage(RUSAGE_CHILDREN, &children) == 0 && children.ru_minflt > faults_of_copies())
    record_mark("process");
  record_mark("closed");
  mark_for_watcher("/proc/galley-end");
}

}  // namespace
}  // namespace book::runner

using namespace book::runner;

int galley_add_case(void (*body)(), const char* name) {
  add_test(body, name);
  return 0;
}

void galley_enter(int part) {
  start_timer(part);
  if (part == current_part) return;
  current_part = part;
  Record("enter").number(part);
  // The mark by which the output of a chain is parted among its snippets.
  mark_streams("part", part);
}

int galley_argc() { return argument_count; }

char** galley_argv() { return arguments; }

void galley_finish() { record_mark("finish"); }

extern "C" int __wrap_main() {
  select_tests(setting("GALLEY_CASE"));
  doctest::registerReporter<Reporter>("galley", 0, true);
  doctest::Context context;
  context.addFilter("reporters", "galley");
  context.setOption("no-breaks", true);
  context.run();
  return program_status;
}
