#include "galley/run/recording.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <algorithm>
#include <map>
#include <thread>

#include "galley/base/text.hpp"
#include "galley/run/compile_faults.hpp"

namespace galley {
namespace {

using Status = SnippetResult::Status;

constexpr std::string_view format_name = "galley-recording";
constexpr std::string_view format_version = "1";

/// One case. In the file, a `case` line opens it, and the lines of the runner's report follow ours.
struct Recording {
  std::string code;  ///< A digest.
  std::string machine;
  std::map<std::string, std::string> inputs;  ///< A digest, or "absent", by path.
  std::string printed;
  FileSet outputs;
  std::string report;
};

std::string file_of(const ChapterCode& code) { return "recorded/" + code.chapter().key + ".txt"; }

/// A checkout with other line ends is the same code.
std::string portable_digest(const fs::path& file) {
  const auto content = try_read_file(file);
  return content ? digest(replace_all(*content, "\r\n", "\n")) : "absent";
}

std::string code_digest(const ChapterCode& code, const Section& section,
                        const CppConfig& settings) {
  Key key("recorded");
  for (const std::size_t index : section.definitions) key.add(code.snippet(index).code.text());
  key.add(code.name(section.cases[0].parts.back()));
  for (const std::string& flag : settings.flags) {
    if (flag.starts_with("-D") || flag.starts_with("-U") || flag.starts_with("-O")) key.add(flag);
  }
  for (const Preamble::Line& line : code.shared_code(section).preamble.lines) {
    const bool is_standard =
        line.header.starts_with('<') && line.header.find('.') == line.header.npos;
    if (!is_standard) key.add(line.text);
  }
  for (const std::size_t part : section.cases[0].parts) {
    for (const std::string& glob : code.snippet(part).inputs) {
      for (const fs::path& match : glob_files(code.chapter().folder, glob)) key.add(match.string());
    }
  }
  return key.digest();
}

std::string describe_machine(const Compiler& compiler) {
  const std::string processors = try_read_file("/proc/cpuinfo").value_or("");
  std::string model;
  for (const std::string_view line : split_lines(processors)) {
    if (line.starts_with("model name"))
      model = std::string(trim(line.substr(line.find(':') + 1))) + ", ";
  }
  utsname system{};
  ::uname(&system);
  return fmt::format("{}{}, {} {}, {}", model,
                     count_of(std::thread::hardware_concurrency(), "core"), system.sysname,
                     system.machine, compiler.version);
}

/// The book's own files that the case was made of or read, and those that would shadow one of them.
std::map<std::string, std::string> own_inputs(Builder& builder, const Snapshot& build,
                                              const Snapshot& data) {
  std::map<std::string, std::string> inputs;
  std::set<fs::path> names;
  const Inputs read = builder.input_cache().inputs_of(data);
  Inputs all = builder.input_cache().inputs_of(build);
  all.insert(read.begin(), read.end());
  for (const bool wants_absent : {false, true}) {
    for (const Input& input : all) {
      const fs::path path = fs::path(input.name).lexically_normal();
      const bool is_file = input.kind == Input::Kind::file || input.kind == Input::Kind::path;
      // A library is built anew on each machine.
      const bool is_binary = path.extension() == ".a" || path.extension() == ".o" ||
                             path.filename().string().find(".so") != std::string::npos;
      if (!is_file || path.is_absolute() || is_binary) continue;
      const std::string state = portable_digest(builder.root() / path);
      if (state != "absent") names.insert(path.filename());
      if (state != "absent" ||
          (wants_absent && (names.contains(path.filename()) || read.contains(input)))) {
        inputs[path] = state;
      }
    }
  }
  return inputs;
}

/// One line of the file for each line of `text`, so that a change shows as that line's.
std::string lines_of(std::string_view start, std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    lines += fmt::format("{}\t{}\n", start, escape_field(text.substr(0, size)));
    text.remove_prefix(size);
  }
  return lines;
}

std::string to_text(const Recording& recording) {
  std::string text =
      fmt::format("\ncase\t{}\nmachine\t{}\n", recording.code, escape_field(recording.machine));
  for (const auto& [path, state] : recording.inputs) {
    text += fmt::format("input\t{}\t{}\n", escape_field(path), state);
  }
  text += lines_of("printed", recording.printed);
  for (const auto& [name, content] : recording.outputs) {
    const std::string start = "download\t" + escape_field(name);
    text += content.empty() ? start + "\t\n" : lines_of(start, content);
  }
  for (const std::string_view line : split_lines(recording.report)) {
    const std::string_view tag = line.substr(0, line.find('\t'));
    const bool is_access =
        tag == "read" || tag == "write" || tag == "stat" || tag == "list" || tag == "variable";
    if (!is_access) text.append(line).append("\n");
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
    } else if (fields.size() == 3 && fields[0] == "input") {
      recording.inputs[unescape_field(fields[1])] = fields[2];
    } else if (fields.size() == 2 && fields[0] == "printed") {
      recording.printed += unescape_field(fields[1]);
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

CaseResult fail(const ChapterCode& code, const Section& section, std::string fault,
                std::string message) {
  const std::vector<std::size_t>& parts = section.cases[0].parts;
  const std::size_t marked = *std::find_if(
      parts.begin(), parts.end(), [&](std::size_t part) { return code.snippet(part).recorded; });
  return result_without_run({marked}, Status::failed,
                            {error_at(code.locate({marked}), std::move(fault), std::move(message),
                                      {"run `galley record`, and commit " + file_of(code)})});
}

void mark_recorded(CaseResult& verdict, const std::string& machine) {
  for (SnippetResult& result : verdict.results) {
    result.recorded_on = machine;
    result.is_volatile = false;
  }
}

CaseResult replay(const ChapterCode& code, const Section& section, const Recording& recording,
                  Cache& cache) {
  for (const auto& [path, state] : recording.inputs) {
    cache.file_digest(code.root() / path);  // So that a preview watches it.
    if (portable_digest(code.root() / path) == state) continue;
    return fail(code, section, "recording-stale",
                fmt::format("the recorded results are stale: {} has changed", repair_utf8(path)));
  }
  Execution execution{.process = {Outcome::End::exited, 0, recording.printed},
                      .report = parse_report(recording.report),
                      .outputs = recording.outputs,
                      .cached = true};
  if (execution.report.damaged || !execution.report.closed) {
    return fail(code, section, "recording-damaged", "the recorded results cannot be read");
  }
  const Case& subject = section.cases[0];
  const bool is_program = subject.shape == Case::Shape::program;
  CaseResult verdict = judge(
      code, {subject.parts, is_program ? Expectation::End::exit : Expectation::End::last_line},
      std::move(execution));
  mark_recorded(verdict, recording.machine);
  return verdict;
}

/// Appends to `text` what the file is to hold of the case.
CaseResult record(const ChapterContext& bench, const Section& section, std::string& text) {
  const ChapterCode& code = bench.code;
  const Case& subject = section.cases[0];
  const SharedCode shared_code = code.shared_code(section);
  CompileUnit unit = unit_for(code, shared_code, {&subject});
  unit.optimised = true;
  const Built built = bench.toolchain.build(unit);
  if (built.is_refused())
    return refusal(subject.parts, build_faults(code, shared_code.preamble, subject.parts, built));
  if (!built.ok()) return result_without_run(subject.parts, Status::not_run);

  bench.toolchain.wait_for_shared_work();
  bench.context.progress("recording " + code.describe({subject.parts.front()}));
  Builder& builder = bench.toolchain.builder();
  const Expectation expectation = expectation_for(bench, section, subject);
  const Execution execution = execute(*built.product.file, expectation.settings, builder);
  if (!built.product.snapshot.reliable) {
    return fail(code, section, "recording-stale",
                "a file changed while the snippet was being compiled");
  }
  const Recording recording{code_digest(code, section, bench.settings),
                            describe_machine(bench.toolchain.compiler()),
                            own_inputs(builder, built.product.snapshot, execution.data),
                            execution.process.out,
                            execution.outputs,
                            execution.report_text};
  text += to_text(recording);
  CaseResult verdict = judge(code, expectation, execution);
  mark_recorded(verdict, recording.machine);
  return verdict;
}

}  // namespace

std::vector<CaseResult> replay_recorded(const ChapterCode& code,
                                        const std::vector<Section>& sections,
                                        const CppConfig& settings, Cache& cache) {
  const fs::path file = code.root() / file_of(code);
  cache.file_digest(file);  // So that a preview watches it.
  std::string text = replace_all(try_read_file(file).value_or(""), "\r\n", "\n");
  if (text.starts_with("\ufeff")) text.erase(0, 3);
  const bool is_readable = text.starts_with(fmt::format("{}\t{}\n", format_name, format_version));
  const std::vector<Recording> recordings = parse_recordings(text);

  std::vector<CaseResult> verdicts;
  for (const Section& section : sections) {
    const std::string wanted = code_digest(code, section, settings);
    const auto found = std::find_if(recordings.begin(), recordings.end(),
                                    [&](const Recording& each) { return each.code == wanted; });
    if (!text.empty() && !is_readable) {
      verdicts.push_back(
          fail(code, section, "recording-damaged",
               fmt::format("{} is not in version {} of the format, which this Galley reads",
                           file_of(code), format_version)));
    } else if (found != recordings.end()) {
      verdicts.push_back(replay(code, section, *found, cache));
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

std::vector<CaseResult> record_sections(const ChapterContext& bench,
                                        const std::vector<Section>& sections) {
  const fs::path file = bench.code.root() / file_of(bench.code);
  const std::string old_text = try_read_file(file).value_or("");
  if (!old_text.empty() && old_text.find(format_name) == std::string::npos) {
    throw Fatal("file-error",
                file_of(bench.code) + " was not written by Galley, and is in the way");
  }
  std::string text = fmt::format("{}\t{}\n", format_name, format_version);
  std::vector<CaseResult> verdicts;
  for (const Section& section : sections) verdicts.push_back(record(bench, section, text));
  const bool all_passed =
      std::all_of(verdicts.begin(), verdicts.end(), [](const CaseResult& verdict) {
        return verdict.results.back().status == Status::passed && verdict.diagnostics.empty();
      });
  if (all_passed) replace_file(file, text);
  return verdicts;
}

}  // namespace galley
