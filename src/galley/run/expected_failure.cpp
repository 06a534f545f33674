#include "galley/run/expected_failure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "galley/base/text.hpp"
#include "galley/run/error_wording.hpp"

namespace galley {
namespace {

bool holds(const BuildFault& fault, const std::string& text) {
  return contains(fault.error.text, with_plain_quotes(text));
}

/// `fails="const"` is met by "'const_vec' was not declared", which is not what it was written for.
bool holds_by_accident(const BuildFault& fault, const std::string& text) {
  const auto name = missing_name(fault.error.text);
  if (!name) return false;
  const bool asks_for_it =
      outline_of(replace_all(with_plain_quotes(text), "'", " ")).identifiers.contains(*name) ||
      contains_any(text, {"declar", "scope", "identifier", "name a type", "unknown type", "named",
                          "member"});
  return !asks_for_it;
}

/// The lines of the snippet that the error, or the way to it, names.
std::set<int> lines_of(const ChapterCode& code, const BuildFault& fault) {
  std::set<int> lines{fault.line};
  for (const CodePlace& step : fault.error.trail()) {
    const auto place = code.find(step);
    if (place && place->snippet == fault.snippet) lines.insert(place->line);
  }
  return lines;
}

/// Whether both errors may come from one mistake: they meet in a line, or the line of one declares
/// what that of the other uses.
bool are_related(const ChapterCode& code, const BuildFault& meant, const BuildFault& other) {
  const Outline first = outline_of(meant.diagnostic.location.line_text);
  const Outline second = outline_of(other.diagnostic.location.line_text);
  const auto overlap = [](const auto& left, const auto& right) {
    return std::ranges::any_of(left, [&](const auto& each) { return right.contains(each); });
  };
  const bool meet = overlap(lines_of(code, meant), lines_of(code, other));
  if (const auto name = missing_name(other.error.text)) {
    // A failed instantiation leaves members missing, but only a failed declaration leaves a name
    // so.
    return first.declared.contains(*name) || missing_name(meant.error.text) == name ||
           (meet && !undeclared_name(other.error.text));
  }
  return meet || overlap(first.declared, second.identifiers) ||
         overlap(second.declared, first.identifiers);
}

Diagnostics other_errors(const ChapterCode& code, const std::vector<BuildFault>& faults,
                         const std::vector<const BuildFault*>& meant, std::size_t subject) {
  std::vector<BuildFault> others;
  for (const BuildFault& fault : faults) {
    const bool is_explained = std::ranges::any_of(meant, [&](const BuildFault* each) {
      return each == &fault || are_related(code, *each, fault);
    });
    if (!is_explained && fault.snippet == subject) others.push_back(fault);
    if (is_syntax_error(fault.error.text)) break;
  }
  Diagnostics warnings;
  for (const Diagnostic& other : worth_reporting(others)) {
    warnings.push_back(
        warning_at(other.location, "fails-other-error",
                   "the snippet also fails for another reason: " + other.message,
                   {"if that is meant too, add a second `fails=` with words of it"}));
  }
  return warnings;
}

/// `meant` are the faults that hold one of the subject's texts.
CaseResult accept_failure(const ChapterCode& code, std::size_t subject,
                          const std::vector<BuildFault>& faults,
                          const std::vector<const BuildFault*>& meant) {
  const auto is_sound = [&](const BuildFault* fault) {
    return std::ranges::any_of(code.snippet(subject).fails, [&](const std::string& text) {
      return holds(*fault, text) && !holds_by_accident(*fault, text);
    });
  };
  std::vector<const BuildFault*> sound;
  std::ranges::copy_if(meant, std::back_inserter(sound), is_sound);
  const Diagnostic& shown = (sound.empty() ? meant : sound).front()->diagnostic;
  CaseResult result = result_without_run({subject}, SnippetResult::Status::compiled);
  result.results[0].expected_failure = shown.message;
  result.results[0].fails_to_link = shown.code == "link-error";
  if (sound.empty()) {
    result.diagnostics = {
        warning_at(shown.location, "fails-by-accident",
                   "the text of `fails` is met only by a name that is missing: " + shown.message,
                   {fmt::format("if that is the point, write `fails=\"{}\"`",
                                *missing_name(meant.front()->error.text))})};
  } else {
    result.diagnostics = other_errors(code, faults, sound, subject);
  }
  return result;
}

}  // namespace

CaseResult judge_expected_failure(const ChapterCode& code, const std::vector<std::size_t>& parts,
                                  const std::vector<BuildFault>& faults) {
  using Status = SnippetResult::Status;
  const std::size_t subject = parts.back();
  const std::size_t blamed = faults.empty() ? subject : faults[0].snippet.value_or(subject);
  if (blamed != subject && is_among(blamed, parts)) {
    return result_without_run({subject}, Status::not_run);  // What it continues is at fault.
  }
  std::vector<std::string> wanted;
  std::vector<const BuildFault*> meant;
  for (const std::string& text : code.snippet(subject).fails) {
    wanted.push_back("\"" + text + "\"");
    for (const BuildFault& fault : faults) {
      if (holds(fault, text)) meant.push_back(&fault);
    }
  }
  if (!meant.empty()) return accept_failure(code, subject, faults, meant);
  const std::string expected = "the snippet should fail with " + join(wanted, " or ");
  Diagnostic error =
      error_at(code.locate({subject}), "fails-compiles", expected + ", but it compiles and links");
  if (!faults.empty()) {
    error.code = "fails-mismatch";
    error.message = expected + ", but it fails for another reason";
  }
  for (const Diagnostic& actual : worth_reporting(faults)) {
    error.notes.push_back(describe_location(actual.location) + ": " + actual.message);
    append(error.notes, actual.notes);
  }
  return result_without_run({subject}, Status::failed, {error});
}

}  // namespace galley
