#include "galley/run/case_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include <utility>
#include "galley/base/text.hpp"
#include "galley/run/observations.hpp"
#include "galley/run/publications.hpp"

namespace galley {
namespace {

using Status = SnippetResult::Status;

constexpr std::size_t max_quoted_lines = 6;
constexpr std::size_t max_quoted_bytes = 400;
/// Under the sanitizers, the runner writes this and the stack when the process aborts.
constexpr std::string_view stack_mark = "\036galley-stack\n";

std::string one_line(std::string_view text) {
  const std::string line = replace_all(trim(text.substr(0, max_quoted_bytes)), "\n", "\\n");
  return repair_utf8(line) + (text.size() > max_quoted_bytes ? "…" : "");
}

/// The output of each snippet of a chain, parted at the marks that the runner wrote.
Texts split_output(std::string_view output, std::size_t count) {
  constexpr std::string_view mark = "\036galley-part-";
  Texts parts(count);
  std::size_t part = 0;
  for (std::size_t at = 0; count > 1 && (at = output.find(mark)) != output.npos;) {
    parts[part] += output.substr(0, at);
    output.remove_prefix(at + mark.size());
    part = std::min(take_number<std::size_t>(output).value_or(part), count - 1);
    output.remove_prefix(std::min(output.size(), output.find('\036') + 1));
  }
  parts[part] += output;
  return parts;
}

/// What a sanitizer found, without the addresses that differ from run to run.
std::optional<std::string> sanitizer_finding(std::string_view errors) {
  for (const std::string_view line : split_lines(errors)) {
    std::string_view finding;
    const std::size_t summary = line.find("SUMMARY: ");
    if (const std::size_t at = line.find(": runtime error: ");
        at != line.npos && at > 0 && is_digit(line[at - 1])) {
      finding = line.substr(at + 17);
    } else if (summary != line.npos && contains(line, "Sanitizer: ")) {
      finding = line.substr(summary + 9);
      const bool is_leak = contains(finding, "leaked");
      if (!is_leak) finding = finding.substr(0, finding.find(' ', finding.find(": ") + 2));
    } else if (const std::size_t check = line.find(": Assertion '");
               check != line.npos && contains(errors, stack_mark)) {
      return "a check of the standard library failed: " + one_line(line.substr(check + 2));
    } else if (contains(line, "Sanitizer has encountered a fatal error")) {
      finding = line.substr(line.rfind('=') + 1);
    } else {
      continue;
    }
    const auto masked = [](auto word) {
      return std::string(word.starts_with("0x") ? "0x…" : word);
    };
    return one_line(join(map_each(split(finding, ' '), masked), " "));
  }
  return std::nullopt;
}

/// Looks first at the checks that failed, then at how the process ended, then at whether each pass
/// through the body reached its end.
class Judge {
 public:
  Judge(const ChapterCode& code, const Expectation& expectation, Execution& execution)
      : code_(code),
        expected_(expectation),
        execution_(execution),
        report_(execution.report),
        process_(execution.process),
        first_failed_(expectation.parts.size()) {
    result_.parts = expectation.parts;
    result_.results.resize(expectation.parts.size());
  }

  CaseResult run() {
    for (const RunnerReport::Fault& fault : report_.faults) {
      fail(fault.moment.part, place_of(fault), fault.code, one_line(fault.message),
           notes_of(fault));
    }
    if (!report_.gave_up && !ended_abnormally()) check_passes();
    if (result_.diagnostics.empty() && is_snippets_own()) {
      read_publications(code_, execution_, result_);
      if (!result_.diagnostics.empty()) first_failed_ = expected_.parts.size() - 1;
    }
    if (!result_.diagnostics.empty()) {
      result_.published = {};
      result_.downloads.clear();
    }
    fill_results();
    add_warnings();
    if (expected_.end != Expectation::End::header_tests) return std::move(result_);
    for (Diagnostic& fault : result_.diagnostics)
      fault.notes.emplace_back("this is in a TEST_CASE that the chapter includes");
    const Status status = has_errors(result_.diagnostics) ? Status::failed : Status::not_run;
    return result_without_run(result_.parts, status, std::move(result_.diagnostics));
  }

