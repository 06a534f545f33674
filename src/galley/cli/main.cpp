#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string_view>

#include "galley/base/files.hpp"
#include "galley/base/process.hpp"
#include "galley/cli/commands.hpp"
#include "galley/cli/console.hpp"
#include "galley/cli/fix_command.hpp"
#include "galley/cli/interrupt.hpp"
#include "galley/cli/serve_command.hpp"
#include "galley/cli/tangle_command.hpp"
#include "galley/report/diagnostic_text.hpp"
#include "galley/source/contents.hpp"

namespace galley {
namespace {

constexpr int exit_holds = 0;
constexpr int exit_book_is_wrong = 1;
constexpr int exit_could_not_run = 2;

/// $GALLEY_BOOK names the book to use where no PATH is given and none lies around here.
void apply_default_book(Options& options) {
  const char* fallback = std::getenv("GALLEY_BOOK");
  if (fallback == nullptr || !options.load.path.empty() || options.command == "init") return;
  if (!book_around(fs::current_path())) options.load.path = fallback;
}

Report run_command(const Options& options) {
  static const std::map<std::string_view, Report (*)(const Options&)> commands{
      {"build", run_build},   {"check", run_check},  {"figures", run_figures}, {"fix", run_fix},
      {"record", run_record}, {"serve", run_serve},  {"init", run_init},       {"clean", run_clean},
      {"list", run_list},     {"tangle", run_tangle}};
  return commands.at(options.command)(options);
}

int run(int argc, const char* const* argv) {
  const auto start = std::chrono::steady_clock::now();
  // Even a usage error is answered in JSON to a caller who asked for it.
  Options options{.json = std::count(argv, argv + argc, std::string_view("--json")) > 0};
  Diagnostics faults;
  try {
    const auto parsed = parse_options(argc, argv);
    if (!parsed) return exit_holds;
    options = *parsed;
    apply_default_book(options);
    const Report report = run_command(options);
    print_report(report, options, start);
    return has_errors(report.diagnostics) ? exit_book_is_wrong : exit_holds;
  } catch (const Cancelled&) {
    show_progress("");
    return exit_could_not_run;
  } catch (const Fatal& fatal) {
    faults = fatal.diagnostics();
  } catch (const fs::filesystem_error& error) {
    faults = {file_error(error)};
  } catch (const std::exception& error) {
    faults = {error_at({}, "internal-error", error.what(), {"this is a fault in Galley"})};
  }
  const fs::path place = real_path(options.load.path.empty() ? "." : options.load.path);
  print_report({.root = book_around(place).value_or(real_path(".")), .diagnostics = faults},
               options, start);
  return exit_could_not_run;
}

}  // namespace
}  // namespace galley

int main(int argc, char** argv) {
  // Each time that a heap grows, the other threads wait, so it grows in large steps.
  ::mallopt(M_TOP_PAD, 8 << 20);
  galley::catch_interrupts();
  int status = galley::exit_could_not_run;
  try {
    status = galley::run(argc, argv);
  } catch (const galley::Fatal& unprintable) {
    std::fprintf(stderr, "galley: error: %s\n", unprintable.what());
  }
  galley::end_stray_processes();
  // Dying of the signal tells a calling shell to stop too.
  if (const int signal = galley::interrupting_signal()) std::raise(signal);
  return status;
}
