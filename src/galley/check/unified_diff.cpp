#include "galley/check/unified_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "galley/base/text.hpp"
#include "galley/check/alignment.hpp"

namespace galley {
namespace {

using FileLines = std::span<const std::string_view>;

constexpr std::size_t context_lines = 3;

struct DiffLine {
  char mark = ' ';
  std::string_view text;
};

void compare(FileLines before, FileLines after, std::vector<DiffLine>& diff) {
  const auto steps = align({before.size(), after.size(), [&](std::size_t from, std::size_t to) {
                              return before[from] == after[to] ? 0 : 2 * step_cost + 1;
                            }});
  if (!steps) {
    // Halves of a file whose lines have not moved far still mostly agree.
    const auto half = [](FileLines lines) { return lines.size() / 2; };
    compare(before.first(half(before)), after.first(half(after)), diff);
    compare(before.subspan(half(before)), after.subspan(half(after)), diff);
    return;
  }
  using Kind = AlignmentStep::Kind;
  for (const auto& [kind, from, to] : *steps) {
    if (kind == Kind::insert) {
      diff.push_back({'+', after[to]});
    } else {
      diff.push_back({kind == Kind::keep ? ' ' : '-', before[from]});
    }
  }
}

/// The end of the hunk whose first change is at `change`, context included.
std::size_t end_of_hunk(const std::vector<DiffLine>& diff, std::size_t change) {
  for (std::size_t at = change; at < diff.size() && at <= change + 2 * context_lines + 1; ++at) {
    if (diff[at].mark != ' ') change = at;
  }
  return std::min(change + 1 + context_lines, diff.size());
}

/// "12,7": where a hunk starts in one version, and its length there.
std::string range(std::span<const DiffLine> earlier, std::span<const DiffLine> hunk, char absent) {
  const auto present = [&](const DiffLine& line) { return line.mark != absent; };
  const auto length = std::ranges::count_if(hunk, present);
  return fmt::format("{},{}", std::ranges::count_if(earlier, present) + (length > 0), length);
}

}  // namespace

std::string unified_diff(std::string_view path, std::string_view before, std::string_view after) {
  if (before == after) return "";
  std::vector<DiffLine> diff;
  compare(lines_with_ends(before), lines_with_ends(after), diff);

  // A tab ends a name that holds a space.
  const std::string_view end = !contains(path, ' ') ? "\n" : "\t\n";
  std::string text = fmt::format("--- a/{0}{1}+++ b/{0}{1}", path, end);
  for (std::size_t at = 0; at < diff.size(); ++at) {
    if (diff[at].mark == ' ') continue;
    const auto earlier = std::span(diff).first(at - std::min(at, context_lines));
    const auto hunk = std::span(diff).first(end_of_hunk(diff, at)).subspan(earlier.size());
    text += fmt::format("@@ -{} +{} @@\n", range(earlier, hunk, '+'), range(earlier, hunk, '-'));
    for (const DiffLine& line : hunk) {
      text += line.mark;
      text += line.text;
      if (!line.text.ends_with('\n')) text += "\n\\ No newline at end of file\n";
    }
    at = earlier.size() + hunk.size() - 1;
  }
  return text;
}

}  // namespace galley
