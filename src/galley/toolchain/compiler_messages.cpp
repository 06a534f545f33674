#include "galley/toolchain/compiler_messages.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr std::size_t max_notes = 2;
constexpr std::size_t max_errors_in_source = 5;
constexpr std::size_t max_message_bytes = 2000;

/// Takes ":NUMBER" off the front of `text`.
std::optional<int> take_position(std::string_view& text) {
  if (text.size() < 2 || text[0] != ':' || !is_digit(text[1])) return std::nullopt;
  text.remove_prefix(1);
  return take_number<int>(text).value_or(0);
}

/// Takes "FILE:LINE:COLUMN:" off the front of `line`. The column is optional.
std::optional<CodePlace> take_place(std::string_view& line) {
  for (std::size_t colon = line.find(':'); colon != line.npos; colon = line.find(':', colon + 1)) {
    std::string_view rest = line.substr(colon);
    if (rest.starts_with(": ")) break;
    const auto number = take_position(rest);
    if (!number) continue;
    CodePlace place{std::string(line.substr(0, colon)), *number, take_position(rest).value_or(0)};
    if (!rest.starts_with(':') && !rest.starts_with(',')) continue;
    line = trim(rest.substr(1));
    return place;
  }
  return std::nullopt;
}

bool names_a_cause(std::string_view note) {
  return starts_with_any(note, {"in expansion of macro", "in instantiation of", "in call to"}) ||
         note.ends_with("requested here") || note.ends_with("required here");
}

/// GCC gives the way to a message before it, and only when the way has changed. Clang gives it in
/// notes afterwards.
class ErrorParser {
 public:
  explicit ErrorParser(Severity wanted) : wanted_(wanted) {}

  void read(std::string_view line) {
    const bool opens_chain = take_prefix(line, "In file included from ");
    if (opens_chain ||
        (std::exchange(in_chain_, false) && take_prefix(line = trim(line), "from "))) {
      if (opens_chain && !std::exchange(in_chain_, true)) included_from_.clear();
      in_chain_ = true;
      if (const auto place = take_place(line)) included_from_.push_back(*place);
      return;
    }
    const auto place = take_place(line);
    if (!place) return read_unplaced(line);
    if (take_prefix(line, "error: ") || take_prefix(line, "fatal error: ") ||
        line.starts_with("sorry, unimplemented")) {
      add(Severity::error, {shorten(line), *place, causes_, included_from_, {}});
    } else if (take_prefix(line, "note: ")) {
      if (in_error_) read_note(*place, line);
    } else if (take_prefix(line, "warning: ")) {
      add(Severity::warning, {shorten(line), *place, causes_, included_from_, {}});
    } else {
      causes_.push_back(*place);
    }
  }

  std::vector<CompilerError> take() { return std::move(errors_); }

 private:
  static std::string shorten(std::string_view text) {
    if (text.size() <= max_message_bytes) return std::string(text);
    return repair_utf8(text.substr(0, max_message_bytes)) + "…";
  }

  void add(Severity severity, CompilerError message) {
    in_error_ = severity == wanted_;
    if (in_error_) errors_.push_back(std::move(message));
  }

  void read_unplaced(std::string_view line) {
    if (contains(line, ": In ") || contains(line, ": At global scope")) causes_.clear();
    const std::size_t error = std::min(line.find("error: "), line.find("Error: "));
    if (error == line.npos || contains(line, "too many errors emitted")) return;
    add(Severity::error, {shorten(line.substr(error + 7))});
  }

  void read_note(const CodePlace& place, std::string_view note) {
    CompilerError& error = errors_.back();
    if (contains_any(note, {"previous", "old declaration"}))
      error.earlier_declarations.push_back(place);
    if (names_a_cause(note)) {
      error.causes.push_back(place);
    } else if (error.notes.size() < max_notes && !contains(note, " macro '")) {
      error.notes.push_back(shorten(note));
    }
  }

