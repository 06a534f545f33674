#include "galley/source/markdown/inlines.hpp"

#include <fmt/format.h>
#include <md4c.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/limits.hpp"
#include "galley/source/markdown/citations.hpp"
#include "galley/source/markdown/claims.hpp"
#include "galley/source/markdown/equations.hpp"
#include "galley/source/markdown/footnotes.hpp"
#include "galley/source/markdown/html.hpp"
#include "galley/source/markdown/inline_mask.hpp"
#include "galley/source/markdown/link_definitions.hpp"

namespace galley {
namespace {

std::string code_span_text(std::string_view inner) {
  std::string code = replace_all(inner, "\n", " ");
  const bool padded = code.starts_with(' ') && code.ends_with(' ') && !trim(code).empty();
  return padded ? code.substr(1, code.size() - 2) : code;
}

/// The first and the last character that a reader sees of an inline node.
char32_t first_character(const Node& node) {
  if (const auto* run = node.as<node::Text>()) return code_point_at(run->text.text(), 0).value;
  return node.children.empty() ? 0 : first_character(node.children.front());
}

char32_t last_character(const Node& node) {
  if (const auto* run = node.as<node::Text>())
    return code_point_before(run->text.text(), run->text.text().size()).value;
  return node.children.empty() ? 0 : last_character(node.children.back());
}

bool is_cjk_stop(char32_t character) { return is_cjk(character) && !is_letter(character); }

bool is_needless_break(const Node& before, const Node& node, const Node& after) {
  const auto* line_break = node.as<node::Break>();
  if (line_break == nullptr || line_break->hard) return false;
  const char32_t left = last_character(before);
  const char32_t right = first_character(after);
  const auto is_quote = [](char32_t c) { return c == U'“' || c == U'”' || c == U'…' || c == U'—'; };
  return is_cjk_stop(left) || is_cjk_stop(right) ||
         (is_cjk(left) && (is_cjk(right) || is_quote(right))) || (is_quote(left) && is_cjk(right));
}

/// Drops the line breaks that would put a space into Chinese text, and joins adjacent text.
void tidy(std::vector<Node>& nodes) {
  std::vector<Node> kept;
  kept.reserve(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!kept.empty() && i + 1 < nodes.size() &&
        is_needless_break(kept.back(), nodes[i], nodes[i + 1])) {
      continue;
    }
    const auto* text = nodes[i].as<node::Text>();
    auto* previous = kept.empty() ? nullptr : std::get_if<node::Text>(&kept.back().data);
    if (text != nullptr && previous != nullptr) {
      previous->text.append(text->text);
      kept.back().span.end = nodes[i].span.end;
    } else {
      kept.push_back(std::move(nodes[i]));
    }
  }
  nodes = std::move(kept);
}

/// Builds nodes from md4c's reading of the mask. md4c gives no position for emphasis or links, but
/// between two runs of text there is only markup, so a cursor finds it.
class InlineReader {
 public:
  InlineReader(ParseState& state, const Excerpt& text, InlineKind kind)
      : state_(state),
        text_(text),
        scan_(scan_inlines(text.text(), kind)),
        mask_(mask_inlines(text.text(), scan_)),
        open_(1) {}

  std::vector<Node> run() && {
    report_open_formula();
    if (mask_.find_first_of("*_~[&\\\n") == nowhere) {
      add_run({0, mask_.size()});
    } else if (!parse()) {
      state_.error(origin({cursor_, cursor_}), "too-deep",
                   fmt::format("emphasis and links are nested more than {} deep", max_nesting));
      state_.exempt.push_back(text_.origin());
      open_.resize(1);
    }
    tidy(open_.front().children);
    return std::move(open_.front().children);
  }

 private:
  static InlineReader& self(void* reader) { return *static_cast<InlineReader*>(reader); }

