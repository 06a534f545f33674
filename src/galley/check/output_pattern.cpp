#include "galley/check/output_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/check/alignment.hpp"

namespace galley {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::string_view wildcard = "...";
constexpr std::size_t max_bytes_shown = 160;

bool is_control(char byte) { return static_cast<unsigned char>(byte) < ' ' && byte != '\t'; }

Lines significant_lines(std::string_view text) {
  Lines lines = split_lines(trim_right(text));
  for (std::string_view& line : lines) line = trim_right(line);
  return lines;
}

bool is_gap(std::string_view line) { return trim(line) == wildcard; }

/// Taking each piece between wildcards at its first occurrence loses no match.
bool text_matches(std::string_view pattern, std::string_view text) {
  std::size_t piece_end = pattern.find(wildcard);
  if (piece_end == nowhere) return pattern == text;
  if (!text.starts_with(pattern.substr(0, piece_end))) return false;
  text.remove_prefix(piece_end);
  pattern.remove_prefix(piece_end + wildcard.size());

  while ((piece_end = pattern.find(wildcard)) != nowhere) {
    const std::size_t found = text.find(pattern.substr(0, piece_end));
    if (found == nowhere) return false;
    text.remove_prefix(found + piece_end);
    pattern.remove_prefix(piece_end + wildcard.size());
  }
  return text.ends_with(pattern);
}

bool line_matches(std::string_view pattern, std::string_view line) {
  if (text_matches(pattern, line)) return true;
  // "name: ..." matches "name: ", whose trailing space is gone.
  return pattern.ends_with(wildcard) &&
         text_matches(trim_right(pattern.substr(0, pattern.size() - wildcard.size())), line);
}

/// From 1 to just under step_cost: least for lines that start and end alike.
int replacement_cost(std::string_view was, std::string_view now) {
  const auto start = std::mismatch(was.begin(), was.end(), now.begin(), now.end()).first;
  const auto end = std::mismatch(was.rbegin(), was.rend(), now.rbegin(), now.rend()).first;
  const std::size_t longer = std::max({was.size(), now.size(), std::size_t{1}});
  const auto shared = static_cast<std::size_t>((start - was.begin()) + (end - was.rbegin()));
  return step_cost - 1 - static_cast<int>(std::min(shared, longer) * (step_cost - 2) / longer);
}

/// `line`, keeping each word of `pattern` whose wildcard still matches.
std::string with_wildcards_of(std::string_view pattern, std::string_view line) {
  const Lines pattern_words = split(pattern, ' ');
  const Lines line_words = split(line, ' ');
  const auto steps =
      align({pattern_words.size(), line_words.size(),
             [&](std::size_t from, std::size_t to) {
               const bool fits = text_matches(pattern_words[from], line_words[to]);
               return fits ? 0 : replacement_cost(pattern_words[from], line_words[to]);
             },
             [&](std::size_t from) { return pattern_words[from] == wildcard; }});
  if (!steps || !contains(pattern, wildcard)) return std::string(line);

  using Kind = AlignmentStep::Kind;
  std::vector<std::string> words;
  bool keeps_text = false;
  for (const AlignmentStep& step : *steps) {
    if (step.kind == Kind::keep || step.kind == Kind::close_gap) {
      words.emplace_back(pattern_words[step.old_index]);
      keeps_text |= step.kind == Kind::keep && !words.back().empty();
    } else if (step.kind == Kind::replace || step.kind == Kind::insert) {
      words.emplace_back(line_words[step.new_index]);
    }
  }
  const std::string mended = join(words, " ");
  return keeps_text && line_matches(mended, line) ? mended : std::string(line);
}

}  // namespace

bool output_matches(std::string_view pattern, std::string_view output) {
  const Lines wanted = significant_lines(pattern);
  const Lines lines = significant_lines(output);
  std::size_t next = 0;
  // Only the latest gap ever needs to take in more, which keeps this quadratic at worst.
  std::size_t after_gap = nowhere;
  std::size_t gap_end = 0;
  for (std::size_t line = 0; line < lines.size();) {
    if (next < wanted.size() && is_gap(wanted[next])) {
      after_gap = ++next;
      gap_end = line;
    } else if (next < wanted.size() && line_matches(wanted[next], lines[line])) {
      ++next;
      ++line;
    } else if (after_gap != nowhere) {
      next = after_gap;
      line = ++gap_end;
    } else {
      return false;
    }
  }
  return std::all_of(wanted.begin() + static_cast<std::ptrdiff_t>(next), wanted.end(), is_gap);
}

std::optional<std::vector<LineChange>> changes_to_match(std::string_view pattern,
                                                        std::string_view output) {
  const Lines wanted = significant_lines(pattern);
  const Lines lines = significant_lines(output);
  const auto steps = align({wanted.size(), lines.size(),
                            [&](std::size_t from, std::size_t to) {
                              if (line_matches(wanted[from], lines[to])) return 0;
                              return replacement_cost(wanted[from], lines[to]);
                            },
                            [&](std::size_t from) { return is_gap(wanted[from]); }});
  if (!steps) return std::nullopt;

  using Kind = AlignmentStep::Kind;
  std::vector<LineChange> changes;
  for (const auto& [kind, from, to] : *steps) {
    if (kind == Kind::replace) {
      changes.push_back(
          {from, std::string(wanted[from]), with_wildcards_of(wanted[from], lines[to])});
    } else if (kind == Kind::remove) {
      changes.push_back({from, std::string(wanted[from]), std::nullopt});
    } else if (kind == Kind::insert) {
      changes.push_back({from, std::nullopt, std::string(lines[to])});
    }
  }
  return changes;
}

bool has_control_character(std::string_view line) { return std::ranges::any_of(line, is_control); }

std::string shown_output(std::string_view line) {
  std::string text;
  std::size_t offset = 0;
  while (offset < std::min(line.size(), max_bytes_shown)) {
    const std::size_t size = code_point_at(line, offset).size;
    text += is_control(line[offset]) ? fmt::format("\\x{:02x}", int{line[offset]})
                                     : std::string(line.substr(offset, size));
    offset += size;
  }
  return offset < line.size() ? text + "…" : text;
}

}  // namespace galley
