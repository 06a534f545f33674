#include "galley/source/markdown/prepass.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/markdown/html.hpp"
#include "galley/source/markdown/inline_scan.hpp"
#include "galley/source/markdown/lines.hpp"
#include "galley/source/markdown/link_definitions.hpp"

namespace galley {
namespace {

using namespace scanning;

constexpr std::string_view comment_start = "<!--";
constexpr std::string_view comment_end = "-->";
constexpr std::string_view own_comment_word = "galley";

/// `***`, `_ _ _` and their like, which must reach md4c unmasked.
bool is_rule(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("> \t"), line.size()));
  return (line.find_first_not_of("* \t") == nowhere || line.find_first_not_of("_ \t") == nowhere) &&
         std::count_if(line.begin(), line.end(), [](char c) { return !is_blank(c); }) >= 3;
}

/// What ends the HTML that starts `text` and may hold blank lines, or nothing.
std::string raw_html_end(std::string_view text) {
  if (text.starts_with(comment_start)) return std::string(comment_end);
  if (!text.starts_with('<')) return {};
  std::size_t end = 1;
  while (is_ascii_letter(byte_at(text, end))) ++end;
  const std::string name = ascii_lower(text.substr(1, end - 1));
  const bool raw = name == "pre" || name == "script" || name == "style" || name == "textarea";
  return raw && (end == text.size() || is_one_of(text[end], " \t>")) ? "</" + name + ">" : "";
}

/// Whether `text` is the opening line of a C++ fence, typed with the wrong marks.
bool is_mistyped_fence(std::string_view text) {
  for (const std::string_view mark : {"``", "'''", "~~", "···", "｀｀｀", "´´´"}) {
    if (!text.starts_with(mark)) continue;
    const std::string info = ascii_lower(trim(text.substr(mark.size())));
    const std::string language = info.substr(0, info.find_first_of(" ,"));
    return (language == "cpp" || language == "c++") && info.find(mark) == nowhere;
  }
  return false;
}

class LineScanner {
 public:
  explicit LineScanner(ParseState& state) : state_(state), source_(state.page.source) {
    result_.mask = source_.text();
  }

