#include "galley/source/markdown/blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/limits.hpp"
#include "galley/source/fences/fences.hpp"
#include "galley/source/markdown/captions.hpp"
#include "galley/source/markdown/containers.hpp"
#include "galley/source/markdown/definitions.hpp"
#include "galley/source/markdown/footnotes.hpp"
#include "galley/source/markdown/html.hpp"
#include "galley/source/markdown/inlines.hpp"
#include "galley/source/markdown/lines.hpp"
#include "galley/source/markdown/link_definitions.hpp"
#include "galley/source/markdown/tables.hpp"

namespace galley {
namespace {

using Lines = std::span<const Span>;

Excerpt joined(const SourceText& source, Lines lines) {
  Excerpt text;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i > 0) text.append("\n", {lines[i - 1].end, lines[i - 1].end + 1});
    text.append(source.slice(lines[i]), lines[i]);
  }
  return text;
}

/// In a tight list, an item's text is no paragraph.
void unwrap_paragraphs(Node& item) {
  std::vector<Node> children;
  bool after_text = false;
  for (Node& child : item.children) {
    const bool is_text = child.as<node::Paragraph>() != nullptr;
    if (is_text && after_text)
      children.push_back({node::Break{}, {child.span.begin, child.span.begin}, {}});
    if (is_text)
      append(children, std::move(child.children));
    else
      children.push_back(std::move(child));
    after_text = is_text;
  }
  item.children = std::move(children);
}

void take_alert(const SourceText& source, Span& line, node::Quote& quote) {
  const std::string text = ascii_lower(source.slice(line));
  for (const char* alert : {"note", "tip", "important", "warning", "caution"}) {
    if (const std::string mark = fmt::format("[!{}]", alert); text.starts_with(mark)) {
      quote.alert = alert;
      line.begin += mark.size();
    }
  }
}

void take_task(const SourceText& source, Span& line, node::Item& item) {
  const std::string_view text = source.slice(line);
  if (text.size() < 4 || text[0] != '[' || !is_one_of(text[1], " xX") || text[2] != ']' ||
      !is_blank(text[3]) || has_at(text, 4, "(=")) {
    return;
  }
  item.task = text[1] == ' ' ? node::Item::Task::open : node::Item::Task::done;
  line.begin += 4;
}

/// The text of a `# Heading #` line, without its marks.
Span heading_text(std::string_view source, Span line) {
  const Span text = trimmed(source, {line.begin + heading_level(part_of(source, line)), line.end});
  std::size_t end = text.end;
  while (end > text.begin && source[end - 1] == '#') --end;
  return is_blank(source[end - 1]) ? Span{text.begin, end} : text;
}

/// Takes the `{-}` or `{.unnumbered}` off a heading's text. An id in the same braces stays.
bool take_unnumbered_mark(Excerpt& text) {
  for (const std::string_view mark : {"{-}", "{.unnumbered}", " -}", " .unnumbered}"}) {
    if (!text.text().ends_with(mark) ||
        (mark[0] == ' ' && find_trailing_id(text.text()) == nowhere))
      continue;
    const std::size_t size = text.text().size();
    Excerpt kept = trimmed(text.slice(0, size - mark.size()));
    if (mark[0] == ' ') kept.append(text.slice(size - 1, size));
    text = std::move(kept);
    return true;
  }
  return false;
}

FencedBlock fence_of(const SourceText& source, const Block& block) {
  const Span opening = block.lines.front();
  const int first = source.line_of(opening.begin);
  const int last_of_body = block.closed ? block.last_line - 1 : block.last_line;
  const std::string_view line = line_at(source, first);
  const LinePrefix prefix = read_prefix(line);
  const std::size_t size = source.text().size();
  const Span info{opening.begin + run_length(source.text(), opening.begin), opening.end};
  return {.whole = {opening.begin, source.line_span(block.last_line).end},
          .opening = opening,
          .info = trimmed(excerpt_of(source, info)),
          .body = gather_lines(source, first + 1, last_of_body, prefix),
          .body_lines = {std::min(opening.end + 1, size),
                         std::min(source.line_span(last_of_body).end + 1, size)},
          .prefix = continuation_of(line.substr(0, prefix.size)),
          .closed = block.closed,
          .in_comment = block.in_comment};
}

class TreeBuilder {
 public:
  explicit TreeBuilder(ParseState& state) : state_(state), source_(state.page.source), open_(1) {}

