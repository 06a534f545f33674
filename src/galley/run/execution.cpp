#include "galley/run/execution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "galley/base/text.hpp"
#include "galley/run/chapter_code.hpp"

namespace galley {
namespace {

using Words = std::vector<std::string>;
using Access = RunnerReport::Access;

constexpr std::string_view output_folder_suffix = ".galley-output";

bool is_device(std::string_view path) {
  return path.starts_with("/dev/") || path.starts_with("/proc/") || path.starts_with("/sys/");
}

bool is_constant_device(std::string_view path) {
  return path == "/dev/null" || path == "/dev/zero" || path.starts_with("/dev/std");
}

bool is_download(std::string_view path) { return path.find(output_folder_suffix) != path.npos; }

std::string from_root(const std::string& folder, const std::string& path) {
  return path.starts_with('/') || folder == "." ? path : folder + "/" + path;
}

/// Also tells whether the case read something that has no lasting content, such as /dev/urandom.
Inputs inputs_of(const RunnerReport& report, const fs::path& root, const std::string& folder,
                 bool& is_volatile) {
  Inputs inputs;
  std::set<std::string> own;
  for (const Access& access : report.accesses) {
    if (access.kind == Access::Kind::variable) {
      inputs.insert({Input::Kind::variable, access.name});
      continue;
    }
    const std::string path = from_root(folder, access.name);
    if (access.kind == Access::Kind::write) own.insert(path);
    if (own.contains(path) || is_download(path) || is_constant_device(path)) continue;
    if (is_device(path)) {
      is_volatile = true;
      continue;
    }
    const auto kind = access.kind == Access::Kind::list ? Input::Kind::listing : Input::Kind::path;
    inputs.insert({kind, path});
    // In a copy of the book, the case might ask for either.
    inputs.insert({kind, path_from_root(root, path)});
  }
  return inputs;
}

Inputs declared_inputs(const Words& globs, const fs::path& root) {
  Inputs inputs;
  for (const std::string& glob : globs) {
    inputs.insert({Input::Kind::glob, glob});
    for (const fs::path& match : glob_files(root, glob)) inputs.insert({Input::Kind::file, match});
  }
  return inputs;
}

/// Lets the runner hold each snippet of a chain to its own limit.
std::string limits_setting(const std::vector<double>& limits) {
  std::string setting = "GALLEY_LIMITS=";
  for (const double seconds : limits.size() > 1 ? limits : std::vector<double>{}) {
    setting += fmt::format("{:.0f} ", std::ceil(std::min(seconds, 1e6) * 1000));
  }
  return setting;
}

}  // namespace

bool Execution::is_repeatable() const {
  return !is_volatile && data.reliable && process.end == Outcome::End::exited && report.closed &&
         !report.damaged;
}

Execution execute(const fs::path& program, const RunSettings& launch, Builder& builder) {
  const fs::path& root = builder.root();
  const fs::path report_file = builder.scratch_path(".report");
  const fs::path output_folder = builder.scratch_path(output_folder_suffix);
  make_folder(output_folder);
  std::error_code ignored;
  const fs::path folder = fs::weakly_canonical(root / launch.folder, ignored);

  InputCache& input_cache = builder.input_cache();
  Inputs inputs = declared_inputs(launch.inputs, root);
  for (const Input& input : inputs) input_cache.state_of(input);
  input_cache.begin_work();

  Execution execution{.is_volatile = launch.is_volatile};
  execution.process = run_process(
      {.arguments = {program},
       .directory = folder,
       .environment =
           concat({launch.environment,
                   {"GALLEY_CASE=" + launch.selector, "GALLEY_REPORT=" + report_file.string(),
                    "GALLEY_OUTPUT=" + output_folder.string(), "GALLEY_FOLDER=" + folder.string(),
                    "PWD=" + folder.string(), limits_setting(launch.limits)}}),
       .timeout_seconds = std::accumulate(launch.limits.begin(), launch.limits.end(), 0.0),
       .max_output_bytes = max_output_mebibytes << 20,
       .max_memory_bytes = static_cast<std::size_t>(launch.memory_mebibytes) << 20});
  execution.report_text = try_read_file(report_file).value_or("");
  execution.report = parse_report(execution.report_text);
  for (const RunnerReport::Output& output : execution.report.outputs) {
    const fs::path file = output_folder / fs::path(output.name).filename();
    if (auto content = try_read_file(file)) execution.outputs[output.name] = std::move(*content);
  }
  fs::remove(report_file, ignored);
  fs::remove_all(output_folder, ignored);

  // With `inputs=` the author vouches for what cannot be seen.
  bool is_opaque = execution.report.started_process;
  inputs.merge(inputs_of(execution.report, root, launch.folder, is_opaque));
  if (is_opaque && launch.inputs.empty()) execution.is_volatile = true;
  execution.data = input_cache.snapshot(inputs);
  return execution;
}

std::string save_execution(const Execution& execution) {
  Words fields = {pack(execution.data.ids()),
                  std::to_string(execution.process.status),
                  fmt::format("{}", execution.process.seconds),
                  execution.process.out,
                  execution.process.err,
                  execution.report_text};
  for (const auto& [name, content] : execution.outputs) fields = concat({fields, {name, content}});
  return pack(fields);
}

std::optional<Execution> load_execution(std::string_view saved, InputCache& input_cache) {
  Words fields = unpack(saved);
  if (fields.size() < 6) return std::nullopt;
  const Words ids = unpack(fields[0]);
  Execution execution{.data = {{ids.begin(), ids.end()}}, .cached = true};
  if (!input_cache.holds(execution.data)) return std::nullopt;
  execution.process = {Outcome::End::exited, std::stoi(fields[1]), std::move(fields[3]),
                       std::move(fields[4])};
  std::from_chars(fields[2].data(), fields[2].data() + fields[2].size(), execution.process.seconds);
  execution.report = parse_report(fields[5]);
  for (std::size_t i = 6; i + 1 < fields.size(); i += 2) {
    execution.outputs[fields[i]] = std::move(fields[i + 1]);
  }
  return execution;
}

FileUse file_use(const RunnerReport& report, const fs::path& root, const std::string& folder) {
  FileUse use;
  for (const Access& access : report.accesses) {
    if (access.kind != Access::Kind::read && access.kind != Access::Kind::write) continue;
    if (is_device(access.name) || is_download(access.name)) continue;
    const std::string path =
        path_from_root(root, fs::path(from_root(folder, access.name)).lexically_normal());
    if (access.kind == Access::Kind::write) use.written.insert(path);
    if (!use.written.contains(path)) use.read.insert(path);
  }
  return use;
}

}  // namespace galley
