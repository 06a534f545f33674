#include "galley/run/machine.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <chrono>
#include <sstream>
#include <thread>

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

struct ProcessorTicks {
  double all = 0;
  double idle = 0;
};

/// The first line sums all cores: user, nice, system, idle, iowait, irq, softirq, steal.
ProcessorTicks processor_ticks(std::string_view statistics) {
  std::istringstream fields{std::string(statistics)};
  std::string label;
  fields >> label;
  ProcessorTicks ticks;
  double count = 0;
  for (int field = 0; field < 8 && fields >> count; ++field) {
    ticks.all += count;
    if (field == 3 || field == 4) ticks.idle += count;
  }
  return ticks;
}

}  // namespace

std::string describe_machine() {
  const std::string processors = try_read_file("/proc/cpuinfo").value_or("");
  std::string model;
  for (const std::string_view line : split_lines(processors)) {
    if (line.starts_with("model name"))
      model = std::string(trim(line.substr(line.find(':') + 1))) + ", ";
  }
  utsname system{};
  ::uname(&system);
  return fmt::format("{}{}, {} {}", model, count_of(std::thread::hardware_concurrency(), "core"),
                     system.sysname, system.machine);
}

// Not the load average, which still counts Galley's own compilers.
std::optional<std::string> measure_other_work() {
  const std::string before = try_read_file("/proc/stat").value_or("");
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  return other_work_between(before, try_read_file("/proc/stat").value_or(""));
}

std::optional<std::string> other_work_between(std::string_view before, std::string_view after) {
  constexpr double busy_share = 0.25;
  const ProcessorTicks first = processor_ticks(before);
  const ProcessorTicks last = processor_ticks(after);
  if (last.all <= first.all) return std::nullopt;
  const double share = 1 - (last.idle - first.idle) / (last.all - first.all);
  if (share < busy_share) return std::nullopt;
  return fmt::format("other programs took {:.0f}% of the processor", 100 * share);
}

}  // namespace galley
