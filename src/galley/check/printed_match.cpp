#include "galley/check/printed_match.hpp"

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/terminal.hpp"
#include "galley/base/text.hpp"
#include "galley/check/output_pattern.hpp"

namespace galley {
namespace {

using MatchVerdict = ResultMatch::Verdict;

/// A comment cannot show how far its first line is indented, or blank lines at its ends.
std::vector<Span> plain_lines(std::string_view text, std::vector<Span> lines) {
  const auto is_empty = [&](Span line) { return trimmed(text, line).size() == 0; };
  while (!lines.empty() && is_empty(lines.back())) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if_not(lines, is_empty));
  remove_shared_indentation(text, lines);
  for (Span& line : lines) line.end = line.begin + trim_right(part_of(text, line)).size();
  return lines;
}

std::string joined_lines(std::string_view text, const std::vector<Span>& lines) {
  return join(map_each(lines, [&](Span line) { return std::string(part_of(text, line)); }), "\n");
}

std::string plain_output(std::string_view printed) {
  const std::string screen = as_on_screen(printed);
  return joined_lines(screen, plain_lines(screen, spans_of_lines(screen, {0, screen.size()})));
}

/// With a leading zero, digits are text.
bool is_decimal(std::string_view text) {
  return parse_number<double>(text) && !(text.starts_with('0') && is_ascii_digit(byte_at(text, 1)));
}

bool looks_like_sentence(std::string_view line) {
  return byte_at(line, 0) >= 'A' && line[0] <= 'Z' && std::ranges::count(line, ' ') >= 2 &&
         is_one_of(line.back(), ".:");
}

/// For a result on the comment's own line, which may be a literal.
ResultMatch match_line(const ResultComment& comment, const std::string& written,
                       const std::string& printed) {
  const StatedValue& stated = comment.stated;
  const bool is_quoted =
      stated.kind == StatedValue::Kind::string || stated.kind == StatedValue::Kind::character;
  const bool is_truth = comment.is_of_printed_value && stated.kind == StatedValue::Kind::boolean;
  if (collapse_spaces(printed) == collapse_spaces(written) ||
      collapse_spaces(printed) == collapse_spaces(stated.text) ||
      (is_quoted && output_matches(stated.text, printed)))
    return {MatchVerdict::holds};
  ResultMatch match;
  if (is_quoted && !printed.starts_with('"')) {
    match = match_value(stated, {SeenValue::Kind::datum, printed});
  } else if ((is_decimal(printed) && is_decimal(stated.text)) ||
             stated.kind == StatedValue::Kind::list || is_truth) {
    match = match_value(stated, {SeenValue::Kind::streamed, printed});
  }
  match.actual = printed;
  if (match.verdict != MatchVerdict::unknown) return match;
  match = {MatchVerdict::wrong, printed};
  if (!printed.empty() && !contains(printed, '\n'))
    match.edits = {{stated.span, is_truth && printed == "1"   ? "true"
                                 : is_truth && printed == "0" ? "false"
                                                              : printed}};
  return match;
}

/// Whether the text is there, and not as a part of a longer word or number.
bool has_words(std::string_view printed, std::string_view words) {
  const auto joins = [&](std::size_t at) {
    const char c = byte_at(printed, at);
    return is_ascii_word(c) || c == '-' ||
           (c == '.' && is_ascii_digit(byte_at(printed, at - 1)) &&
            is_ascii_digit(byte_at(printed, at + 1)));
  };
  for (std::size_t at = 0; !words.empty() && (at = printed.find(words, at)) != nowhere; ++at) {
    if (!joins(at - 1) && !joins(at + words.size())) return true;
  }
  return false;
}

std::vector<Edit> edits_to_print(std::string_view code, const std::vector<Span>& lines,
                                 const std::string& printed) {
  const auto changes = changes_to_match(joined_lines(code, lines), printed);
  if (!changes || printed.empty() || lines.empty()) return {};
  const auto start_of = [&](Span line) { return code.rfind('\n', line.begin - 1) + 1; };
  const std::string_view prefix = part_of(code, {start_of(lines.back()), lines.back().begin});
  if (!trim(prefix).empty() && trim(prefix) != "//") return {};
  std::vector<Edit> edits;
  for (const LineChange& change : *changes) {
    const Span line = lines[std::min(change.line, lines.size() - 1)];
    const std::string whole(trim_right(std::string(prefix) + change.now.value_or("")));
    if (change.was && change.now) {
      edits.push_back({line.size() > 0 ? line : Span{start_of(line), line.end},
                       line.size() > 0 ? *change.now : whole});
    } else if (change.was) {
      if (looks_like_sentence(*change.was))
        return {};  // It may be the author's, not the example's.
      edits.push_back({{start_of(line) - 1, line.end}, ""});
    } else {
      const std::size_t after = change.line < lines.size() ? start_of(line) - 1 : line.end;
      edits.push_back({{after, after}, "\n" + whole});
    }
  }
  return edits;
}

}  // namespace

ResultMatch match_printed(const ResultComment& comment, std::string_view code,
                          std::string_view all_printed, bool is_exact) {
  const std::vector<Span> lines = plain_lines(code, comment.lines);
  const std::string written = joined_lines(code, lines);
  const std::string printed = plain_output(all_printed);
  if (output_matches_loosely(written, printed)) return {MatchVerdict::holds};
  const bool is_inline = comment.lines.size() == 1 && comment.stated.span.size() > 0;
  const bool ends_so = !written.empty() && output_matches_loosely("...\n" + written, printed);
  if (!is_inline) {
    if (ends_so && !is_exact) return {MatchVerdict::holds};
    // The lines after the output may be a comment of their own.
    const bool starts_so =
        !printed.empty() && output_matches_loosely(literally(printed) + "\n...", written);
    if (starts_so && (comment.may_lead || looks_like_sentence(part_of(code, lines.back()))))
      return {};
    return {MatchVerdict::wrong, printed, edits_to_print(code, lines, printed)};
  }
  ResultMatch match = match_line(comment, written, printed);
  if (match.verdict == MatchVerdict::holds) return match;
  // A remark on one line often gives only the part that matters.
  const std::string last_line = printed.substr(printed.rfind('\n') + 1);
  if (ends_so || match_line(comment, written, last_line).verdict == MatchVerdict::holds)
    return {is_exact ? MatchVerdict::unknown : MatchVerdict::holds};
  const bool has_remark =
      !printed.empty() && written.starts_with(printed) &&
      starts_with_any(written.substr(printed.size()), {" (", ", ", " - ", "; "});
  const bool runs_on = comment.follows_other_printing && printed.ends_with(comment.stated.text);
  return has_words(printed, comment.stated.text) || has_remark || runs_on ? ResultMatch{} : match;
}

}  // namespace galley