  Node run(std::vector<Block> blocks) && {
    for (Block& block : blocks) take_link_definitions(state_, block);
    for (Block& block : blocks) {
      add_block(block);
      if (open_.size() <= max_nesting + 1) continue;
      const std::size_t at = open_.back().as<node::Container>()
                                 ? open_.back().span.begin
                                 : skip_spaces(source_.text(), cursor_);
      state_.error(
          {at, at}, "too-deep",
          fmt::format("lists, quotes and containers are nested more than {} deep", max_nesting),
          {"the rest of the file is not read"});
      state_.exempt.push_back({0, source_.text().size()});
      while (open_.size() > 1) close();
      break;
    }
    close_containers();
    while (open_.size() > 1) close();
    open_.front().span = {0, source_.text().size()};
    return std::move(open_.front());
  }

 private:
  void add_block(Block& block) {
    if (!block.lines.empty()) {
      cursor_ = source_.line_span(block.last_line).end;
      if (at_start_) take_opening_mark(block);
    }
    at_start_ = false;
    switch (block.kind) {
      case Block::Kind::quote:
        return open(node::Quote{});
      case Block::Kind::list:
        return open(block.list);
      case Block::Kind::item:
        return open(node::Item{});
      case Block::Kind::end:
        close_containers();
        return close();
      case Block::Kind::rule:
        return add({node::Rule{}, {cursor_, cursor_}, {}});
      case Block::Kind::paragraph:
        return add_paragraph(std::move(block.lines));
      case Block::Kind::heading:
        return add_heading(block);
      case Block::Kind::indented_code:
        return add_indented_code(block);
      case Block::Kind::html:
        return add_html(block);
      case Block::Kind::fence:
        if (auto node = read_captioned_fence(state_, fence_of(source_, block)))
          add(std::move(*node));
        return;
      case Block::Kind::container_line:
        return add_container_line(block.lines.front());
    }
  }

  template <class Kind>
  void open(Kind kind) {
    open_.push_back({std::move(kind), {cursor_, cursor_}, {}});
    at_start_ = true;
  }

  void close() {
    Node node = std::move(open_.back());
    open_.pop_back();
    if (!node.as<node::Footnote>()) node.span.end = std::max(node.span.end, cursor_);
    if (node.as<node::Quote>() || node.as<node::List>() || node.as<node::Item>() ||
        node.as<node::Description>()) {
      if (!node.children.empty()) node.span.begin = node.children.front().span.begin;
    }
    if (const auto* list = node.as<node::List>(); list != nullptr && list->tight) {
      for (Node& item : node.children) {
        if (item.as<node::Item>()) unwrap_paragraphs(item);
      }
    }
    if (node.as<node::List>())
      return add_list_or_definitions(open_.back().children, std::move(node));
    add(std::move(node));
  }

  void close_containers() {
    while (open_.back().as<node::Container>()) {
      state_.error(open_.back().span, "unclosed-container", "this container is never closed",
                   {"end it with a line of `:::`, in the same list item or quote"});
      close();
    }
  }

  void add(Node node) { open_.back().children.push_back(std::move(node)); }

  /// Takes the mark of a footnote, description, task or alert from the first block of an item or
  /// quote.
  void take_opening_mark(Block& block) {
    Span& line = block.lines.front();
    Node& parent = open_.back();
    auto* item = std::get_if<node::Item>(&parent.data);
    const Span whole = source_.line_span(source_.line_of(line.begin));
    const Span footnote = read_prefix(source_.slice(whole)).footnote;
    const Span mark{whole.begin + footnote.begin, whole.begin + footnote.end};
    if (item != nullptr && mark.size() > 0 && mark.end <= line.begin) {
      parent.data = node::Footnote{
          note_footnote_label(state_, source_.slice({mark.begin + 2, mark.end - 2}))};
      parent.span = mark;
    } else if (item != nullptr && opens_description(source_, line)) {
      const bool is_description =
          block.kind == Block::Kind::paragraph &&
          has_term(source_, open_[open_.size() - 3].children, open_[open_.size() - 2]);
      parent.data = node::Group{};
      if (!is_description) return;
      parent.data = node::Description{};
      ++line.begin;
    } else if (block.kind == Block::Kind::paragraph) {
      if (item != nullptr) take_task(source_, line, *item);
      if (auto* quote = std::get_if<node::Quote>(&parent.data)) take_alert(source_, line, *quote);
    }
  }