  Severity wanted_;
  std::vector<CompilerError> errors_;
  std::vector<CodePlace> causes_;
  std::vector<CodePlace> included_from_;
  bool in_chain_ = false;
  bool in_error_ = false;
};

std::string first_line(std::string_view messages) {
  const std::string_view text = trim(messages);
  return text.empty() ? "the compiler failed" : std::string(text.substr(0, text.find('\n')));
}

}  // namespace

std::string with_plain_quotes(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "‘", "'"), "’", "'"), "`", "'");
}

std::vector<CodePlace> CompilerError::trail() const {
  std::vector<CodePlace> steps = causes;
  steps.insert(steps.begin(), place);
  return steps;
}

std::vector<CompilerError> parse_compiler_errors(std::string_view messages) {
  const std::string text = with_plain_quotes(repair_utf8(messages));
  ErrorParser parser(Severity::error);
  for (const std::string_view line : split_lines(text)) parser.read(line);
  std::vector<CompilerError> errors = parser.take();
  if (errors.empty()) errors.push_back({first_line(text)});
  return errors;
}

std::string format_compiler_errors(const std::vector<CompilerError>& errors) {
  std::string text;
  const auto add_line = [&](const CodePlace& place, std::string_view words) {
    text += fmt::format("{}:{}:{}: {}\n", place.file, place.line, place.column, words);
  };
  for (const CompilerError& error : errors) {
    for (const CodePlace& step : error.included_from)
      text += fmt::format("In file included from {}:{}:\n", step.file, step.line);
    add_line(error.place, "error: " + error.text);
    for (const CodePlace& step : error.causes) add_line(step, "note: required here");
    for (const std::string& note : error.notes) add_line(error.place, "note: " + note);
  }
  return text;
}

std::vector<CompilerError> parse_compiler_warnings(std::string_view messages) {
  const std::string text = with_plain_quotes(repair_utf8(messages));
  ErrorParser parser(Severity::warning);
  for (const std::string_view line : split_lines(text)) parser.read(line);
  return parser.take();
}

std::vector<std::string> parse_linker_errors(std::string_view messages) {
  const std::string text = with_plain_quotes(repair_utf8(messages));
  std::vector<std::string> errors;
  for (std::string_view line : split_lines(text)) {
    std::size_t start = line.npos;
    for (const char* opening : {"undefined reference", "undefined symbol", "multiple definition",
                                "duplicate symbol", "cannot find", "unable to find"}) {
      start = std::min(start, line.find(opening));
    }
    if (start == line.npos || contains(line, "more undefined references")) continue;
    line.remove_prefix(start);
    add_once(errors, std::string(line.substr(0, line.find("; "))));
  }
  if (errors.empty()) errors.push_back(first_line(text));
  return errors;
}

Location locate_in_file(const fs::path& root, const CodePlace& place) {
  Location location{.file = fs::path(place.file).lexically_normal(), .line = place.line};
  const std::string text = try_read_file(root / place.file).value_or("");
  const std::vector<std::string_view> lines = split_lines(text);
  if (place.line < 1 || static_cast<std::size_t>(place.line) > lines.size()) return location;
  location.line_text = repair_utf8(trim_right(lines[static_cast<std::size_t>(place.line) - 1]));
  if (place.column > 0) {
    const std::string before =
        location.line_text.substr(0, static_cast<std::size_t>(place.column) - 1);
    location.column = static_cast<int>(count_characters(before)) + 1;
    location.length = 1;
  }
  return location;
}

Diagnostics source_faults(const fs::path& root, const std::string& source,
                          std::string_view messages) {
  Diagnostics faults;
  for (const CompilerError& error : parse_compiler_errors(messages)) {
    if (faults.size() == max_errors_in_source) break;
    CodePlace place = error.place.file.empty() ? CodePlace{source} : error.place;
    for (const CodePlace& cause : error.causes) {
      if (place.file.starts_with('/') && !cause.file.starts_with('/')) place = cause;
    }
    faults.push_back(
        error_at(locate_in_file(root, place), "compile-error", error.text, error.notes));
  }
  return faults;
}

}  // namespace galley