 private:
  /// False where the snippet only stands in as a place to report at.
  [[nodiscard]] bool is_snippets_own() const {
    return expected_.end != Expectation::End::listing &&
           expected_.end != Expectation::End::header_tests;
  }
  [[nodiscard]] std::size_t clamp(std::size_t part) const {
    return std::min(part, expected_.parts.size() - 1);
  }
  [[nodiscard]] std::size_t last_part() const {
    return clamp(report_.passes.empty() ? 0 : report_.passes.back().last_part);
  }
  [[nodiscard]] SnippetPlace start_of(std::size_t part) const {
    return {expected_.parts[clamp(part)], expected_.line};
  }

  void fail(std::size_t part, const SnippetPlace& place, std::string code, std::string message,
            Texts notes = {}) {
    fail(part, PlaceInText{{}, code_.locate(place), place.snippet}, std::move(code),
         std::move(message), std::move(notes));
  }

  void fail(std::size_t part, const PlaceInText& place, std::string code, std::string message,
            Texts notes = {}) {
    result_.results[clamp(part)].status = Status::failed;
    first_failed_ = std::min(first_failed_, clamp(part));
    if (place.snippet != expected_.parts[clamp(part)]) {
      notes.push_back("while running the snippet at " + code_.describe(start_of(part)));
    }
    if (expected_.sample)
      notes.push_back("with the input at " + code_.describe({*expected_.sample}));
    add_once(result_.diagnostics,
             error_at(place.location, std::move(code), std::move(message), std::move(notes)));
  }

  [[nodiscard]] PlaceInText place_of(const RunnerReport::Fault& fault) const {
    if (auto listing = code_.find_written(fault.moment.place)) return {{}, std::move(*listing)};
    const SnippetPlace place = code_.find(fault.moment.place).value_or(start_of(fault.moment.part));
    return {{}, code_.locate(place), place.snippet};
  }

  [[nodiscard]] Texts notes_of(const RunnerReport::Fault& fault) const {
    const CodePlace& where = fault.moment.place;
    Texts notes = map_each(fault.notes, one_line);
    if (!code_.find(where) && !code_.find_written(where))
      notes.push_back(
          fmt::format("at {}:{}", path_from_root(code_.root(), where.file), where.line));
    return notes;
  }

  /// What a case may pass with, although it was not checked or did not hold.
  void add_warnings() {
    const auto warn = [&](const Location& place, std::string code, std::string message,
                          Texts notes) {
      result_.diagnostics.push_back(
          warning_at(place, std::move(code), std::move(message), std::move(notes)));
    };
    const bool finished =
        result_.diagnostics.empty() && !report_.passes.empty() && report_.passes.back().finished;
    for (const RunnerReport::Fault& fault : report_.tolerated)
      warn(place_of(fault).location, fault.code, one_line(fault.message), notes_of(fault));
    if (!finished || code_.snippet(expected_.parts[0]).kind == Snippet::Kind::definitions ||
        expected_.end != Expectation::End::last_line)
      return;
    bool is_inside_braces = false;
    for (std::size_t part = 0; part < expected_.parts.size(); ++part) {
      const Outline& outline = code_.outline(expected_.parts[part]);
      if (!report_.entered.contains(part)) {
        warn(code_.locate(start_of(part)), "snippet-skipped",
             "the chain passed over the start of this snippet",
             {"an earlier snippet leaves a branch or an `#if` open, or jumps past it"});
      } else if (report_.counted_no_checks && outline.certain_check > 0 && !is_inside_braces) {
        warn(code_.locate({expected_.parts[part], outline.certain_check}), "check-redefined",
             "this macro has been redefined, so doctest did not see the check",
             {"for doctest's own, put `DOCTEST_` before its name"});
      }
      is_inside_braces = is_inside_braces || !outline.balanced;
    }
  }

  [[nodiscard]] Texts error_output() const {
    std::string errors = join(split_output(process_.err, expected_.parts.size()), "");
    take_marks(errors);
    const std::string text =
        code_.with_real_places(trim_right(errors.substr(0, errors.find(stack_mark))));
    const std::vector<std::string_view> lines = split_lines(text);
    Texts notes;
    for (std::size_t i = lines.size() - std::min(lines.size(), max_quoted_lines); i < lines.size();
         ++i) {
      notes.push_back("standard error: " + one_line(lines[i]));
    }
    return notes;
  }

