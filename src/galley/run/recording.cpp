#include "galley/run/recording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/cpp/lexer.hpp"
#include "galley/run/hints.hpp"
#include "galley/run/machine.hpp"
#include "galley/run/recorded_inputs.hpp"

namespace galley {
namespace {

using Status = SnippetResult::Status;

constexpr std::string_view format_name = "galley-recording";
constexpr int format_version = 2;

/// One case. In the file, a `case` line opens it, and the lines of the runner's report follow ours.
struct Recording {
  std::string code;  ///< A digest.
  std::string machine;
  RecordedInputs inputs;
  std::set<std::string> untracked;  ///< What it also depends on, in a way that cannot be compared.
  std::string printed;
  std::string errors;  ///< Standard error.
  FileSet outputs;
  std::string report;
};

std::string file_of(const ChapterCode& code) { return "recorded/" + code.chapter().key + ".txt"; }

/// The format that a recording's first line names; 0 if it names none.
int version_of(std::string_view text) {
  take_prefix(text, "\ufeff");
  return take_prefix(text, fmt::format("{}\t", format_name)) ? take_number<int>(text).value_or(0)
                                                             : 0;
}

std::string newer_format_message(const ChapterCode& code, int version) {
  return fmt::format("{} is in format {}, from a newer Galley; this one reads up to format {}",
                     file_of(code), version, format_version);
}

/// Adds the code without its comments and layout. A space counts only where it parts two operators.
void add_tokens(Key& key, std::string_view code, const Outline& outline) {
  auto directive = outline.directives.begin();
  std::optional<std::size_t> operator_end;
  for (const CppToken& token : tokenize(code)) {
    if (token.kind == CppToken::Kind::comment) continue;
    const bool is_operator =
        token.kind == CppToken::Kind::mark && token.text.find_first_of("()[]{},;") != 0;
    if (is_operator && operator_end == token.span.begin) key.add("");
    operator_end = is_operator ? std::optional(token.span.end) : std::nullopt;
    if (token.kind == CppToken::Kind::directive && directive != outline.directives.end()) {
      key.add(directive->name).add(directive->operand);
      ++directive;
    } else {
      key.add(token.text);
    }
  }
}

/// The `defs` and the chain of a recorded section.
Indices snippets_of(const Section& section) {
  Indices all = section.definitions;
  append(all, section.cases[0].parts);
  return all;
}

/// Tells which recording is a section's. Stored recordings hold it, so it must never change for a
/// format that has been released.
std::string code_digest(const ChapterCode& code, const Section& section, int version) {
  Key key("recorded");
  for (const std::size_t index : section.definitions) {
    const std::string& text = code.snippet(index).code.text();
    if (version == 1) {
      key.add(text);
    } else {
      add_tokens(key, text, code.outline(index));
    }
  }
  key.add(code.name(section.cases[0].parts.back()));
  for (const auto& file : section.written.files()) key.add(file->path).add(file->text);
  for (const std::string& flag :
       version == 1 ? code.config().cpp.flags : std::vector<std::string>{}) {
    if (starts_with_any(flag, {"-D", "-U", "-O"})) key.add(flag);
  }
  for (const Preamble::Line& line : code.shared_code(section).preamble.lines) {
    const bool is_standard = version == 1
                                 ? line.header.starts_with('<') && !contains(line.header, '.')
                                 : !line.header.empty() && !line.includes_other_than_standard();
    if (!is_standard) key.add(line.text);
  }
  for (const std::size_t part : version == 1 ? section.cases[0].parts : snippets_of(section)) {
    for (const std::string& glob : code.snippet(part).inputs) {
      for (const fs::path& match : glob_files(code.chapter().folder, glob)) key.add(match.string());
    }
  }
  return key.digest();
}

/// One line of the file for each line of `text`, so that a change shows as that line's.
std::string lines_of(std::string_view start, std::string_view text) {
  std::string lines;
  for (const auto line : lines_with_ends(text))
    lines += fmt::format("{}\t{}\n", start, escape_field(line));
  return lines;
}

std::string to_text(const Recording& recording) {
  std::string text =
      fmt::format("\ncase\t{}\nmachine\t{}\n", recording.code, escape_field(recording.machine));
  for (const auto& [input, state] : recording.inputs) {
    text += fmt::format("{}\t{}\t{}\n", input.first, escape_field(input.second), state);
  }
  for (const std::string& name : recording.untracked)
    text += "untracked\t" + escape_field(name) + "\n";
  text += lines_of("printed", recording.printed) + lines_of("errors", recording.errors);
  for (const auto& [name, content] : recording.outputs) {
    const std::string start = "download\t" + escape_field(name);
    text += content.empty() ? start + "\t\n" : lines_of(start, content);
  }
  for (const std::string_view line : split_lines(recording.report)) {
    if (!line.starts_with("variable\t")) text.append(line).append("\n");
  }
  return text;
}

std::vector<Recording> parse_recordings(std::string_view text) {
  std::vector<Recording> recordings;
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() == 2 && fields[0] == "case") recordings.push_back({std::string(fields[1])});
    if (line.empty() || recordings.empty() || fields[0] == "case") continue;
    Recording& recording = recordings.back();
    if (fields.size() == 2 && fields[0] == "machine") {
      recording.machine = repair_utf8(unescape_field(fields[1]));
    } else if (fields.size() == 3 &&
               is_among(fields[0], {"input", "header", "path", "listing", "written", "setting"})) {
      recording.inputs[{std::string(fields[0]), unescape_field(fields[1])}] = fields[2];
    } else if (fields.size() == 2 && fields[0] == "untracked") {
      recording.untracked.insert(repair_utf8(unescape_field(fields[1])));
    } else if (fields.size() == 2 && fields[0] == "printed") {
      recording.printed += unescape_field(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "errors") {
      recording.errors += unescape_field(fields[1]);
    } else if (fields.size() >= 2 && fields[0] == "download") {
      recording.outputs[unescape_field(fields[1])] +=
          fields.size() > 2 ? unescape_field(fields[2]) : "";
    } else {
      // An editor may have trimmed the tab before an empty unit.
      const bool lacks_unit = fields[0] == "value" && fields.size() == 5;
      recording.report.append(line).append(lacks_unit ? "\t\n" : "\n");
    }
  }
  return recordings;
}

/// The snippet of the chain that says `recorded`.
std::size_t marked_snippet(const ChapterCode& code, const Section& section) {
  return *std::ranges::find_if(section.cases[0].parts,
                               [&](std::size_t part) { return code.snippet(part).recorded; });
}

CaseResult fail(const ChapterCode& code, const Section& section, std::string fault,
                std::string message) {
  const std::size_t marked = marked_snippet(code, section);
  return result_without_run({marked}, Status::failed,
                            {error_at(code.locate({marked}), std::move(fault), std::move(message),
                                      {"run `galley record`, and commit " + file_of(code)})});
}

void mark_recorded(CaseResult& verdict, const ChapterCode& code, const Section& section,
                   const Recording& recording) {
  for (SnippetResult& result : verdict.results) {
    result.recorded_on = recording.machine;
    result.is_volatile = false;
  }
  const std::size_t marked = marked_snippet(code, section);
  if (recording.untracked.empty() || !code.snippet(marked).inputs.empty()) return;
  verdict.diagnostics.push_back(warning_at(
      code.locate({marked}), "recording-untracked",
      fmt::format("untracked by this recording: {}", fmt::join(recording.untracked, ", ")),
      {"a change there will not make it stale; name the source or data files with `inputs=GLOB`, and record again"}));
}

CaseResult replay(const ChapterCode& code, const Section& section, const Recording& recording,
                  const std::vector<Recording>& all, RecordedInputFinder& finder) {
  for (const auto& input : recording.inputs) {
    const auto& [kind, name] = input.first;
    const std::string state = finder.state_of(kind, name);
    // A scratch file may not be committed, and several cases may write it.
    const auto left_it = [&](const Recording& each) {
      return value_in(each.inputs, input.first) == state;
    };
    if (state == input.second ||
        (kind == "written" && (state == "absent" || std::ranges::any_of(all, left_it))))
      continue;
    return fail(code, section, "recording-stale",
                fmt::format("the recorded results are stale: {} has changed",
                            kind == "setting" ? "`" + repair_utf8(name) + "` under [cpp]"
                                              : repair_utf8(name)));
  }
  Execution execution{.process = {Outcome::End::exited, 0, recording.printed, recording.errors},
                      .report = parse_report(recording.report),
                      .outputs = recording.outputs,
                      .cached = true};
  if (execution.report.damaged || !execution.report.closed) {
    return fail(code, section, "recording-damaged", "the recorded results cannot be read");
  }
  const Case& subject = section.cases[0];
  CaseResult verdict = judge(code, {subject.parts, end_of(subject)}, std::move(execution));
  mark_recorded(verdict, code, section, recording);
  return verdict;
}

/// Appends to `text` what the file is to hold of the case.
CaseResult record(const ChapterContext& chapter, const Section& section,
                  RecordedInputFinder& finder, std::string& text) {
  const ChapterCode& code = chapter.code;
  const Case& subject = section.cases[0];
  const SharedCode shared_code = code.shared_code(section);
  const Built built = chapter.toolchain.build(code.unit(shared_code, {&subject}));
  if (built.is_refused()) {
    std::vector<BuildFault> faults = build_faults(code, shared_code.preamble, subject.parts, built);
    add_hints(code, chapter.toolchain.compiler(), {}, faults);
    return refusal(subject.parts, faults);
  }
  if (!built.ok()) return result_without_run(subject.parts, Status::not_run);

  chapter.toolchain.wait_for_shared_work();
  chapter.context.progress("recording " + code.describe({subject.parts.front()}));
  Builder& builder = chapter.toolchain.builder();
  const Expectation expectation = expectation_for(chapter, section, subject);
  const std::optional<std::string> other_work = measure_other_work();
  const Execution execution = execute(*built.product.file, expectation.settings, builder);
  if (!built.product.snapshot.reliable) {
    return fail(code, section, "recording-stale",
                "a file changed while the snippet was being compiled");
  }
  Recording recording{.code = code_digest(code, section, format_version),
                      .machine = describe_machine() + ", " + chapter.toolchain.compiler().version,
                      .printed = execution.process.out,
                      .errors = execution.process.err,
                      .outputs = execution.outputs,
                      .report = execution.report_text};
  recording.inputs =
      finder.find(chapter.toolchain, built.product.snapshot, execution, recording.untracked);
  text += to_text(recording);
  CaseResult verdict = judge(code, expectation, execution);
  append(verdict.diagnostics, build_warnings(code, subject.parts, built));
  if (other_work) {
    verdict.notes.push_back(fmt::format("note: the machine was busy when {} was recorded: {}",
                                        code.describe({subject.parts.front()}), *other_work));
  }
  mark_recorded(verdict, code, section, recording);
  return verdict;
}

}  // namespace

