#include "galley/source/markdown/blocks.hpp"

#include <fmt/format.h>
#include <md4c.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/fences/fences.hpp"
#include "galley/source/limits.hpp"
#include "galley/source/markdown/containers.hpp"
#include "galley/source/markdown/html.hpp"
#include "galley/source/markdown/inlines.hpp"
#include "galley/source/markdown/notes.hpp"
#include "galley/source/markdown/tables.hpp"

namespace galley {
namespace {

using namespace scanning;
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
      std::move(child.children.begin(), child.children.end(), std::back_inserter(children));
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

class BlockReader {
 public:
  BlockReader(ParseState& state, const Prepass& prepass)
      : state_(state),
        source_(state.page.source),
        prepass_(prepass),
        mask_(prepass.mask + '\n'),
        open_(1) {}

  Node run() && {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_NOHTMLSPANS;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* reader) {
      return self(reader).enter(type, detail) ? 0 : -1;
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void*, void* reader) {
      return self(reader).leave(type) ? 0 : -1;
    };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE, const MD_CHAR* text, MD_SIZE size, void* reader) {
      self(reader).add_text({text, size});
      return 0;
    };
    if (md_parse(mask_.data(), static_cast<MD_SIZE>(mask_.size()), &parser, this) != 0) {
      const std::size_t at = open_.back().as<node::Container>()
                                 ? open_.back().span.begin
                                 : std::min(skip_spaces(mask_, cursor_), source_.text().size());
      state_.error(
          {at, at}, "too-deep",
          fmt::format("lists, quotes and containers are nested more than {} deep", max_nesting),
          {"the rest of the file is not read"});
      state_.exempt.push_back({0, mask_.size()});
      while (open_.size() > 1) close();
    } else {
      report_unplaced();
    }
    open_.front().span = {0, source_.text().size()};
    return std::move(open_.front());
  }

 private:
  static BlockReader& self(void* reader) { return *static_cast<BlockReader*>(reader); }

  [[nodiscard]] bool within_limit() const { return open_.size() <= max_nesting + 1; }

  bool enter(MD_BLOCKTYPE type, void* detail) {
    finish_leaf();
    leaf_ = type;
    if (type == MD_BLOCK_QUOTE) {
      open(node::Quote{});
    } else if (type == MD_BLOCK_UL) {
      open(node::List{false, 1, static_cast<MD_BLOCK_UL_DETAIL*>(detail)->is_tight != 0});
    } else if (type == MD_BLOCK_OL) {
      const auto& list = *static_cast<MD_BLOCK_OL_DETAIL*>(detail);
      open(node::List{true, list.start, list.is_tight != 0});
    } else if (type == MD_BLOCK_LI) {
      open(node::Item{});
    } else if (type == MD_BLOCK_H) {
      level_ = static_cast<int>(static_cast<MD_BLOCK_H_DETAIL*>(detail)->level);
    } else if (type == MD_BLOCK_HR) {
      add({node::Rule{}, {cursor_, cursor_}, {}});
    }
    return within_limit();
  }

  bool leave(MD_BLOCKTYPE type) {
    if (type == MD_BLOCK_H && lines_.empty())
      add({node::Heading{level_, {}}, {cursor_, cursor_}, {}});
    finish_leaf();
    if (!within_limit()) return false;
    const bool nests =
        type == MD_BLOCK_QUOTE || type == MD_BLOCK_UL || type == MD_BLOCK_OL || type == MD_BLOCK_LI;
    if (!nests && type != MD_BLOCK_DOC) return true;
    while (open_.back().as<node::Container>()) {
      state_.error(open_.back().span, "unclosed-container", "this container is never closed",
                   {"end it with a line of `:::`, in the same list item or quote"});
      close();
    }
    if (nests && open_.size() > 1) close();
    return true;
  }

  template <class Kind>
  void open(Kind kind) {
    open_.push_back({std::move(kind), {cursor_, cursor_}, {}});
    at_start_ = true;
  }