  Prepass run(int first_line) && {
    if (first_line > 1) blank_out({0, source_.line_span(first_line - 1).end});
    for (int line = first_line; line <= source_.line_count(); ++line) line = scan_from(line);
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string_view text_of(int line) const {
    return source_.slice(source_.line_span(line));
  }

  void fill(Span span, char filler) {
    std::fill_n(result_.mask.begin() + static_cast<std::ptrdiff_t>(span.begin), span.size(),
                filler);
  }
  void blank_out(Span span) { fill(span, ' '); }

  void lift(Lifted lifted) {
    blank_out(lifted.span);
    result_.mask.replace(lifted.span.begin, 3, "# x");
    in_paragraph_ = false;
    result_.lifted.emplace(lifted.span.begin, std::move(lifted));
  }

  /// Deals with what starts on `line`, and returns the last line of it.
  int scan_from(int line) {
    const Span span = source_.line_span(line);
    const std::string_view text = source_.slice(span);
    const LinePrefix prefix = read_prefix(text);
    const Span content{span.begin + prefix.size, span.end};
    const std::string_view rest = source_.slice(content);
    mask_prefix(span, prefix);

    if (auto fence = scan_fence(state_, line, false)) {
      const int last = fence->last_line;
      const Span whole = fence->whole;
      lift({Lifted::Kind::fences, whole, {std::move(*fence)}, {}});
      return last;
    }
    if (is_mistyped_fence(rest)) {
      state_.error(content, "fence-syntax",
                   "this is not a fence, so the code after it does not run",
                   {"a fence opens and closes with three backticks"});
    }
    if (rest.starts_with(":::")) {
      lift({Lifted::Kind::container, content, {}, excerpt_of(source_, content)});
      return line;
    }
    if (const std::size_t inside = own_comment_at(content.begin); inside != nowhere) {
      return lift_own_comment(line, content.begin, inside);
    }
    if (const int last = lift_raw_html(line, prefix, content)) return last;
    if (const int last = take_link_definition(line, prefix, content)) return last;

    const bool underline = !rest.empty() && rest.find_first_not_of("=- \t") == nowhere;
    in_paragraph_ = !rest.empty() && !rest.starts_with('#') && !underline && !is_rule(text);
    if (!is_rule(text)) mask_content(span, prefix);
    return mask_display_math(line, prefix, content);
  }

  void mask_prefix(Span line, const LinePrefix& prefix) {
    const std::string_view text = source_.slice(line);
    const std::size_t hashes =
        byte_at(text, prefix.size) == '#' ? run_length(text, prefix.size) : 0;
    const std::string_view marks = text.substr(0, prefix.size + hashes + no_break_space.size());
    // Only after a mark or on an empty line: as indentation they would turn prose into code.
    for (std::size_t at = marks.find(no_break_space); at != nowhere;
         at = marks.find(no_break_space, at + 1)) {
      if (prefix.size == text.size() || is_one_of(byte_at(text, at - 1), "-+*.)#>")) {
        blank_out({line.begin + at, line.begin + at + no_break_space.size()});
      }
    }
    if (prefix.footnote.size() == 0) return;
    const Span mark{line.begin + prefix.footnote.begin, line.begin + prefix.footnote.end};
    fill(mark, 'x');
    result_.mask.replace(mark.begin, 4, "+   ");
    result_.footnotes.emplace(mark.begin, mark);
  }

  /// Leaves md4c no inline markup, so that it hands back each line whole.
  void mask_content(Span line, const LinePrefix& prefix) {
    const std::string_view text = source_.slice(line);
    const std::size_t row =
        skip_spaces(text, std::min(skip_quotes(text, prefix.quotes), text.size()));
    if (is_delimiter_row(text.substr(row))) return fill({line.begin + row, line.end}, 'x');
    for (std::size_t at = prefix.size; at < text.size(); ++at) {
      const char c = text[at];
      if (c == '*' || c == '_' || c == '[' || c == ']' || c == '`' || c == '&' || c == '\\' ||
          c == '\0' || (c == '<' && at > prefix.size)) {
        result_.mask[line.begin + at] = 'x';
      }
    }
  }

  /// Keeps a line of a formula, such as `=` or `- x`, from starting a block.
  int mask_display_math(int line, const LinePrefix& prefix, Span content) {
    if (line < no_formula_before_ || !leaves_formula_open(source_.slice(content))) return line;
    int last = line + 1;
    for (;; ++last) {
      const std::string_view text = last <= source_.line_count() ? text_of(last) : "";
      const std::string_view rest = text.substr(read_prefix(text).size);
      if (text.find_first_not_of("> \t") == nowhere || rest.starts_with("```") ||
          rest.starts_with("~~~") || rest.starts_with(":::") || rest.starts_with(comment_start)) {
        no_formula_before_ = last;
        return line;
      }
      if (text.find("$$") != nowhere) break;
    }
    for (int number = line + 1; number <= last; ++number) {
      const Span span = source_.line_span(number);
      const std::size_t inside = skip_quotes(text_of(number), prefix.quotes);
      fill({span.begin + skip_spaces(text_of(number), inside == nowhere ? 0 : inside), span.end},
           'x');
    }
    return last;
  }

  /// Where the content of a `<!-- galley` comment at `offset` starts, or `nowhere`.
  [[nodiscard]] std::size_t own_comment_at(std::size_t offset) const {
    const std::string& text = source_.text();
    if (!has_at(text, offset, comment_start)) return nowhere;
    return is_own_comment(std::string_view(text).substr(offset))
               ? skip_spaces(text, offset + comment_start.size()) + own_comment_word.size()
               : nowhere;
  }

  int lift_own_comment(int first, std::size_t begin, std::size_t inside) {
    Lifted lifted{Lifted::Kind::fences, {begin, source_.text().size()}, {}, {}};
    bool closed = false;
    bool complained = false;
    int line = source_.line_of(inside - 1);
    for (Span rest{inside, source_.line_span(line).end};;) {
      const std::size_t end = source_.slice(rest).find(comment_end);
      closed = end != nowhere;
      const Span before =
          trimmed(source_.text(), {rest.begin, closed ? rest.begin + end : rest.end});
      const Span after =
          trimmed(source_.text(), {closed ? rest.begin + end + 3 : rest.end, rest.end});
      if (before.size() + after.size() > 0 && !std::exchange(complained, true)) {
        report_stray_text(before.size() > 0 ? before : after);
      }
      if (closed || line == source_.line_count()) break;
      const Span span = source_.line_span(++line);
      rest = {span.begin + std::min(text_of(line).find_first_not_of("> \t"), span.size()),
              span.end};
      if (auto fence = scan_fence(state_, line, true)) {
        line = fence->last_line;
        const std::size_t line_end = source_.line_span(line).end;
        rest = {trim(text_of(line)).ends_with(comment_end)
                    ? source_.text().rfind(comment_end, line_end - comment_end.size())
                    : line_end,
                line_end};
        lifted.fences.push_back(std::move(*fence));
        complained = false;
      }
    }
    const bool fence_open = !lifted.fences.empty() && !lifted.fences.back().closed;
    if (!closed && !fence_open) report_unclosed({begin, source_.line_span(first).end}, comment_end);
    lifted.span.end = source_.line_span(line).end;
    state_.exempt.push_back(lifted.span);
    lift(std::move(lifted));
    return line;
  }

  void report_stray_text(Span span) {
    state_.error(span, "galley-comment",
                 "a `<!-- galley` comment holds only snippets, so this is not checked",
                 {"move it out of the comment, or to an ordinary comment"});
  }

  void report_unclosed(Span span, std::string_view end) {
    state_.error(span, "unclosed-html", "this is never closed, and hides the rest of the file",
                 {fmt::format("end it with `{}`", end)});
  }

  int lift_raw_html(int first, const LinePrefix& prefix, Span content) {
    const std::string end = raw_html_end(source_.slice(content));
    if (end.empty()) return 0;
    int last = first;
    const auto closes = [&](int line) { return ascii_lower(text_of(line)).find(end) != nowhere; };
    if (never_closed_.contains(end)) last = source_.line_count() + 1;
    while (last <= source_.line_count() && !closes(last)) ++last;
    if (last > source_.line_count()) {
      never_closed_.insert(end);
      if (prefix.indent < 4 || prefix.has_item) report_unclosed(content, end);
      fill(content, 'x');
      return first;
    }
    Lifted lifted{Lifted::Kind::html,
                  {content.begin, source_.line_span(last).end},
                  {},
                  excerpt_of(source_, content)};
    lifted.text.append("\n", {content.end, std::min(content.end + 1, source_.text().size())});
    const Excerpt further = gather_lines(source_, first + 1, last, prefix);
    append_part(lifted.text, further, {0, further.text().size()});
    lift(std::move(lifted));
    return last;
  }

  int take_link_definition(int first, const LinePrefix& prefix, Span content) {
    constexpr int longest_definition = 3;  // Label, destination and title may each have a line.
    const std::string_view start = source_.slice(content);
    if ((in_paragraph_ && !prefix.has_item) || prefix.indent > 3 || prefix.footnote.size() > 0 ||
        !start.starts_with('[') || !has_at(start, start.find(']'), "]:")) {
      return 0;
    }
    std::string text(start);
    std::string definition;
    int last = 0;
    for (int line = first; line < first + longest_definition; ++line) {
      if (is_link_definition(text)) {
        definition = text;
        last = line;
      }
      if (line == source_.line_count()) break;
      const std::string_view next = text_of(line + 1).substr(read_prefix(text_of(line + 1)).size);
      if (next.empty() || is_one_of(next.front(), "[`~:")) break;
      text.append("\n").append(next);
    }
    if (last == 0) return 0;
    state_.link_definitions.emplace(link_label(start.substr(1, start.find(']') - 1)), definition);
    blank_out({content.begin, source_.line_span(last).end});
    return last;
  }

  ParseState& state_;
  const SourceText& source_;
  Prepass result_;
  bool in_paragraph_ = false;
  // What earlier searches have ruled out, so that no text is searched twice.
  int no_formula_before_ = 0;
  std::set<std::string> never_closed_;
};

}  // namespace

Prepass run_prepass(ParseState& state, int first_line) {
  return LineScanner(state).run(first_line);
}

}  // namespace galley