std::vector<CaseResult> replay_recorded(const ChapterCode& code,
                                        const std::vector<Section>& sections, Cache& cache) {
  const fs::path file = code.root() / file_of(code);
  cache.file_digest(file);  // So that a preview watches it.
  const std::string text = replace_all(try_read_file(file).value_or(""), "\r\n", "\n");
  const int version = version_of(text);
  RecordedInputFinder finder(code.config(), cache);
  const std::vector<Recording> recordings = parse_recordings(text);

  std::vector<CaseResult> verdicts;
  for (const Section& section : sections) {
    const Recording* found =
        find_by(recordings, code_digest(code, section, version), &Recording::code);
    if (version > format_version) {
      verdicts.push_back(
          fail(code, section, "recording-damaged", newer_format_message(code, version)));
      verdicts.back().diagnostics.front().notes = {"use a newer Galley"};
    } else if (!text.empty() && version < 1) {
      verdicts.push_back(
          fail(code, section, "recording-damaged",
               fmt::format("{} is in no format that this Galley reads", file_of(code))));
    } else if (found != nullptr) {
      verdicts.push_back(replay(code, section, *found, recordings, finder));
    } else if (recordings.size() >= sections.size()) {
      verdicts.push_back(fail(code, section, "recording-stale",
                              "the recorded results are stale: the code has changed"));
    } else {
      verdicts.push_back(
          fail(code, section, "recording-missing", "this snippet has not been recorded"));
    }
  }
  return verdicts;
}

std::vector<CaseResult> record_sections(const ChapterContext& chapter,
                                        const std::vector<Section>& sections) {
  const fs::path file = chapter.code.root() / file_of(chapter.code);
  const std::string old_text = try_read_file(file).value_or("");
  if (!old_text.empty() && !contains(old_text, format_name)) {
    throw Fatal("file-error",
                file_of(chapter.code) + " was not written by Galley, and is in the way");
  }
  if (const int version = version_of(old_text); version > format_version) {
    throw Fatal("newer-format", newer_format_message(chapter.code, version),
                {"use a newer Galley, or remove the file to record anew"});
  }
  std::string text = fmt::format("{}\t{}\n", format_name, format_version);
  std::vector<CaseResult> verdicts;
  RecordedInputFinder finder(chapter.code.config(), chapter.context.cache);
  for (const Section& section : sections)
    verdicts.push_back(record(chapter, section, finder, text));
  const bool all_passed = std::ranges::all_of(verdicts, [](const CaseResult& verdict) {
    return verdict.results.back().status == Status::passed && !has_errors(verdict.diagnostics);
  });
  if (all_passed) replace_file(file, text);
  return verdicts;
}

}  // namespace galley