  bool parse() {
    // The comma keeps the first line from being read as a block.
    input_ = definitions_used() + "\n, ";
    start_ = input_.size();
    input_.append(mask_).append("\n");
    MD_PARSER parser{};
    parser.flags = MD_FLAG_STRIKETHROUGH | MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS;
    parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* reader) {
      return self(reader).enter(type, detail) ? 0 : -1;
    };
    parser.leave_span = [](MD_SPANTYPE type, void*, void* reader) {
      self(reader).leave(type);
      return 0;
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* reader) {
      self(reader).add(type, text, size);
      return 0;
    };
    if (md_parse(input_.data(), static_cast<MD_SIZE>(input_.size()), &parser, this) != 0)
      return false;
    while (open_.size() > 1) leave(MD_SPAN_EM);
    return true;
  }

  [[nodiscard]] std::string definitions_used() const {
    std::string definitions;
    if (state_.link_definitions.empty()) return definitions;
    std::set<std::string> seen;
    for (const Span label : scan_.labels) {
      const auto found = state_.link_definitions.find(link_label(part_of(text_.text(), label)));
      const std::string_view masked = part_of(mask_, label);
      if (found == state_.link_definitions.end() || !seen.emplace(masked).second) continue;
      // Under its masked label, since that is how md4c meets it.
      definitions += fmt::format("[{}{}\n", masked, found->second);
    }
    return definitions;
  }

  void report_open_formula() {
    if (const auto begin = scan_.open_environment) {
      state_.warn(origin(*begin), "unclosed-math",
                  "this has no `\\end` in its paragraph, and is shown as text",
                  {"a formula cannot hold a blank line"});
    }
    const std::size_t at = scan_.open_formula.value_or(nowhere);
    if (at == nowhere || (at > 0 && text_.text()[at - 1] != '\n') || text_.text() == "$$$") return;
    state_.error(origin({at, at + 2}), "unclosed-math", "this `$$` has no partner in its paragraph",
                 {"a formula cannot hold a blank line; for a dollar sign, write `\\$`"});
  }

  [[nodiscard]] Span origin(Span span) const { return text_.origin(span.begin, span.end); }
  [[nodiscard]] Excerpt slice(Span span) const { return text_.slice(span.begin, span.end); }
  void push(Node node) { open_.back().children.push_back(std::move(node)); }

  /// Moves the cursor past the next of `marks`, and returns where it stood.
  std::size_t pass(std::string_view marks, std::size_t size = 1) {
    const std::size_t at = std::min(mask_.find_first_of(marks, cursor_), mask_.size());
    cursor_ = std::min(at + size, mask_.size());
    return at;
  }

  std::size_t pass_delimiter(MD_SPANTYPE type) {
    if (type != MD_SPAN_DEL) return pass("*_", type == MD_SPAN_EM ? 1 : 2);
    return pass("~", run_length(mask_, mask_.find('~', cursor_)));
  }

  bool enter(MD_SPANTYPE type, void* detail) {
    if (open_.size() > max_nesting) return false;
    Node& node = open_.emplace_back();
    if (type == MD_SPAN_A) {
      const auto& link = *static_cast<const MD_SPAN_A_DETAIL*>(detail);
      node.span.begin = pass("[");
      node.data = node::Link{add_link(link.href, link.title)};
    } else if (type == MD_SPAN_IMG) {
      const auto& image = *static_cast<const MD_SPAN_IMG_DETAIL*>(detail);
      node.span.begin = pass("!", 2);
      node.data = node::Image{add_link(image.src, image.title)};
    } else {
      node.span.begin = pass_delimiter(type);
      if (type == MD_SPAN_EM)
        node.data = node::Emphasis{};
      else if (type == MD_SPAN_DEL)
        node.data = node::Strikethrough{};
      else
        node.data = node::Strong{};
    }
    return true;
  }