  /// The first line that one of the texts names, else the fence of this part.
  [[nodiscard]] PlaceInText place_named_in(std::initializer_list<std::string_view> texts,
                                           std::size_t part) const {
    for (const std::string_view text : texts) {
      for (const PlaceInText& found : code_.places_in(text)) {
        if (found.location.line > 0) return found;
      }
    }
    return {{}, code_.locate(start_of(part)), start_of(part).snippet};
  }

  /// `assert` and the sanitizers name a line on standard error.
  [[nodiscard]] PlaceInText place_of_crash() const {
    return place_named_in({process_.err, execution_.stack}, last_part());
  }

  void fail_here(std::string code, std::string message, Texts notes = {}) {
    fail(last_part(), start_of(last_part()), std::move(code), std::move(message), std::move(notes));
  }

  bool ended_abnormally() {
    using End = Outcome::End;
    const std::vector<double>& limits = expected_.settings.limits;
    const bool signalled = process_.end == End::signalled;
    if (process_.end == End::timed_out ||
        (signalled && process_.status == SIGALRM && limits.size() > 1)) {
      fail_here("timeout",
                fmt::format("the snippet ran past its time limit of {} s",
                            limits[std::min(last_part(), limits.size() - 1)]),
                {"if it needs longer, add `timeout=SECONDS` to its fence"});
    } else if (process_.end == End::too_much_output) {
      fail_here("too-much-output",
                fmt::format("the snippet printed more than {} MiB", max_output_mebibytes));
    } else if (process_.end == End::too_much_memory) {
      fail_here("too-much-memory",
                fmt::format("the snippet used more than {} MiB of memory",
                            expected_.settings.memory_mebibytes),
                {"if it needs more, raise `memory` under [cpp] in book.toml"});
    } else if (signalled && process_.status == SIGXFSZ) {
      fail_here("too-much-output", "the snippet wrote a file of more than 1 GiB");
    } else if (const auto finding = sanitizer_finding(process_.err);
               finding && (expected_.settings.is_sanitized || process_.end != End::exited)) {
      fail(last_part(), place_of_crash(), "sanitizer", *finding);
    } else if (process_.end != End::exited) {
      Texts notes = error_output();
      if (report_.passes.empty() && !code_.config().cpp.prelude.empty())
        notes.emplace_back(
            "this was before the snippet began, perhaps in a variable of the prelude");
      fail(last_part(), place_of_crash(), "crash", "the snippet " + process_.describe(), notes);
    } else {
      return false;
    }
    return true;
  }

  void check_exception(const RunnerReport::Pass& pass) {
    const std::size_t part = clamp(pass.last_part);
    const Snippet& snippet = code_.snippet(expected_.parts[part]);
    const auto wanted = is_snippets_own() ? snippet.throws : std::nullopt;
    if (wanted && pass.threw->find(*wanted) != std::string::npos) {
      result_.results[part].expected_failure = *pass.threw;
    } else if (wanted) {
      fail(part, start_of(part), "throws-mismatch",
           fmt::format("the snippet threw \"{}\", which does not hold \"{}\"",
                       one_line(*pass.threw), *wanted));
    } else {
      const bool can_be_marked =
          is_snippets_own() && part + 1 == expected_.parts.size() && !snippet.recorded &&
          (snippet.kind == Snippet::Kind::statements || snippet.kind == Snippet::Kind::program);
      fail(
          part, place_named_in({execution_.stack}, part), "exception",
          "the snippet threw an exception: " + one_line(*pass.threw),
          can_be_marked ? Texts{"if it is meant to, add `throws=\"TEXT\"` to its fence"} : Texts{});
    }
  }

