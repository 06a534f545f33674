#include "galley/check/passages.hpp"

#include <algorithm>
#include <utility>

#include "galley/base/html_scanner.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/tree.hpp"

namespace galley {
namespace {

/// Whether a table's first column only numbers its rows.
bool numbers_its_rows(const Node& table) {
  for (std::size_t row = 0; row < table.children.size(); ++row) {
    if (table.children[row].children.empty()) return false;
    const std::string cell(trim(plain_text(table.children[row].children.front())));
    const bool fits = row == 0 ? is_among(ascii_lower(cell), {"#", "no", "no.", "序号", "编号"})
                               : cell == std::to_string(row);
    if (!fits) return false;
  }
  return true;
}

class PassageReader {
 public:
  explicit PassageReader(const Page& page) : page_(page) {}

  std::vector<Passage> read() && {
    for (const Excerpt& text : page_.title_texts)
      passages_.push_back({Passage::Kind::heading, false, text, true});
    read_block(page_.root);
    return std::move(passages_);
  }

 private:
  void end_passage() {
    if (!text_.text().empty()) passages_.push_back({kind_, given_, std::exchange(text_, {})});
  }

  void read_children(const Node& parent) {
    for (const Node& child : parent.children) read_node(child);
  }

  void read_block(const Node& block) {
    end_passage();
    const auto* container = block.as<node::Container>();
    const bool gives = container != nullptr && container->kind == node::Container::Kind::given;
    const bool was_given = std::exchange(given_, given_ || gives);
    kind_ = block.as<node::Heading>() != nullptr ? Passage::Kind::heading : Passage::Kind::prose;
    if (block.as<node::Table>() != nullptr && numbers_its_rows(block)) {
      for (const Node& row : block.children) {
        std::for_each(row.children.begin() + 1, row.children.end(),
                      [&](const Node& cell) { read_block(cell); });
      }
    } else {
      read_children(block);
    }
    end_passage();
    if (const auto* slot = block.as<node::FigureSlot>()) read_labels(page_.figures[slot->index]);
    kind_ = Passage::Kind::prose;
    given_ = was_given;
    // An inline `<code>` that is never closed must not hide the rest of the page.
    html_ = {};
  }

  void read_node(const Node& item) {
    if (const auto* link = item.as<node::Link>()) read_title(page_.links[link->index]);
    if (const auto* image = item.as<node::Image>()) read_title(page_.links[image->index]);

    if (const auto* run = item.as<node::Text>()) {
      if (!html_.in_code()) text_.append(run->text);
    } else if (const auto* math = item.as<node::Math>()) {
      read_math(*math);
      text_.append(opaque_mark, item.span);
    } else if (const auto* html = item.as<node::Html>()) {
      if (html->block) end_passage();
      read_html(html->html);
      if (html->block) end_passage();
    } else if (item.as<node::Break>() != nullptr) {
      text_.append("\n", item.span);
    } else if (item.as<node::Image>() != nullptr) {
      text_.append(" ", item.span);
      read_children(item);
      text_.append(" ", item.span);
    } else if (item.as<node::Code>() || item.as<node::Claim>() || item.as<node::Citation>() ||
               item.as<node::FootnoteReference>() ||
               (item.as<node::Link>() && item.children.empty())) {
      text_.append(opaque_mark, item.span);
    } else if (item.as<node::Emphasis>() || item.as<node::Strong>() ||
               item.as<node::Strikethrough>() || item.as<node::Link>() ||
               item.as<node::IndexTerm>()) {
      read_children(item);
    } else {
      read_block(item);
    }
  }

  /// A title with escapes, or from a link's definition, is placed at the whole link.
  void read_title(const Link& link) {
    if (link.title.empty()) return;
    const std::size_t found = page_.source.slice(link.span).rfind(link.title);
    const std::size_t begin = link.span.begin + found;
    Excerpt title;
    title.append(link.title,
                 found == std::string::npos ? link.span : Span{begin, begin + link.title.size()});
    passages_.push_back({Passage::Kind::prose, given_, std::move(title)});
  }

  void read_labels(const Figure& figure) {
    for (const Excerpt& label : figure.label_texts) {
      passages_.push_back({Passage::Kind::prose, given_, label, true});
    }
    const auto* diagram = std::get_if<Diagram>(&figure.body);
    if (diagram == nullptr || diagram->borrowed) return;
    for (const Excerpt& label : diagram->label_texts) {
      passages_.push_back({Passage::Kind::prose, given_, label});
    }
  }

  void read_math(const node::Math& math) {
    Excerpt tex;
    for (const auto [span, claim] : tex_parts(math)) {
      if (claim == nullptr)
        tex.append(math.tex, span);
      else
        tex.append(opaque_mark, math.tex.origin(claim->whole.begin, claim->whole.end));
    }
    passages_.push_back({Passage::Kind::math, given_, std::move(tex)});
  }

  void read_html(const Excerpt& html) {
    const auto text_at = [&](Span span) {
      return decode_entities(html.slice(span.begin, span.end));
    };
    for (const HtmlToken& token : html_.scan(html.text())) {
      if (token.in_code) continue;
      if (token.kind == HtmlToken::Kind::text) text_.append(text_at(token.span));
      if (!token.name.empty()) follow_tag(token, html.origin(token.span.begin, token.span.end));
      // Each is a passage of its own, and leaves whole the one that the tag stands in.
      for (const auto& [name, value] : token.attributes) {
        if (name == "alt" || name == "title") passages_.push_back({kind_, given_, text_at(value)});
      }
    }
  }

  void follow_tag(const HtmlToken& tag, Span origin) {
    const std::string& name = tag.name;
    const bool closes = tag.kind == HtmlToken::Kind::end_tag;
    if (is_code_element(name)) {
      text_.append(opaque_mark, origin);
    } else if (name == "sup" || name == "sub") {
      if (!closes) text_.append(name == "sup" ? "^" : "_", origin);
    } else if (name == "br") {
      text_.append("\n", origin);
    } else if (!is_among(name, {"a", "abbr", "b", "em", "i", "mark", "s", "small", "span", "strong",
                                "u", "var"})) {
      end_passage();
      if (name.size() == 2 && name[0] == 'h' && is_digit(code_point_at(name, 1).value)) {
        kind_ = closes ? Passage::Kind::prose : Passage::Kind::heading;
      }
    }
  }

  const Page& page_;
  std::vector<Passage> passages_;
  Excerpt text_;
  Passage::Kind kind_ = Passage::Kind::prose;
  bool given_ = false;
  HtmlScanner html_;
};

}  // namespace

std::vector<Passage> passages_of(const Page& page) { return PassageReader(page).read(); }

}  // namespace galley