  void leave(MD_SPANTYPE type) {
    if (open_.size() == 1) return;
    Node node = std::move(open_.back());
    open_.pop_back();
    const auto* link = node.as<node::Link>();
    const auto* image = node.as<node::Image>();
    if (link != nullptr || image != nullptr)
      pass_link_end();
    else
      pass_delimiter(type);
    node.span = origin({node.span.begin, cursor_});
    if (link != nullptr) state_.page.links[link->index].span = node.span;
    if (image != nullptr) state_.page.links[image->index].span = node.span;
    tidy(node.children);
    push(std::move(node));
  }

  void pass_link_end() {
    if (const auto end = scan_.link_ends.find(pass("]")); end != scan_.link_ends.end()) {
      cursor_ = end->second;
    } else if (byte_at(mask_, cursor_) == '[') {
      const std::size_t close = mask_.find_first_of("[]", cursor_ + 1);
      if (byte_at(mask_, close) == ']') cursor_ = close + 1;
    }
  }

  std::size_t add_link(const MD_ATTRIBUTE& destination, const MD_ATTRIBUTE& title) {
    state_.page.links.push_back(
        {.destination = decode_entities(std::string_view(destination.text, destination.size)),
         .title = decode_entities(std::string_view(title.text, title.size))});
    return state_.page.links.size() - 1;
  }

