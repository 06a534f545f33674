#include "galley/cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>

#include "galley/base/files.hpp"
#include "galley/base/process.hpp"
#include "galley/report/diagnostic_text.hpp"

namespace galley {
namespace {

bool on_terminal() {
  static const bool answer = ::isatty(STDERR_FILENO) != 0 && environment_variable("TERM") != "dumb";
  return answer;
}

bool print(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

void print_result(std::string_view text) {
  if (!print(stdout, text)) fail_on_file("write", "standard output", errno);
}

std::string annotations(const Report& report) {
  if (environment_variable("GITHUB_ACTIONS") != "true") return "";
  const std::string_view workspace = environment_variable("GITHUB_WORKSPACE");
  std::error_code ignored;
  return format_annotations(
      report.diagnostics,
      fs::proximate(report.root, workspace.empty() ? fs::current_path() : workspace, ignored));
}

}  // namespace

void show_progress(std::string_view text) {
  // Wrapping is off while the text is written, so that it always takes one line.
  if (on_terminal()) print(stderr, "\r\33[K\33[?7l" + std::string(text) + "\33[?7h");
}

void print_report(const Report& whole, const Options& options,
                  std::chrono::steady_clock::time_point start) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (!options.quiet) show_progress("");
  if (options.json) {
    print(stderr, annotations(whole));
    return print_result(
        format_json(whole.is_of_paths ? seen_from(fs::current_path(), whole) : whole));
  }
  const Report summed = with_numbers_summed_up(whole);
  const Report report = seen_from(real_path("."), summed);
  const Colours colours =
      on_terminal() && environment_variable("NO_COLOR").empty() ? Colours::on : Colours::off;
  print(stderr, format_diagnostics(report.diagnostics, colours) + format_timings(report));
  std::string out = annotations(summed);
  for (const auto& [key, file] : report.chapters) out += key + "\t" + file + "\n";
  print_result(out + report.diff);
  if (options.quiet) return;
  for (const std::string& note : remarks_of(report)) print(stderr, note + "\n");
  if (report.checked_book || !report.outcome.empty()) {
    print(stderr, format_summary(report, elapsed.count()));
  }
}

}  // namespace galley
