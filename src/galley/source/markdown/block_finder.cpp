#include "galley/source/markdown/block_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/limits.hpp"
#include "galley/source/fences/fence_words.hpp"
#include "galley/source/markdown/html.hpp"
#include "galley/source/markdown/lines.hpp"

namespace galley {
namespace {

/// Whether `text` is the opening line of a C++ fence, typed with the wrong marks.
bool is_mistyped_fence(std::string_view text) {
  for (const std::string_view mark : {"``", "'''", "~~", "···", "｀｀｀", "´´´"}) {
    if (!text.starts_with(mark)) continue;
    const std::string info = ascii_lower(trim(text.substr(mark.size())));
    const std::string language = info.substr(0, info.find_first_of(" ,"));
    return (language == "cpp" || language == "c++") && !contains(info, mark);
  }
  return false;
}

class BlockFinder {
 public:
  BlockFinder(ParseState& state, int first_line)
      : state_(state),
        source_(state.page.source),
        mask_(mask_blocks(source_, first_line, state.book.config.is_hosted)) {}

  std::vector<Block> run() && {
    const std::size_t diagnostics = state_.diagnostics.size();
    const std::size_t exempt = state_.exempt.size();
    for (std::size_t lines_read = 0;; lines_read += mask_.size()) {
      for (Block& block : parse_blocks(source_, mask_)) {
        add(std::move(block));
        if (mask_changed_) break;
      }
      if (!std::exchange(mask_changed_, false)) break;
      if (lines_read > max_lines_read_again) {
        state_.error(source_.line_span(done_), "too-large",
                     "too many fences up to here are misplaced; the rest of the file is not read",
                     {"put a blank line before each, and line up its opening and closing lines"});
        state_.exempt.push_back({0, source_.text().size()});
        break;
      }
      state_.diagnostics.resize(diagnostics);
      state_.faults = 0;
      state_.exempt.resize(exempt);
      state_.page.unreadable.clear();
      blocks_.clear();
      open_.clear();
      done_ = 0;
    }
    return std::move(blocks_);
  }

 private:
  using Kind = Block::Kind;

  void add(Block block) {
    if (block.lines.empty()) {
      if (block.kind == Kind::end) open_.pop_back();
      if (block.kind != Kind::end && block.kind != Kind::rule) open_.push_back(block.kind);
      return blocks_.push_back(std::move(block));
    }
    if (block.last_line <= done_) return;
    const int first = source_.line_of(block.lines.front().begin);
    const bool opens = read_fence_mark(source_.slice(block.lines.front())).has_value();
    if (block.over_indented || (block.kind == Kind::fence && !opens)) {
      std::string line = mask_at(first);
      set_mask(first, line.insert(line.find_first_of("`~<"), "x"));
    } else if (block.kind == Kind::fence) {
      add_fence(block, first);
    } else if (block.kind == Kind::indented_code) {
      blocks_.push_back(std::move(block));
    } else {
      split(block, first);
    }
  }

  std::string& mask_at(int line) { return mask_[static_cast<std::size_t>(line)]; }

  void set_mask(int line, const std::string& masked) {
    if (std::exchange(mask_at(line), masked) != masked) mask_changed_ = true;
  }

  void add_fence(const Block& fence, int first) {
    FenceEnd end = find_fence_end(source_, first, {fence.last_line, nowhere});
    const bool opens_another = !end.closed && end.line < fence.last_line;
    if (fence.closed && !end.closed && !opens_another) end = {fence.last_line, true};
    if (end.closed && (end.line != fence.last_line || !fence.closed)) {
      const std::string& opening = mask_at(first);
      const std::size_t row = opening.rfind('\n') + 1;
      const std::size_t run = opening.find_first_of("`~", row);
      const std::string prefix = continuation_of(part_of(opening, {row, run}));
      set_mask(end.line, prefix + "# x\n" + prefix + opening.substr(run, run_length(opening, run)));
    }
    if (opens_another) end.line = fence.last_line - (fence.closed ? 1 : 0);
    push_fence(first, end);
  }