  void close() {
    Node node = std::move(open_.back());
    open_.pop_back();
    at_start_ = false;
    if (!node.as<node::Footnote>()) node.span.end = std::max(node.span.end, cursor_);
    if (node.as<node::Quote>() || node.as<node::List>() || node.as<node::Item>()) {
      if (!node.children.empty()) node.span.begin = node.children.front().span.begin;
    }
    if (const auto* list = node.as<node::List>(); list != nullptr && list->tight) {
      for (Node& item : node.children) {
        if (item.as<node::Item>()) unwrap_paragraphs(item);
      }
    }
    add(std::move(node));
  }

  void add(Node node) { open_.back().children.push_back(std::move(node)); }

  /// Notes the line that a run of text is in. md4c makes up line ends and indentation itself.
  void add_text(std::string_view text) {
    if (std::less<>()(text.data(), mask_.data()) || !std::less<>()(text.data(), &mask_.back())) {
      if (leaf_ == MD_BLOCK_CODE) code_ += text;
      return;
    }
    auto begin = static_cast<std::size_t>(text.data() - mask_.data());
    text_end_ = begin + text.size();
    if (!lines_.empty() && begin <= lines_.back().end) return;
    if (byte_at(mask_, begin - 1) == '<') --begin;  // md4c took the line's start for an autolink.
    lines_.push_back({begin, mask_.find('\n', begin)});
    if (leaf_ == MD_BLOCK_CODE) code_ += source_.slice(lines_.back());
  }

  [[nodiscard]] const Lifted* lifted_in(Span line) const {
    const auto found =
        prepass_.lifted.lower_bound(line.begin - std::min<std::size_t>(line.begin, 2));
    return found != prepass_.lifted.end() && found->first < line.end ? &found->second : nullptr;
  }

  /// Reads the lines gathered for one block. Lifted lines part it: md4c takes one for more of the
  /// same if it is indented far or follows HTML.
  void finish_leaf() {
    const MD_BLOCKTYPE leaf = std::exchange(leaf_, MD_BLOCK_P);
    std::vector<Span> run;
    if (leaf == MD_BLOCK_CODE) add_indented_code();
    for (Span line : std::exchange(lines_, {})) {
      cursor_ = line.end;
      const Lifted* lifted = lifted_in(line);
      start_item(line);
      if (lifted != nullptr) line.end = std::max(line.begin, lifted->span.begin);
      if (trimmed(source_.text(), line).size() > 0 || (leaf == MD_BLOCK_HTML && !lifted))
        run.push_back(line);
      if (lifted == nullptr) continue;
      add_leaf(leaf == MD_BLOCK_HTML ? leaf : MD_BLOCK_P, std::exchange(run, {}));
      if (within_limit()) add_lifted(*lifted);
    }
    add_leaf(leaf, std::move(run));
  }

  /// Takes the mark of a footnote, task or alert from the first line of an item or quote.
  void start_item(Span& line) {
    if (!std::exchange(at_start_, false)) return;
    Node& parent = open_.back();
    if (auto* quote = std::get_if<node::Quote>(&parent.data))
      return take_alert(source_, line, *quote);
    auto* item = std::get_if<node::Item>(&parent.data);
    if (item == nullptr) return;
    const auto footnote = prepass_.footnotes.find(line.begin - 4);
    if (footnote == prepass_.footnotes.end()) return take_task(source_, line, *item);
    const Span mark = footnote->second;
    parent = start_footnote(state_, source_.slice({mark.begin + 2, mark.end - 2}), mark);
    line.begin = mark.end;
  }

  void add_leaf(MD_BLOCKTYPE leaf, std::vector<Span> lines) {
    if (lines.empty()) return;
    if (leaf == MD_BLOCK_H) return add_heading(std::move(lines));
    if (leaf == MD_BLOCK_HTML) {
      Excerpt html = joined(source_, lines);
      html.append("\n", {lines.back().end, lines.back().end});
      return add_html(html);
    }
    const Lines all(lines);
    std::size_t prose = 0;
    while (prose < all.size() && !starts_table(source_, all.subspan(prose))) ++prose;
    if (prose > 0) {
      const Excerpt text = joined(source_, all.first(prose));
      add({node::Paragraph{}, text.origin(), read_inlines(state_, text)});
    }
    if (prose < all.size()) add(read_markdown_table(state_, all.subspan(prose)));
  }

