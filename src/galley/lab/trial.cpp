#include "galley/lab/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/lab/compare.hpp"

namespace galley::lab {
namespace {

using nlohmann::json;

struct LabRun {
  std::string output;
  std::string failure;  ///< Reads after "the lab": "exited with status 1".
  bool timed_out = false;
};

struct WebRuns {
  std::string packed;
  std::vector<LabRun> runs;  ///< They stop at the first failure.
};

LabRun run_native(const Trial& trial, std::string request) {
  Command command{{trial.programs.native},
                  trial.folder,
                  trial.programs.environment,
                  std::move(request),
                  trial.seconds};
  command.max_memory_bytes = trial.memory_bytes;
  Outcome outcome = run_process(command);
  if (outcome.ok()) return {std::move(outcome.out)};

  std::string failure = outcome.describe();
  const auto lines = split_lines(trim(outcome.err));
  if (!lines.empty()) failure += ": " + repair_utf8(trim(lines.back()));
  return {{}, failure, outcome.end == Outcome::End::timed_out};
}

WebRuns run_web(const Trial& trial, const std::vector<LabSettings>& settings,
                const fs::path& node) {
  const json request{{"loader", resource("lab/loader.js").string()},
                     {"module", trial.programs.web.string()},
                     {"seconds", trial.seconds},
                     {"inputs", map_each(settings, trace_request)}};
  Command command{{node, resource("lab/trial.cjs")}};
  command.input = request.dump(-1, ' ', false, json::error_handler_t::replace);
  command.timeout_seconds = 60 + trial.seconds * static_cast<double>(settings.size());
  command.max_output_bytes = std::size_t{1} << 30;
  const Outcome outcome = run_process(command);

  const json answer = json::parse(outcome.out, nullptr, false);
  if (!outcome.ok() || !answer.is_object()) {
    throw Fatal("tool-failed", "node, which runs the labs, " + outcome.describe(),
                {std::string(trim(outcome.err)), "labs need Node.js 18 or later"});
  }
  WebRuns result{answer.at("packed").get<std::string>(), {}};
  for (const json& run : answer.at("runs")) {
    result.runs.push_back({run.at("output").get<std::string>(),
                           run.at("failure").get<std::string>(), run.value("timed_out", false)});
  }
  return result;
}

/// `how` tells which run this was: "at speed=3, in WebAssembly".
LabReport report_of(const Trial& trial, const LabRun& run, const std::string& how) {
  if (run.timed_out) {
    throw error_at(trial.where, "lab-timeout",
                   fmt::format("{}, the lab did not end within {} s", how, trial.seconds));
  }
  auto report = parse_lab_report(run.output);
  if (!report) {
    throw error_at(trial.where, "lab-stopped",
                   fmt::format("{}, the lab stopped: {}", how,
                               run.failure.empty() ? "it exited before its end" : run.failure));
  }
  if (!report->faults.empty()) {
    throw error_at(trial.where, "lab-fault", fmt::format("{}, {}", how, report->faults.front()),
                   {report->faults.begin() + 1, report->faults.end()});
  }
  return std::move(*report);
}

bool same_control(const LabControl& a, const LabControl& b) {
  return a.kind == b.kind && a.name == b.name && a.label == b.label && a.min == b.min &&
         a.max == b.max && a.step == b.step && a.options == b.options;
}

/// The page lays the controls and the animation's place out once, from the defaults.
void check_layout(const Trial& trial, const LabReport& first, const LabReport& later,
                  const std::string& how) {
  if (!std::equal(first.controls.begin(), first.controls.end(), later.controls.begin(),
                  later.controls.end(), same_control)) {
    throw error_at(trial.where, "lab-controls-vary",
                   how + ", the lab has other controls than at its defaults",
                   {"read every control on every run, with the same label and range"});
  }
  if (later.still && !first.still) {
    throw error_at(trial.where, "lab-controls-vary",
                   how + ", the lab has an animation, but at its defaults it has none",
                   {"make the animation on every run"});
  }
}

void check_pair(const Trial& trial, const LabReport& first, const LabReport& native,
                const LabRun& web_run, const std::string& how) {
  const std::string on_web = how + ", in WebAssembly";
  const LabReport web = report_of(trial, web_run, on_web);
  check_layout(trial, first, web, on_web);
  auto difference = first_difference(native, web);
  for (std::size_t i = 0; i < web.controls.size() && !difference; ++i) {
    if (same_but_for_rounding(native.controls[i].why_idle, web.controls[i].why_idle)) continue;
    difference =
        fmt::format("no_effect says of `{}` \"{}\" natively but \"{}\" in WebAssembly",
                    web.controls[i].name, native.controls[i].why_idle, web.controls[i].why_idle);
  }
  if (!difference) return;
  throw error_at(
      trial.where, "lab-mismatch", fmt::format("{}, {}", how, *difference),
      {"in WebAssembly, long and size_t have 32 bits, sin and exp can differ in the last "
       "bit, <random>'s distributions differ, and there are no files or clocks"});
}

/// Moves a control that is said to have no effect to each of its ends.
void check_idle(const Trial& trial, const LabSettings& settings, const LabReport& report,
                const LabControl& control) {
  for (const std::string& end : other_ends(control)) {
    LabSettings moved = settings;
    moved[control.name] = end;
    const LabReport other =
        report_of(trial, run_native(trial, trace_request(moved)), describe(moved));
    const std::string there = fmt::format("with {}={}", control.name, end);
    auto difference = first_difference(
        report, other, {fmt::format("with {}={}", control.name, control.setting), there});
    if (!difference && (report.values != other.values || report.plots != other.plots ||
                        report.tables != other.tables || report.still != other.still)) {
      difference = "the page shows something else " + there;
    }
    if (!difference) continue;
    throw error_at(
        trial.where, "lab-fault",
        fmt::format("{}, `{}` is said to have no effect, but {}", describe(settings), control.name,
                    *difference),
        {"call no_effect only where the control changes nothing that the lab publishes, draws or prints"});
  }
}

}  // namespace

LabReport run_still(const Trial& trial, const Strings& strings, Cache& cache) {
  const std::string request = still_request(strings);
  const Key key = Key("lab-still").add(trial.programs.identity).add(request);
  if (const auto kept = cache.get(key)) return report_of(trial, {*kept}, describe({}));

  const LabRun run = run_native(trial, request);
  LabReport report = report_of(trial, run, describe({}));
  cache.put(key, run.output);
  return report;
}

TrialResult compare_runs(const Trial& trial, const std::vector<LabSettings>& settings,
                         const fs::path& node, Cache& cache) {
  Key key("lab-trial");
  key.add(trial.programs.identity)
      .add(std::to_string(trial.seconds))
      .add(cache.program_identity(node));
  key.add(read_file(resource("lab/loader.js"))).add(read_file(resource("lab/trial.cjs")));
  for (const LabSettings& each : settings) key.add(trace_request(each));
  if (const auto kept = cache.get(key)) {
    const json both = json::parse(*kept, nullptr, false);
    if (both.is_array()) return {both.at(0).get<std::string>(), both.at(1).get<IdleReasons>()};
  }

  IdleReasons reasons;
  std::vector<LabReport> native;
  for (const LabSettings& each : settings) {
    native.push_back(report_of(trial, run_native(trial, trace_request(each)), describe(each)));
    check_layout(trial, native.front(), native.back(), describe(each));
    for (const LabControl& control : native.back().controls) {
      if (control.why_idle.empty()) continue;
      check_idle(trial, each, native.back(), control);
      reasons[control.name].insert(control.why_idle);
    }
  }
  WebRuns web = run_web(trial, settings, node);
  for (std::size_t i = 0; i < settings.size(); ++i)
    check_pair(trial, native.front(), native[i], web.runs.at(i), describe(settings[i]));
  cache.put(key, json::array({web.packed, reasons}).dump());
  return {std::move(web.packed), std::move(reasons)};
}

}  // namespace galley::lab