  void push_fence(int first, const FenceEnd& end) {
    Block& fence = blocks_.emplace_back(Block{Kind::fence, {content_of(source_, first)}, end.line});
    fence.closed = end.closed;
    done_ = end.line;
    if (end.closed) return;
    state_.error(fence.lines.front(), "unclosed-fence", "this fence is never closed: " + end.cause,
                 {fmt::format("end it with a line of {}, and indent all of it alike; to show a "
                              "fence inside another, make the outer one longer",
                              read_fence_mark(source_.slice(fence.lines.front()))->run)});
  }

  /// Adds a paragraph, heading or HTML block, parted at each block that is nested in it.
  void split(const Block& host, int first) {
    const std::string_view opening = line_at(source_, first);
    const LinePrefix prefix = read_prefix(opening);
    const bool in_item = !open_.empty() && open_.back() == Kind::item;
    Block part{host.kind == Kind::html ? Kind::html : Kind::paragraph};
    for (const Span line : host.lines) {
      const int number = source_.line_of(line.begin);
      if (number <= done_) continue;
      const std::size_t own_indent = read_prefix(line_at(source_, number)).indent;
      const std::size_t indent = host.kind != Kind::html ? prefix.indent + 1
                                 : in_item               ? prefix.indent
                                                         : 0;
      const auto position = static_cast<std::ptrdiff_t>(blocks_.size());
      if (!add_nested(host, number, {host.last_line, std::min(indent, own_indent)})) {
        part.lines.push_back(line);
        part.last_line = number;
        continue;
      }
      if (!part.lines.empty())
        blocks_.insert(blocks_.begin() + position, std::exchange(part, {part.kind}));
      while (content_of(source_, done_).size() == 0) --done_;
      if (host.kind == Kind::html && number != first) warn_of_hidden_fence(number);
      if (done_ <= host.last_line) continue;
      // It runs past the end of its host, so its lines are made to continue the host.
      const std::string more = continuation_of(opening.substr(0, prefix.size)) + "    ";
      for (int inside = number + 1; inside <= done_; ++inside)
        set_mask(inside, more + mask_text(inside == done_ ? line_at(source_, inside) : ""));
    }
    part.kind = host.kind;
    part.level = host.level;
    if (!part.lines.empty()) blocks_.push_back(std::move(part));
  }

  /// On GitHub a blank line ends an HTML block, and with it the fence or `<pre>` that opens on line
  /// `first` inside it. So a fence further on is a fence there, and only text here.
  void warn_of_hidden_fence(int first) {
    if (source_.slice(content_of(source_, first)).starts_with("<!--")) return;
    bool after_blank = false;
    for (int line = first + 1; line < done_; ++line) {
      const Span content = content_of(source_, line);
      after_blank = after_blank || content.size() == 0;
      const auto mark = read_fence_mark(source_.slice(content));
      if (!after_blank || !mark ||
          !is_galley_language(read_fence_words({mark->info, content}).language))
        continue;
      return state_.warn(
          content, "hidden-fence",
          fmt::format("this is inside the block that opens at line {}, so it is not checked",
                      first),
          {"close that block above this line; to show this as it is, put a blank line before that block"});
    }
  }