  void add_html(const Excerpt& text) {
    node::Html html = read_html(state_, text);
    html.block = true;
    add({std::move(html), text.origin(), {}});
  }

  void add_heading(std::vector<Span> lines) {
    if (byte_at(mask_, text_end_) != '>')
      lines.back().end = std::max(lines.back().begin, text_end_);
    Excerpt text = trimmed(joined(source_, lines));
    const Span span = text.origin();
    node::Heading heading{level_, {}};
    if (const std::size_t brace = find_trailing_id(text.text()); brace != nowhere) {
      heading.id = part_of(text.text(), {brace + 2, text.text().size() - 1});
      text = text.slice(0, brace);
    }
    state_.last_placement.reset();
    add({std::move(heading), span, read_inlines(state_, text)});
  }

  void add_indented_code() {
    if (lines_.empty()) return;
    for (const Span line : lines_) {
      if (const Lifted* lifted = lifted_in(line)) {
        placed_.insert(lifted);
        report_indented(*lifted);
      } else if (const std::size_t at = source_.slice(line).find("](="); at != nowhere) {
        state_.warn({line.begin + at, line.begin + at + 3}, "indented-block",
                    "this line is indented so far that it is code, and its claim is not checked",
                    {"line it up with the text above; to show it as it is, put it in a fence"});
      }
    }
    const Span span{lines_.front().begin, lines_.back().end};
    cursor_ = span.end;
    lines_.clear();
    state_.exempt.push_back(span);
    add({node::CodeBlock{{}, std::exchange(code_, {})}, span, {}});
  }

  void report_indented(const Lifted& lifted) {
    const bool matters = lifted.kind == Lifted::Kind::container ||
                         std::any_of(lifted.fences.begin(), lifted.fences.end(), is_galley_fence);
    if (!matters) return;
    state_.error(lifted.span, "indented-block",
                 "this is indented so far that Markdown only shows it, as plain code",
                 {"line it up with the text above; to show it as it is, put it in a longer fence"});
  }

  void add_lifted(const Lifted& lifted) {
    placed_.insert(&lifted);
    if (lifted.kind == Lifted::Kind::html) return add_html(lifted.text);
    for (const FencedBlock& fence : lifted.fences) {
      if (auto node = read_fence(state_, fence)) add(std::move(*node));
    }
    if (lifted.kind != Lifted::Kind::container) return;
    if (auto container = read_container_line(state_, lifted.text)) {
      open_.push_back(std::move(*container));
    } else if (open_.back().as<node::Container>()) {
      close();
    } else {
      state_.error(
          lifted.span, "stray-container-end", "this `:::` closes nothing",
          {"a container opens with `::: KIND`, and closes in the same list item or quote"});
    }
  }

  /// No known input does this, but a snippet must never be lost in silence.
  void report_unplaced() {
    for (const auto& [begin, lifted] : prepass_.lifted) {
      if (placed_.contains(&lifted)) continue;
      state_.error(lifted.span, "misplaced-block", "this block cannot be read where it stands",
                   {"put a blank line before it"});
    }
  }

  ParseState& state_;
  const SourceText& source_;
  const Prepass& prepass_;
  std::string mask_;
  std::vector<Node> open_;
  std::set<const Lifted*> placed_;
  std::size_t cursor_ = 0;  ///< The end of the last line read.

  // The block whose lines are being gathered.
  MD_BLOCKTYPE leaf_ = MD_BLOCK_P;
  int level_ = 1;
  std::vector<Span> lines_;
  std::size_t text_end_ = 0;
  std::string code_;
  bool at_start_ = false;  ///< The next line is the first of an item or quote.
};

}  // namespace

Node read_blocks(ParseState& state, const Prepass& prepass) {
  return BlockReader(state, prepass).run();
}

}  // namespace galley