  void add(MD_TEXTTYPE type, const char* text, std::size_t size) {
    if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR) {
      const std::size_t at = pass("\n");
      return push({node::Break{type == MD_TEXT_BR}, origin({at, cursor_}), {}});
    }
    if (std::less<>()(text, input_.data()) || std::less<>()(&input_.back(), text + size)) return;
    const auto offset = static_cast<std::size_t>(text - input_.data());
    if (offset + size <= start_) return;
    const Span run{std::max(offset, start_) - start_, offset + size - start_};
    cursor_ = run.end;
    if (type != MD_TEXT_ENTITY) return add_run(run);
    push({node::Text{decode_entities(slice(run))}, origin(run), {}});
  }

  void add_text(Span span) {
    if (span.begin < span.end) push({node::Text{slice(span)}, origin(span), {}});
  }

  /// Adds a run of the mask as the text and atoms that it stands for.
  void add_run(Span run) {
    std::size_t at = std::max(run.begin, atoms_end_);
    for (; next_atom_ < scan_.atoms.size(); ++next_atom_) {
      const Atom& atom = scan_.atoms[next_atom_];
      if (atom.span.begin >= run.end) break;
      if (atom.span.begin < at) continue;  // Part of a link's label, which is not shown.
      add_text({at, atom.span.begin});
      add_atom(atom);
      at = atoms_end_ = atom.span.end;
    }
    add_text({at, run.end});
  }

  void add_atom(const Atom& atom) {
    const Span span = origin(atom.span);
    switch (atom.kind) {
      case Atom::Kind::code:
        state_.exempt.push_back(span);
        return push({node::Code{code_span_text(part_of(text_.text(), atom.inner))}, span, {}});
      case Atom::Kind::math:
      case Atom::Kind::bare_math:
      case Atom::Kind::display_math: {
        node::Math math = read_math(state_, slice(atom.inner));
        math.display = atom.kind != Atom::Kind::math;
        math.bare = atom.kind == Atom::Kind::bare_math;
        math.id = part_of(text_.text(), atom.extra);
        read_equation_marks(state_, math);
        return push({std::move(math), span, {}});
      }
      case Atom::Kind::eqref:
        return push(
            {node::Link{add_eqref(state_, slice(atom.inner).text(), span, Link::Eqref::loose)},
             span,
             {}});
      case Atom::Kind::tie:
        return push({node::Text{Excerpt(no_break_space, span)}, span, {}});
      case Atom::Kind::term:
        return push({node::IndexTerm{++state_.index_terms}, span,
                     InlineReader(state_, slice(atom.inner), InlineKind::term).run()});
      case Atom::Kind::claim:
        return add_claim(atom);
      case Atom::Kind::footnote:
        return push({node::FootnoteReference{note_footnote_label(state_, slice(atom.inner).text())},
                     span,
                     {}});
      case Atom::Kind::citation:
        for (Node& node : read_citations(state_, slice(atom.inner))) push(std::move(node));
        return;
      case Atom::Kind::url:
        return add_url(atom);
      case Atom::Kind::html:
        if (atom.extra.end > 0) return;  // It is part of the claim before it.
        if (is_named_tag(atom.span)) return add_text(atom.span);
        return push({read_html(state_, slice(atom.span)), span, {}});
    }
  }

  /// Whether a tag is only being talked about, as in "put the name in a <title> tag", and would
  /// hide what follows if it were taken for HTML.
  bool is_named_tag(Span span) {
    const auto tag = read_tag(text_.text(), span.begin);
    if (!tag || !hides_its_content(tag->name) || tag->name == "details") return false;
    if (tag->kind == HtmlToken::Kind::end_tag) return state_.open_elements[tag->name].empty();
    const auto ends_later = [&](const std::string& name) {
      const auto end = scan_.last_end_tags.find(name);
      return end != scan_.last_end_tags.end() && end->second > span.begin;
    };
    if (tag->name == "title") return !ends_later("svg");
    const bool is_word = span.size() == tag->name.size() + 2 &&
                         is_blank(byte_at(mask_, span.end)) &&
                         byte_at(text_.text(), span.end + 1) != '<';
    return is_word || !ends_later(tag->name);
  }

  void add_claim(const Atom& atom) {
    const std::size_t index = state_.page.claims.size();
    Claim& claim = state_.page.claims.emplace_back();
    claim.span = origin(atom.span);
    claim.text_span = {origin({atom.span.begin, atom.inner.begin}).end,
                       origin({atom.inner.end, atom.inner.end + 1}).begin};
    claim.expression = read_expression(slice(atom.extra));
    state_.exempt.push_back(origin({atom.inner.end, atom.extra.end}));
    std::vector<Node> text = InlineReader(state_, slice(atom.inner), InlineKind::claim_text).run();
    state_.page.claims[index].text = read_claim_text(text, state_.page.claims[index].text_span);
    push({node::Claim{index}, origin(atom.span), std::move(text)});
  }

  void add_url(const Atom& atom) {
    const auto is_link = [](const Node& node) {
      return node.as<node::Link>() || node.as<node::Image>();
    };
    if (std::ranges::any_of(open_, is_link)) return add_text(atom.inner);
    std::string address(part_of(text_.text(), atom.inner));
    if (address.starts_with("www."))
      address.insert(0, "http://");
    else if (!contains(address, ':'))
      address.insert(0, "mailto:");
    const Span span = origin(atom.span);
    state_.page.links.push_back({.span = span, .destination = address});
    push({node::Link{state_.page.links.size() - 1},
          span,
          {{node::Text{slice(atom.inner)}, origin(atom.inner), {}}}});
  }

  ParseState& state_;
  const Excerpt& text_;
  InlineScan scan_;
  std::string mask_;
  std::vector<Node> open_;  ///< The spans being read. Until one closes, its span is in the mask.
  std::string input_;
  std::size_t start_ = 0;  ///< Of the mask in `input_`.
  std::size_t cursor_ = 0;
  std::size_t next_atom_ = 0;
  std::size_t atoms_end_ = 0;
};

}  // namespace

std::vector<Node> read_inlines(ParseState& state, const Excerpt& text) {
  if (text.text().size() > max_paragraph_bytes) {
    state.error(text.origin(0, 1), "too-large",
                fmt::format("this paragraph is longer than {} KiB", max_paragraph_bytes >> 10),
                {"part it with blank lines"});
    state.exempt.push_back(text.origin());
    return {};
  }
  const std::size_t claims = state.page.claims.size();
  std::vector<Node> nodes = InlineReader(state, trimmed(text), InlineKind::prose).run();
  if (state.page.claims.size() > claims) note_surroundings(state.page.claims, nodes);
  return nodes;
}

}  // namespace galley