  /// Adds the block that starts on this line of `host`, if one does.
  bool add_nested(const Block& host, int line, BlockBounds bounds) {
    const Span content = content_of(source_, line);
    const std::string_view text = source_.slice(content);
    if (const auto mark = read_fence_mark(text)) {
      // With no language, it may as well be a compiler's underline, or the end of a code span.
      const char initial = byte_at(mark->info, 0);
      const bool named = is_ascii_letter(initial) || is_one_of(initial, "{.");
      if (!named && text.front() == '~') return false;
      const FenceEnd end = find_fence_end(source_, line, bounds);
      if (!named && !end.closed) return false;
      push_fence(line, end);
    } else if (text.starts_with(":::")) {
      blocks_.push_back({Kind::container_line, {content}, done_ = line});
    } else if (text.starts_with("<!--") &&
               is_own_comment(std::string_view(source_.text()).substr(content.begin))) {
      add_own_comment(line, bounds);
    } else if (const std::string end = raw_html_end(text);
               host.kind == Kind::html && !end.empty()) {
      // md4c's end holds, but for `<pre>` (ended by `</script>` too) and CDATA (in 0.5, by `>`).
      if (content == host.lines.front() && (end == "-->" || end == "?>")) bounds.indent = nowhere;
      add_raw_html(line, end, bounds);
    } else {
      if (is_mistyped_fence(text)) {
        state_.error(content, "fence-syntax",
                     "this is not a fence, so the code after it does not run",
                     {"a fence opens and closes with three backticks"});
      }
      return false;
    }
    return true;
  }

  void add_raw_html(int first, const std::string& end, BlockBounds bounds) {
    const int quotes = read_prefix(line_at(source_, first)).quotes;
    for (done_ = first; !contains(ascii_lower(line_at(source_, done_)), end); ++done_) {
      if (!bounds.includes(source_, done_ + 1, quotes)) return report_unclosed(first, end);
    }
    blocks_.push_back({Kind::html, {content_of(source_, first)}, done_});
  }

  void report_unclosed(int first, std::string_view end) {
    const Span opening = content_of(source_, first);
    state_.exempt.push_back({opening.begin, source_.line_span(done_).end});
    state_.error(opening, "unclosed-html", "this is never closed, and hides what follows",
                 {fmt::format("end it with `{}`, in the same list item or quote", end)});
  }

  /// Adds the fences of a `<!-- galley` comment. A `-->` in their code does not end it.
  void add_own_comment(int first, BlockBounds bounds) {
    const std::string& text = source_.text();
    const std::size_t begin = content_of(source_, first).begin;
    const std::size_t inside = skip_spaces(text, begin + 4) + std::string_view("galley").size();
    const int quotes = read_prefix(line_at(source_, first)).quotes;
    bounds.in_comment = true;
    bool reported = false;
    done_ = source_.line_of(inside - 1);
    for (Span rest{inside, source_.line_span(done_).end};;) {
      const std::size_t end = source_.slice(rest).find("-->");
      const Span before = trimmed(text, {rest.begin, rest.begin + std::min(end, rest.size())});
      const Span after =
          trimmed(text, {end == nowhere ? rest.end : rest.begin + end + 3, rest.end});
      if (before.size() + after.size() > 0 && !std::exchange(reported, true)) {
        state_.error(before.size() > 0 ? before : after, "galley-comment",
                     "a `<!-- galley` comment holds only snippets, so this is not checked",
                     {"move it out of the comment, or to an ordinary comment"});
      }
      if (end != nowhere) break;
      if (!bounds.includes(source_, done_ + 1, quotes)) return report_unclosed(first, "-->");
      rest = content_of(source_, ++done_);
      if (!read_fence_mark(source_.slice(rest))) continue;
      push_fence(done_, find_fence_end(source_, done_, bounds));
      blocks_.back().in_comment = true;
      // The comment may end on the fence's closing line.
      rest = trimmed(text, source_.line_span(done_));
      rest.begin =
          blocks_.back().closed && source_.slice(rest).ends_with("-->") ? rest.end - 3 : rest.end;
      if (!blocks_.back().closed && !bounds.includes(source_, done_ + 1, quotes)) break;
      reported = false;
    }
    state_.exempt.push_back({begin, source_.line_span(done_).end});
  }

  ParseState& state_;
  const SourceText& source_;
  BlockMask mask_;
  bool mask_changed_ = false;
  std::vector<Block> blocks_;
  std::vector<Kind> open_;  ///< The quotes, lists and items around the current block.
  int done_ = 0;            ///< The last line of the last fence or nested block.
};

}  // namespace

std::vector<Block> find_blocks(ParseState& state, int first_line) {
  return BlockFinder(state, first_line).run();
}

}  // namespace galley
