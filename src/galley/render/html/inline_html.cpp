#include "galley/render/html/inline_html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "galley/base/html_scanner.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/render/book_index.hpp"
#include "galley/render/html/lab_settings.hpp"
#include "galley/render/html/line_breaks.hpp"
#include "galley/render/html/tags.hpp"
#include "galley/render/word_forms.hpp"

namespace galley {

void InlineHtmlWriter::write_in(Setting setting, std::span<const Node> nodes) {
  const Setting outer = std::exchange(setting_, std::max(setting, setting_));
  write(nodes);
  setting_ = outer;
}

std::string InlineHtmlWriter::copy_of(std::span<const Node> nodes) {
  std::string written = std::exchange(out_, {});
  write_in(Setting::label, nodes);
  return std::exchange(out_, std::move(written));
}

void InlineHtmlWriter::wrap(std::string_view tag, const Node& item) {
  out_.append("<").append(tag).append(">");
  write(item.children);
  out_.append("</").append(tag).append(">");
}

std::string InlineHtmlWriter::id_attribute(std::string_view name) const {
  if (name.empty() || setting_ == Setting::label) return {};
  return attribute("id", addresses_.id(index_, name));
}

std::string InlineHtmlWriter::with_document_ids(std::string html) const {
  if (!addresses_.is_print()) return html;
  std::set<std::size_t, std::greater<>> starts;
  const auto note = [&](Span id) {
    if (page_.anchor_ids.contains(decode_entities(part_of(html, id)))) starts.insert(id.begin);
  };
  constexpr std::string_view paint = "url(#";  // How SVG refers to a gradient or a marker.
  for (const HtmlToken& tag : HtmlScanner().scan(html)) {
    for (const auto& [name, value] : tag.attributes) {
      if (name == "id" || (name == "name" && tag.name == "a")) note(value);
      const std::size_t at = part_of(html, value).find(paint);
      if (at == nowhere) continue;
      const std::size_t id = value.begin + at + paint.size();
      note({id, std::min(html.find(')', id), value.end)});
    }
  }
  for (const std::size_t at : starts) html.insert(at, addresses_.id(index_, ""));
  return html;
}

void InlineHtmlWriter::write(const node::Break& line_break, const Node&) {
  out_ += line_break.hard ? "<br>\n" : "\n";
}

void InlineHtmlWriter::write(const node::Code& code, const Node&) {
  const Reference& reference = edition_.checked.reference;
  const auto symbol = reference.symbols.find(documented_name(code.code, reference));
  const std::string html = "<code>" + escape_html(code.code) + "</code>";
  if (symbol == reference.symbols.end() || setting_ != Setting::text || addresses_.is_print()) {
    out_ += html;
    return;
  }
  out_ += fmt::format("<a class=\"api\"{}>{}</a>",
                      attribute("href", addresses_.file("api/") + symbol->second), html);
}

void InlineHtmlWriter::write(const node::Link& reference, const Node& item) {
  const Link& link = page_.links[reference.index];
  const std::string address = setting_ == Setting::text ? addresses_.of(link) : "";
  if (!link.query.empty()) result_.needs.labs = true;
  const std::string automatic = item.children.empty() ? edition_.link_text(link) : "";
  const bool on_paper = addresses_.is_print() && !address.empty();
  const std::string settings = on_paper ? lab_settings_text(edition_, link) : "";
  if (!settings.empty() && is_bare_prompt(item)) return write_lab_settings(settings, address);

  const bool unbroken = is_short_quantity(automatic + plain_text(item));
  if (unbroken) out_ += "<span class=\"unbroken\">";
  // The classes tell page_references.js how much a reader needs the page.
  const char* kind = !on_paper                                            ? ""
                     : !settings.empty() || link.eqref != Link::Eqref::no ? "pageless"
                     : edition_.is_numbered(link) && !automatic.empty()   ? "numbered"
                                                                          : "";
  if (!address.empty()) {
    out_ += "<a" + attribute("class", kind) + attribute("href", address) +
            attribute("title", link.title) + ">";
  }
  text(automatic);
  write_in(Setting::control, item.children);
  if (!address.empty()) out_ += "</a>";
  if (unbroken) out_ += "</span>";
  if (settings.empty()) return;

  const AroundGap brackets = around_gap(words_("aside"));
  text(brackets.before);
  write_lab_settings(settings, address);
  text(brackets.after);
}

bool InlineHtmlWriter::is_bare_prompt(const Node& link) const {
  const std::string_view source = page_.source.text();
  const std::string words = plain_text(link);
  return (out_.ends_with("(") || out_.ends_with("（")) &&
         starts_with_any(source.substr(link.span.end), {")", "）"}) &&
         words.find_first_of(" \n0123456789") == std::string::npos &&
         std::ranges::all_of(link.children, &Node::as<node::Text>);
}

void InlineHtmlWriter::write_lab_settings(const std::string& settings, const std::string& address) {
  out_ += "<a class=\"lab-settings\"" + attribute("href", address) + ">" + escape_html(settings) +
          "</a>";
}

void InlineHtmlWriter::write(const node::Image& image, const Node& item) {
  if (setting_ == Setting::label) return text(plain_text(item));
  // Its text becomes an attribute, but the index must still lead here.
  for_each_of_kind<node::IndexTerm>(item, [&](const node::IndexTerm& term, const Node& whole) {
    out_ += "<span" + id_attribute(term_id(page_, term)) + "></span>";
    result_.terms[term_id(page_, term)] = copy_of(wording_of(whole));
  });
  write_image(image, item);
}

void InlineHtmlWriter::write_image(const node::Image& image, const Node& item) {
  const Link& link = page_.links[image.index];
  const std::string size = (image.width.empty() ? "" : "width:" + image.width + ";") +
                           (image.height.empty() ? "" : "height:" + image.height + ";");
  out_ += fmt::format("<img{} alt=\"{}\"{}{}>", attribute("src", addresses_.source_of(link)),
                      escape_html(image.alt + plain_text(item)), attribute("title", link.title),
                      attribute("style", size));
}

void InlineHtmlWriter::write(const node::IndexTerm& term, const Node& item) {
  if (setting_ == Setting::label) return write(item.children);
  const std::string id = term_id(page_, term);
  // A tall font reaches above its line, and so at the top of a page into the one before.
  out_ += addresses_.is_print()
              ? "<span class=\"indexed\"><span class=\"spot\"" + id_attribute(id) + "></span>"
              : "<span class=\"indexed\"" + id_attribute(id) + ">";
  write(item.children);
  out_ += "</span>";
  result_.terms[id] = copy_of(wording_of(item));
}

std::string InlineHtmlWriter::claim_attributes(std::size_t index) {
  const ClaimVerdict& verdict = edition_.verdicts(index_).claims.at(index);
  if (verdict.status != ClaimVerdict::Status::holds) return {};
  if (setting_ == Setting::label || addresses_.is_print()) return {};

  const std::string_view expression = trim(page_.claims[index].expression.text());
  std::string attributes =
      result_.marked_claims.insert(index).second ? id_attribute(claim_id(page_, index)) : "";
  attributes += attribute("title", fmt::format("{} → {}", expression, verdict.computed));
  attributes +=
      attribute("data-expression", expression) + attribute("data-value", verdict.computed);
  if (!verdict.sources.empty()) {
    const ClaimSource& first = verdict.sources.front();
    attributes += attribute("data-source", addresses_.code_of(index_, index, first));
    if (!edition_.shows(first.chapter, first.use.origin.snippet)) attributes += " data-hidden";
  }
  return attributes;
}

void InlineHtmlWriter::write(const node::Claim& claim, const Node& item) {
  const std::string attributes = claim_attributes(claim.index);
  const bool unbroken = is_short_quantity(plain_text(item));
  if (unbroken) out_ += "<span class=\"unbroken\">";
  if (attributes.empty()) {
    write(item.children);
  } else {
    out_ += fmt::format("<span class=\"claim\"{}{}>",
                        setting_ == Setting::text ? " tabindex=\"0\"" : "", attributes);
    write_in(Setting::control, item.children);
    out_ += "</span>";
  }
  if (unbroken) out_ += "</span>";
}

std::string InlineHtmlWriter::with_references(std::string html, const node::Math& math) const {
  for (std::size_t i = 0; i < math.references.size(); ++i) {
    const std::string mark = fmt::format(" href=\"eqref:{}\"", i);
    const std::string address =
        setting_ == Setting::text ? addresses_.of(page_.links[math.references[i].index]) : "";
    // Screen readers do not see the link, so it takes no focus. The MathML has the mark too.
    html = replace_all(html, "<a" + mark, "<a" + attribute("href", address) + " tabindex=\"-1\"");
    html = replace_all(html, mark, "");
  }
  return html;
}

void InlineHtmlWriter::write(const node::Math& math, const Node& item) {
  result_.needs.math = true;
  std::string html = with_references(edition_.checked.typesetting.formula(math).html, math);
  // A bare environment that KaTeX refused.
  if (html.empty()) html = escape_html(plain_tex(math));
  bool marked = false;
  for (std::size_t i = 0; i < math.claims.size(); ++i) {
    // KaTeX writes the attribute straight after the element's classes. A macro may repeat a claim,
    // and only the first gets the id.
    const std::string mark = fmt::format("\" data-claim=\"{}\"", i);
    for (auto at = html.find(mark); at != std::string::npos; at = html.find(mark, at + 1)) {
      const std::string attributes = claim_attributes(math.claims[i].index);
      if (attributes.empty()) break;
      html.replace(at, mark.size(), " claim\"" + attributes);
      marked = true;
    }
  }

  // Screen readers get the MathML, so a formula takes the focus in place of the claims in it.
  const char* focus =
      (marked || math.display) && setting_ == Setting::text ? " tabindex=\"0\"" : "";
  if (!math.display) {
    out_ +=
        fmt::format("<span class=\"math\"{}>{}</span>", focus,
                    is_short_formula(item) ? with_pieces_joined(html) : with_brackets_whole(html));
    return;
  }
  out_ += "<span class=\"equation\"" + id_attribute(math.id) + ">";
  for (const node::EquationLine& line : math.lines) {
    if (!line.id.empty()) out_ += "<span class=\"place\"" + id_attribute(line.id) + "></span>";
  }
  out_ += fmt::format("<span class=\"math scroll\"{}>{}</span>", focus, html);
  if (!math.number.empty() && !math.tagged)
    out_ += "<span class=\"equation-number\">(" + escape_html(math.number) + ")</span>";
  out_ += "</span>";
}

std::size_t InlineHtmlWriter::write_with_punctuation(std::span<const Node> nodes) {
  const auto* next = nodes.size() > 1 ? nodes[1].as<node::Text>() : nullptr;
  const std::string_view after = next != nullptr ? std::string_view(next->text.text()) : "";
  const std::size_t opening = opening_punctuation_size(out_);
  const std::size_t closing = closing_punctuation_size(after);
  const bool unbroken = opening + closing > 0;
  if (unbroken) out_.insert(out_.size() - opening, "<span class=\"unbroken\">");
  write(nodes.front());
  text(after.substr(0, closing));
  if (unbroken) out_ += "</span>";
  text(after.substr(closing));
  return next != nullptr ? 2 : 1;
}

void InlineHtmlWriter::write(const node::FootnoteReference& reference, const Node&) {
  if (setting_ == Setting::label) return;
  const std::string number = std::to_string(reference.number);
  const int mention = ++footnote_mentions_[reference.number];
  const std::string address = setting_ == Setting::text
                                  ? addresses_.place(index_, generated_id(page_, "note:" + number))
                                  : "";
  out_ += fmt::format("<sup class=\"note-mark\"{}>{}</sup>",
                      id_attribute(mention_id(page_, reference.number, mention)),
                      hyperlink(address, number));
}

void InlineHtmlWriter::write(const node::Citation& citation, const Node&) {
  const std::string address =
      setting_ == Setting::text ? addresses_.cited_work(index_, citation.key) : "";
  out_ += hyperlink(address, std::to_string(citations_.number_of(citation.key)));
  if (!citation.locator.text().empty()) text(", " + citation.locator.text());
}

void InlineHtmlWriter::write_citations(std::span<const Node> citations) {
  out_ += "<span class=\"citation\">[";
  for (const Node& citation : citations) {
    if (&citation != &citations.front()) out_ += "; ";
    write(citation);
  }
  out_ += "]</span>";
}

}  // namespace galley
