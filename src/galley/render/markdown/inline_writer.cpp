#include "galley/render/markdown/inline_writer.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/render/book_index.hpp"
#include "galley/render/html/tags.hpp"
#include "galley/render/markdown/gfm.hpp"
#include "galley/typeset/typesetting.hpp"

namespace galley::markdown {
namespace {

/// Marks do not work between punctuation inside and a letter outside, as in `**注意：**这里`.
std::string emphasise(const std::string& inner, std::string_view mark, std::string_view tag,
                      char32_t before, char32_t after) {
  const bool opens = before != '*' && (is_word(code_point_at(inner, 0).value) || !is_word(before));
  const bool closes = is_word(code_point_before(inner, inner.size()).value) || !is_word(after);
  return opens && closes ? fmt::format("{0}{1}{0}", mark, inner)
                         : fmt::format("<{0}>{1}</{0}>", tag, inner);
}

/// GitHub reads `$…$` only between spaces, and as Markdown first; $`…`$ is safe anywhere.
std::string formula(const Typesetting& typesetting, const node::Math& math, char32_t before,
                    char32_t after) {
  const std::string tex = replace_all(trim(typesetting.expanded_tex(math)), "\n", " ");
  if (math.display) {
    return (math.id.empty() ? "" : anchor(math.id)) + "$$" + tex +
           formula_tag(math.tagged ? "" : math.number) + "$$";
  }
  bool plain =
      (before == 0 || before == '(' || is_space(before)) && after < 0x80 && !is_word(after);
  for (std::size_t at = 0; at < tex.size(); ++at) {
    const char32_t next = code_point_at(tex, at + 1).value;
    const bool escape_sequence = tex[at] == '\\' && !is_letter(next);
    const bool may_emphasise =
        tex[at] == '*' || (tex[at] == '_' && !is_word(code_point_before(tex, at).value));
    if (escape_sequence || may_emphasise || (tex[at] == '<' && is_letter(next))) plain = false;
  }
  return plain ? "$" + tex + "$" : "$`" + tex + "`$";
}

/// GitHub drops a `style`, and `width` is in pixels or per cent.
std::string html_length(std::string_view length) {
  static const std::map<std::string_view, double> pixels{
      {"px", 1}, {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"pt", 96.0 / 72}, {"em", 16}};
  if (length.empty() || length.ends_with('%')) return std::string(length);
  const double number = take_number<double>(length).value_or(0);
  return fmt::format("{:.0f}", number * value_in(pixels, length, 1));
}

}  // namespace

std::string chapter_file(const Edition& edition, std::size_t chapter) {
  return edition.folder + edition.book.chapters[chapter].key + ".md";
}

std::string InlineWriter::write(std::span<const Node> nodes) {
  std::string text;
  while (!nodes.empty()) {
    if (const auto cited = leading_citations(nodes); !cited.empty()) {
      if (text.ends_with('!') && edition_.book_references) text.insert(text.size() - 1, "\\");
      text += write_citations(cited);
      nodes = nodes.subspan(cited.size());
      continue;
    }
    const char32_t after = nodes.size() > 1 ? code_point_at(plain_text(nodes[1]), 0).value : 0;
    const std::string piece =
        write(nodes.front(), code_point_before(text, text.size()).value, after);
    // "Look!" and a link after it must not become an image.
    if (text.ends_with('!') && piece.starts_with('[')) text.insert(text.size() - 1, "\\");
    text += piece;
    nodes = nodes.subspan(1);
  }
  return text;
}

std::string InlineWriter::write_copy(std::span<const Node> nodes) {
  in_copy_ = in_link_ = true;
  const std::string text = write(nodes);
  in_copy_ = in_link_ = false;
  return replace_all(text, "\n", " ");
}

std::string InlineWriter::image(const node::Image& image, const std::string& alt) const {
  const Link& link = page_.links[image.index];
  if (image.width.empty() && image.height.empty())
    return "![" + escape(alt) + "]" + destination(address(link), link.title);
  return fmt::format("<img{} alt=\"{}\"{}{}{}>", attribute("src", address(link)), escape_html(alt),
                     attribute("title", link.title), attribute("width", html_length(image.width)),
                     attribute("height", html_length(image.height)));
}

std::string InlineWriter::write(const Node& item, char32_t before, char32_t after) {
  if (in_copy_ &&
      (item.as<node::FootnoteReference>() || item.as<node::Image>() || item.as<node::Html>()))
    return {};
  if (const auto* run = item.as<node::Text>()) return escape(run->text.text());
  if (const auto* code = item.as<node::Code>()) return code_span(code->code);
  if (const auto* math = item.as<node::Math>())
    return formula(edition_.checked.typesetting, *math, before, after);
  if (const auto* link = item.as<node::Link>()) return write_link(page_.links[link->index], item);
  if (const auto* written = item.as<node::Html>()) return html(*written);
  if (const auto* line_break = item.as<node::Break>()) return line_break->hard ? "\\\n" : "\n";
  if (const auto* note = item.as<node::FootnoteReference>())
    return fmt::format("[^{}]", note->number);
  if (const auto* picture = item.as<node::Image>()) return image(*picture, plain_text(item));
  if (const auto* term = item.as<node::IndexTerm>()) {
    const std::string mark = in_copy_ ? "" : anchor(term_id(page_, *term));
    if (item.children.size() != 1) return mark + write(item.children);
    return mark + write(item.children.front(), in_copy_ ? before : '>', after);
  }
  if (item.as<node::Claim>() && item.children.size() == 1)
    return write(item.children.front(), before, after);

  std::string inner = write(item.children);
  if (item.as<node::Emphasis>()) return emphasise(inner, "*", "em", before, after);
  if (item.as<node::Strong>()) return emphasise(inner, "**", "strong", before, after);
  if (item.as<node::Strikethrough>()) return emphasise(inner, "~~", "del", before, after);
  return inner;
}

std::string InlineWriter::write_link(const Link& link, const Node& item) {
  const bool outer = std::exchange(in_link_, true);
  const std::string text =
      item.children.empty() ? escape(edition_.link_text(link)) : write(item.children);
  in_link_ = outer;
  const std::string target = outer ? "" : address(link);
  return target.empty() ? text : "[" + text + "]" + destination(target, link.title);
}

std::string InlineWriter::write_citations(std::span<const Node> cited) {
  std::vector<std::string> parts;
  for (const Node& item : cited) {
    const auto& citation = *item.as<node::Citation>();
    parts.push_back(std::to_string(citations_.number_of(citation.key)));
    if (!citation.locator.text().empty()) parts.back() += ", " + escape(citation.locator.text());
  }
  std::string text = "\\[" + join(parts, "; ") + "\\]";
  if (!edition_.book_references || in_link_) return text;
  return "[" + text + "]" +
         destination(
             relative_link(chapter_file(edition_, index_), references_path(edition_, ".md")));
}

std::string InlineWriter::html(const node::Html& written) const {
  return relink_html(page_, written, [&](const Link& link) { return address(link); });
}

std::string InlineWriter::address(const Link& link) const {
  const std::string here = chapter_file(edition_, index_);
  if (link.kind == Link::Kind::file || link.kind == Link::Kind::download)
    return relative_link(here, site_path(link, edition_.book)) + file_fragment(link);
  if (link.kind != Link::Kind::page) return is_safe_url(link.destination) ? link.destination : "";
  const std::string file = relative_link(here, chapter_file(edition_, link.chapter));
  const std::string id = edition_.target_id(link);
  if (id.empty()) return file;
  return (link.chapter == index_ ? "" : file) + "#" + id;
}

}  // namespace galley::markdown
