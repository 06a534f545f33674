#include "galley/check/passages.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/source/markdown/html.hpp"

namespace galley {
namespace {

void copy(const Excerpt& from, std::size_t begin, std::size_t end, Excerpt& to) {
  const std::string_view text = from.text();
  const Span origin = from.origin(begin, end);
  if (origin.size() == end - begin) {
    to.append(text.substr(begin, end - begin), origin);
    return;
  }
  for (std::size_t size = 0; begin < end; begin += size) {
    size = code_point_at(text, begin).size;
    to.append(text.substr(begin, size), from.origin(begin, begin + size));
  }
}

/// What the entity between `&` and `;` reads as. Of the named ones, only a few bear on numbers.
std::string entity_text(std::string_view name) {
  if (name.starts_with('#')) {
    const bool hexadecimal = name.size() > 1 && (name[1] == 'x' || name[1] == 'X');
    unsigned code = 0;
    std::from_chars(name.data() + (hexadecimal ? 2 : 1), name.data() + name.size(), code,
                    hexadecimal ? 16 : 10);
    return code > 0 && code <= 0x10ffff ? to_utf8(code) : " ";
  }
  if (name == "minus") return "−";
  if (name == "copy") return "©";
  if (name == "times") return "×";
  return name.ends_with("sp") ? " " : std::string(opaque_mark);
}

/// The offset just past the tag or comment that opens at `begin`.
std::size_t end_of_tag(std::string_view html, std::size_t begin) {
  if (html.substr(begin).starts_with("<!--")) {
    return std::min(html.find("-->", begin), html.size() - 3) + 3;
  }
  for (std::size_t at = begin; at < html.size(); ++at) {
    if (html[at] == '>') return at + 1;
    if ((html[at] == '"' || html[at] == '\'') && html[at - 1] == '=') {
      at = std::min(html.find(html[at], at + 1), html.size());
    }
  }
  return html.size();
}

bool opens_tag(std::string_view html, std::size_t at) {
  const char32_t next = code_point_at(html, at + 1).value;
  return html[at] == '<' &&
         (next == '/' || next == '!' || next == '?' || (next < 0x80 && is_letter(next)));
}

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
    code_element_.clear();
  }

  void read_node(const Node& item) {
    if (const auto* link = item.as<node::Link>()) read_title(page_.links[link->index]);
    if (const auto* image = item.as<node::Image>()) read_title(page_.links[image->index]);

    if (const auto* run = item.as<node::Text>()) {
      if (code_element_.empty()) copy(run->text, 0, run->text.text().size(), text_);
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
               item.as<node::Strikethrough>() || item.as<node::Link>()) {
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
    const auto* diagram = std::get_if<Diagram>(&figure.body);
    if (diagram == nullptr || diagram->borrowed) return;
    for (const Excerpt& label : diagram->label_texts) {
      passages_.push_back({Passage::Kind::prose, given_, label});
    }
  }

  void read_math(const node::Math& math) {
    Excerpt tex;
    std::size_t offset = 0;
    for (const node::MathClaim& claim : math.claims) {
      if (offset < claim.whole.begin) copy(math.tex, offset, claim.whole.begin, tex);
      tex.append(opaque_mark, math.tex.origin(claim.whole.begin, claim.whole.end));
      offset = claim.whole.end;
    }
    if (offset < math.tex.text().size()) copy(math.tex, offset, math.tex.text().size(), tex);
    passages_.push_back({Passage::Kind::math, given_, std::move(tex)});
  }

  void read_html(const Excerpt& html) {
    const std::string_view text = html.text();
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
      if (opens_tag(text, at) && (!in_raw_element() || text[at + 1] == '/')) {
        end = end_of_tag(text, at);
        follow_tag(html, at, end);
        continue;
      }
      end = std::min(text.find('<', at + 1), text.size());
      if (code_element_.empty()) copy_html_text(html, at, end);
    }
  }

  void copy_html_text(const Excerpt& html, std::size_t at, std::size_t end) {
    const std::string_view text = std::string_view(html.text()).substr(0, end);
    for (std::size_t size = 0; at < end; at += size) {
      size = code_point_at(text, at).size;
      std::string piece(text.substr(at, size));
      if (text[at] == '&') {
        const std::size_t stop = text.find_first_of("; \n&", at + 1);
        if (stop != std::string_view::npos && text[stop] == ';') {
          size = stop + 1 - at;
          piece = entity_text(text.substr(at + 1, size - 2));
        }
      }
      text_.append(piece, html.origin(at, at + size));
    }
  }

  [[nodiscard]] bool in_raw_element() const { return is_among(code_element_, {"script", "style"}); }

  void follow_tag(const Excerpt& html, std::size_t begin, std::size_t end) {
    const std::string tag = ascii_lower(html.text().substr(begin, end - begin));
    if (tag.starts_with("<!") || tag.starts_with("<?")) return;
    const bool closes = tag.starts_with("</");
    const std::size_t name_begin = closes ? 2 : 1;
    const std::string name =
        tag.substr(name_begin, tag.find_first_of(" \t\n/>", name_begin) - name_begin);
    const Span origin = html.origin(begin, end);

    if (!code_element_.empty()) {
      if (closes && name == code_element_) code_element_.clear();
    } else if (is_among(name, {"code", "pre", "kbd", "samp", "tt", "script", "style"})) {
      if (!closes && !tag.ends_with("/>")) code_element_ = name;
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
    if (code_element_.empty()) read_shown_attributes(html, begin);
  }

  /// Each is a passage of its own, and leaves whole the one that the tag stands in.
  void read_shown_attributes(const Excerpt& html, std::size_t tag_begin) {
    const auto tag = read_tag(html.text(), tag_begin);
    if (!tag) return;
    Excerpt around = std::exchange(text_, {});
    for (const auto& [name, value] : tag->attributes) {
      if (name != "alt" && name != "title") continue;
      copy_html_text(html, value.begin, value.end);
      end_passage();
    }
    text_ = std::move(around);
  }

  const Page& page_;
  std::vector<Passage> passages_;
  Excerpt text_;
  Passage::Kind kind_ = Passage::Kind::prose;
  bool given_ = false;
  std::string code_element_;  ///< The open HTML element whose text is code, if any.
};

}  // namespace

std::vector<Passage> passages_of(const Page& page) { return PassageReader(page).read(); }

}  // namespace galley