  void check_passes() {
    using End = Expectation::End;
    const bool is_program = expected_.end == End::exit || expected_.end == End::late_exit;
    const bool has_mark = expected_.end == End::last_line || expected_.end == End::late_exit;
    if (report_.passes.empty() && (expected_.end != End::listing || !process_.ok())) {
      return fail_here("not-started",
                       process_.ok()
                           ? "the case never started"
                           : "the program " + process_.describe() + " before the case started",
                       error_output());
    }
    const bool exited_early = !report_.verdict && !is_program && expected_.end != End::listing;
    if (exited_early) {
      return fail_here("not-finished",
                       fmt::format("the snippet exited with status {} before it reached its end",
                                   process_.status),
                       error_output());
    }
    bool threw = false;
    for (const RunnerReport::Pass& pass : report_.passes) {
      threw = threw || pass.threw;
      if (pass.threw) {
        check_exception(pass);
      } else if (!pass.finished && has_mark && report_.faults.empty()) {
        fail(pass.last_part, start_of(pass.last_part), "not-finished",
             "the snippet returned before it reached its end");
      }
    }
    if (process_.status != expected_.exit_status) {
      const std::string wanted =
          expected_.exit_status == 0 ? "" : fmt::format(", not {}", expected_.exit_status);
      return fail_here("exit-status", "the program " + process_.describe() + wanted,
                       error_output());
    }
    if (!result_.diagnostics.empty()) return;
    const auto& wanted = code_.snippet(expected_.parts.back()).throws;
    if (!report_.closed || report_.damaged) {
      fail_here("not-finished", "the program ended without handing over its results",
                {"end it with `return` or `exit`, not `_exit` or `quick_exit`"});
    } else if (wanted && !threw && is_snippets_own()) {
      fail_here("throws-missing",
                fmt::format("the snippet should throw \"{}\", but threw nothing", *wanted));
    } else if (!threw && !report_.verdict.value_or(true)) {
      fail_here("check-failed", "doctest counts this case as failed");
    }
  }

  void offer_output(std::size_t part, std::string output) {
    std::size_t owner = expected_.parts[part];
    if (expected_.sample && code_.snippet(*expected_.sample).subject == owner)
      owner = *expected_.sample;
    const Snippet& snippet = code_.snippet(owner);
    if (snippet.invocation.download.empty()) return;
    take_marks(output);
    const Location fence = snippet.location();
    result_.downloads.push_back(
        {snippet.invocation.download, std::move(output), {owner, fence.line, fence.file}, true});
  }

  void fill_results() {
    const bool flooded = process_.end == Outcome::End::too_much_output;
    const Texts outputs =
        split_output(flooded ? "" : std::string_view(process_.out), expected_.parts.size());
    const Texts errors =
        split_output(flooded ? "" : std::string_view(process_.err), expected_.parts.size());
    for (std::size_t part = 0; part < outputs.size(); ++part) {
      SnippetResult& result = result_.results[part];
      if (part < first_failed_) result.status = Status::passed;
      if (part == first_failed_) result.status = Status::failed;
      result.output = repair_utf8(code_.with_written_paths(outputs[part]));
      if (is_snippets_own() && result_.diagnostics.empty()) offer_output(part, outputs[part]);
      result.error_output = repair_utf8(code_.with_real_places(errors[part]));
      result.cached = execution_.cached;
      result.is_volatile = execution_.is_volatile;
    }
    result_.results.front().seconds = process_.seconds;
    result_.run = execution_.cached ? CaseResult::Run::cached : CaseResult::Run::executed;
    result_.files = std::move(execution_.files);
  }

  const ChapterCode& code_;
  const Expectation& expected_;
  Execution& execution_;
  const RunnerReport& report_;
  const Outcome& process_;
  std::size_t first_failed_;
  CaseResult result_;
};

}  // namespace

CaseResult judge(const ChapterCode& code, const Expectation& expectation, Execution execution) {
  execution.process.status = execution.report.hidden_status.value_or(execution.process.status);
  return Judge(code, expectation, execution).run();
}

CaseResult result_without_run(std::vector<std::size_t> parts, Status status,
                              Diagnostics diagnostics) {
  const std::size_t count = parts.size();
  return {.parts = std::move(parts),
          .results = std::vector(count, SnippetResult{.status = status}),
          .diagnostics = std::move(diagnostics)};
}

}  // namespace galley