  void add_paragraph(std::vector<Span> lines) {
    std::erase_if(lines, [&](Span line) { return trimmed(source_.text(), line).size() == 0; });
    const Lines all(lines);
    if (follows_table(all) && is_table_caption(source_.slice(all.front()))) return add_caption(all);
    std::size_t prose = 0;
    while (prose < all.size() && !starts_table(source_, all.subspan(prose))) ++prose;
    if (prose > 0) {
      const Excerpt text = joined(source_, all.first(prose));
      add(as_figure(state_, {node::Paragraph{}, text.origin(), read_inlines(state_, text)}));
    }
    if (prose == all.size()) return;
    std::size_t end = prose + 2;
    while (end < all.size() && !is_table_caption(source_.slice(all[end]))) ++end;
    add(read_markdown_table(state_, all.subspan(prose, end - prose)));
    if (end < all.size()) add_caption(all.subspan(end));
  }

  /// With no more than a blank line between.
  [[nodiscard]] bool follows_table(Lines lines) const {
    const std::vector<Node>& before = open_.back().children;
    return !lines.empty() && !before.empty() && before.back().as<node::Table>() &&
           source_.line_of(lines.front().begin) <= source_.line_of(before.back().span.end) + 2;
  }

  void add_caption(Lines lines) {
    Node& table = open_.back().children.back();
    table = with_table_caption(state_, std::move(table), joined(source_, lines));
  }

  void add_heading(Block& block) {
    Span& line = block.lines.front();
    if (heading_level(source_.slice(line)) > 0) line = heading_text(source_.text(), line);
    Excerpt text = trimmed(joined(source_, block.lines));
    const Span span = text.origin();
    node::Heading heading{block.level, {}};
    // Without numbers, `{-}` stays text, so that the id of its heading does not change.
    if (state_.book.config.site.number_sections || find_trailing_id(text.text()) != nowhere)
      heading.unnumbered = take_unnumbered_mark(text);
    if (const std::size_t brace = find_trailing_id(text.text()); brace != nowhere) {
      heading.id = part_of(text.text(), {brace + 2, text.text().size() - 1});
      text = text.slice(0, brace);
    }
    state_.last_placement.reset();
    Node node{std::move(heading), span, read_inlines(state_, text)};
    state_.headings.enter(static_cast<std::size_t>(block.level), plain_text(node));
    add(std::move(node));
  }

  void add_html(const Block& block) {
    const Span opening = block.lines.front();
    const int first = source_.line_of(opening.begin);
    Excerpt text = excerpt_of(source_, opening);
    text.append("\n", {opening.end, std::min(opening.end + 1, source_.text().size())});
    const Excerpt further =
        gather_lines(source_, first + 1, block.last_line, read_prefix(line_at(source_, first)));
    text.append(further);
    node::Html html = read_html(state_, std::move(text));
    html.block = true;
    add({std::move(html), {opening.begin, cursor_}, {}});
  }

  void add_indented_code(Block& block) {
    int fence_end = 0;
    for (const Span line : block.lines) {
      const int number = source_.line_of(line.begin);
      if (number <= fence_end) continue;
      const Span content = content_of(source_, number);
      const auto fence = read_fence_mark(source_.slice(content));
      if (fence) {
        const FenceEnd end = find_fence_end(source_, number, {block.last_line, nowhere});
        if (end.closed) fence_end = end.line;
      }
      if ((source_.slice(content).starts_with(":::") && !state_.book.config.is_hosted) ||
          (fence && is_galley_language(read_fence_words({fence->info, content}).language))) {
        state_.error(
            content, "indented-block",
            "this is indented so far that Markdown only shows it, as plain code",
            {"line it up with the text above; to show it as it is, put it in a longer fence"});
      } else if (const std::size_t at = source_.slice(line).find("](="); at != nowhere) {
        state_.warn({line.begin + at, line.begin + at + 3}, "indented-block",
                    "this line is indented so far that it is code, and its claim is not checked",
                    {"line it up with the text above; to show it as it is, put it in a fence"});
      }
    }
    const Span span{block.lines.front().begin, cursor_};
    state_.exempt.push_back(span);
    add({node::CodeBlock{{}, std::move(block.code)}, span, {}});
  }

  void add_container_line(Span line) {
    if (auto container = read_container_line(state_, excerpt_of(source_, line))) {
      open_.push_back(std::move(*container));
    } else if (open_.back().as<node::Container>()) {
      close();
    } else {
      state_.error(
          line, "stray-container-end", "this `:::` closes nothing",
          {"a container opens with `::: KIND`, and closes in the same list item or quote"});
    }
  }

  ParseState& state_;
  const SourceText& source_;
  std::vector<Node> open_;
  std::size_t cursor_ = 0;  ///< The end of the last line read.
  bool at_start_ = false;   ///< The next block is the first of an item or quote.
};

}  // namespace

Node read_blocks(ParseState& state, std::vector<Block> blocks) {
  return TreeBuilder(state).run(std::move(blocks));
}

}  // namespace galley
