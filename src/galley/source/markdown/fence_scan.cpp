#include "galley/source/markdown/fence_scan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/source/markdown/lines.hpp"

namespace galley {
namespace {

using namespace scanning;

constexpr std::size_t shortest_fence = 3;
/// CommonMark takes a fence indented this much further than its block for mere content.
constexpr std::size_t content_indent = 4;

struct FenceMark {
  char character = 0;
  std::size_t length = 0;
  Span info;  ///< In the line.
};

std::optional<FenceMark> read_mark(std::string_view line, std::size_t offset) {
  const char character = byte_at(line, offset);
  if (character != '`' && character != '~') return std::nullopt;
  const std::size_t length = run_length(line, offset);
  if (length < shortest_fence) return std::nullopt;
  if (character == '`' && line.find('`', offset + length) != nowhere) return std::nullopt;
  return FenceMark{character, length, trimmed(line, {offset + length, line.size()})};
}

struct Ending {
  int line = 0;  ///< The closing line; if there is none, the first line that is not in the fence.
  bool closed = false;
  std::string cause;
};

/// Follows CommonMark, but for two slips. A closing line that is indented too far closes the
/// fence if no nested fence accounts for it. A new opening line shows that it was left open.
Ending find_ending(const SourceText& source, int first, const LinePrefix& prefix,
                   const FenceMark& opener, bool in_comment) {
  int stray_closer = 0;
  bool nested_open = false;
  const auto unless_stray = [&](Ending ending) {
    return stray_closer != 0 && nested_open ? Ending{stray_closer, true, {}} : ending;
  };
  for (int number = first + 1; number <= source.line_count(); ++number) {
    const std::string_view line = source.slice(source.line_span(number));
    const std::size_t inside = skip_quotes(line, prefix.quotes);
    if (inside == nowhere) {
      return unless_stray({number, false, fmt::format("its quote ends at line {}", number - 1)});
    }
    const std::size_t start = skip_spaces(line, inside);
    const auto mark = read_mark(line, start);
    if (!mark || mark->character != opener.character || mark->length < opener.length) continue;
    const std::string_view info = part_of(line, mark->info);
    const bool bare = info.empty() || (in_comment && info == "-->");
    const std::size_t nearly_content =
        skip_indent(line, inside, prefix.indent + content_indent - 1);
    if (nearly_content < start || line.substr(inside, start - inside).find('\t') == prefix.indent) {
      if (!nested_open) stray_closer = bare ? number : 0;
      nested_open = !nested_open;
    } else if (bare) {
      return unless_stray({number, true, {}});
    } else {
      return unless_stray({number, false, fmt::format("another opens at line {}", number)});
    }
  }
  return unless_stray({source.line_count() + 1, false, "it runs to the end of the file"});
}

}  // namespace

std::optional<FencedBlock> scan_fence(ParseState& state, int line, bool in_comment) {
  const SourceText& source = state.page.source;
  const Span span = source.line_span(line);
  const std::string_view text = source.slice(span);
  const LinePrefix prefix = read_prefix(text);
  const auto mark = read_mark(text, prefix.size);
  if (!mark) return std::nullopt;

  const Ending ending = find_ending(source, line, prefix, *mark, in_comment);
  FencedBlock fence;
  fence.opening = {span.begin + prefix.size, span.end};
  fence.info = excerpt_of(source, {span.begin + mark->info.begin, span.begin + mark->info.end});
  fence.body = gather_lines(source, line + 1, ending.line - 1, prefix);
  fence.body_lines = {std::min(span.end + 1, source.text().size()),
                      std::min(source.line_span(ending.line - 1).end + 1, source.text().size())};
  fence.prefix = continuation_of(text.substr(0, prefix.size));
  fence.last_line = ending.closed ? ending.line : ending.line - 1;
  fence.whole = {fence.opening.begin, source.line_span(fence.last_line).end};
  fence.closed = ending.closed;
  fence.in_comment = in_comment;
  if (!ending.closed) {
    state.error(fence.opening, "unclosed-fence", "this fence is never closed: " + ending.cause,
                {fmt::format("end it with a line of {}; to show a fence inside another, make the "
                             "outer one longer",
                             std::string(mark->length, mark->character))});
  }
  return fence;
}

}  // namespace galley
