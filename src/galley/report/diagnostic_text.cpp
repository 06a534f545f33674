#include "galley/report/diagnostic_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "galley/base/text.hpp"

namespace galley {
namespace {

struct TerminalStyle {
  std::string_view bold, error, warning, faint, plain;
};
constexpr TerminalStyle ansi_colours{"\33[1m", "\33[1;31m", "\33[1;33m", "\33[2m", "\33[0m"};

/// A chapter or a snippet's output must not steer the terminal.
std::string for_terminal(std::string_view text) {
  return replace_all(with_control_pictures(repair_utf8(text), "\n"), "\t", "    ");
}

/// Takes up to `count` characters from the front of `text`.
std::string_view take(std::string_view& text, int count) {
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count) size += code_point_at(text, size).size;
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

std::string place(const Location& location) {
  if (location.file.empty()) return "galley";
  std::string text = location.file;
  if (location.line > 0) text += fmt::format(":{}", location.line);
  if (location.line > 0 && location.column > 0) text += fmt::format(":{}", location.column);
  return text;
}

/// The line with a caret under it. Of a paragraph on one long line, only the part around the caret.
std::string quoted_line(const Location& location, std::string_view tint,
                        const TerminalStyle& style) {
  constexpr int context = 48;
  constexpr int longest_whole_line = 110;
  const bool cut = display_width(location.line_text) > longest_whole_line;
  std::string_view rest = location.line_text;
  const int skipped = cut ? std::max(0, location.column - 1 - context) : 0;
  take(rest, skipped);
  const std::string before =
      (skipped > 0 ? "…" : "") + for_terminal(take(rest, location.column - 1 - skipped));
  const std::string marked =
      for_terminal(take(rest, std::min(location.length, longest_whole_line)));
  std::string after = for_terminal(take(rest, cut ? context : longest_whole_line));
  if (!rest.empty()) after += "…";

  std::string text = fmt::format("{}{:5} |{} {}{}{}\n", style.faint, location.line, style.plain,
                                 before, marked, after);
  if (location.column > 0) {
    const auto tail = static_cast<std::size_t>(std::max(0, display_width(marked) - 1));
    text += fmt::format("{}      |{} {}{}^{}{}\n", style.faint, style.plain,
                        std::string(static_cast<std::size_t>(display_width(before)), ' '), tint,
                        std::string(tail, '~'), style.plain);
  }
  return text;
}

std::string format_one(const Diagnostic& diagnostic, const TerminalStyle& style) {
  const auto tint = diagnostic.severity == Severity::error ? style.error : style.warning;
  std::string text =
      fmt::format("{}{}:{} {}{}:{} {} [{}]\n", style.bold, for_terminal(place(diagnostic.location)),
                  style.plain, tint, severity_word(diagnostic), style.plain,
                  replace_all(for_terminal(diagnostic.message), "\n", " "), diagnostic.code);
  if (!diagnostic.location.line_text.empty()) {
    text += quoted_line(diagnostic.location, tint, style);
  }
  for (const std::string& note : diagnostic.notes) {
    text += fmt::format("      note: {}\n",
                        replace_all(for_terminal(trim_right(note)), "\n", "\n            "));
  }
  return text;
}

/// Turns the repeats of an unchecked number into a note on its first place.
Diagnostics fold_repeats(const Diagnostics& diagnostics) {
  constexpr std::size_t most_places = 6;
  Diagnostics folded;
  std::map<std::pair<Severity, std::string>, std::size_t> first_with;
  std::map<std::size_t, std::vector<std::string>> repeats;
  for (const Diagnostic& each : diagnostics) {
    if (each.code == "unchecked-number") {
      const auto [first, is_new] =
          first_with.emplace(std::pair(each.severity, each.message), folded.size());
      if (!is_new) {
        repeats[first->second].push_back(place(each.location));
        continue;
      }
    }
    folded.push_back(each);
  }
  for (const auto& [index, places] : repeats)
    folded[index].notes.push_back("also at " + list_some(places, most_places));
  return folded;
}

std::string escape_annotation(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_annotation(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string_view severity_word(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::error ? "error" : "warning";
}

Diagnostic file_error(const std::filesystem::filesystem_error& error) {
  return error_at({}, "file-error", error.path1().string() + ": " + error.code().message());
}

Diagnostics in_reading_order(Diagnostics diagnostics) {
  const auto place_of = [](const Diagnostic& each) {
    return std::tie(each.location.file, each.location.line, each.location.column);
  };
  std::ranges::stable_sort(diagnostics, [&](const Diagnostic& a, const Diagnostic& b) {
    if (a.location.file != b.location.file) return natural_less(a.location.file, b.location.file);
    return place_of(a) < place_of(b);
  });
  Diagnostics unique;
  std::size_t first_here = 0;  // The first in `unique` that has the place of the one in hand.
  for (Diagnostic& each : diagnostics) {
    if (!unique.empty() && place_of(unique.back()) != place_of(each)) first_here = unique.size();
    if (!is_among(each, std::span(unique).subspan(first_here))) unique.push_back(std::move(each));
  }
  return unique;
}

std::string format_diagnostics(const Diagnostics& diagnostics, Colours colours) {
  std::string text;
  for (const Diagnostic& each : fold_repeats(diagnostics)) {
    text += format_one(each, colours == Colours::on ? ansi_colours : TerminalStyle{});
  }
  return text;
}

std::string format_annotations(const Diagnostics& diagnostics,
                               const std::filesystem::path& folder) {
  std::string text;
  for (const Diagnostic& each : diagnostics) {
    const Location& at = each.location;
    text += fmt::format("::{} ", severity_word(each));
    if (!at.file.empty()) {
      text +=
          fmt::format("file={},", escape_property((folder / at.file).lexically_normal().string()));
    }
    if (at.line > 0) text += fmt::format("line={},", at.line);
    if (at.column > 0) text += fmt::format("col={},", at.column);
    std::vector<std::string> lines = each.notes;
    lines.insert(lines.begin(), each.message);
    text += fmt::format("title={}::{}\n", escape_property(each.code),
                        escape_annotation(for_terminal(join(lines, "\n"))));
  }
  return text;
}

}  // namespace galley
