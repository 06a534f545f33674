#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "galley/base/text.hpp"
#include "galley/render/html/chapter_html.hpp"
#include "galley/render/reading.hpp"
#include "galley/render/references.hpp"

namespace galley {

/// Writes the text within the lines of one chapter, and holds the HTML written so far.
/// ExhibitHtmlWriter adds code and figures to it, and chapter_html.cpp the other blocks.
class InlineHtmlWriter : protected ChapterView {
 public:
  InlineHtmlWriter(const Edition& edition, std::size_t chapter, const Addresses& addresses)
      : ChapterView(edition, chapter), addresses_(addresses) {}

 protected:
  virtual ~InlineHtmlWriter() = default;

  /// Where inlines stand, which decides what they may hold.
  enum class Setting {
    text,
    control,  ///< Inside a link or summary: nothing else may take the focus.
    label,    ///< A copy of a heading: no ids either.
  };

  /// Hands a node to the `write` for its kind.
  virtual void write(const Node& item) = 0;
  virtual void write(std::span<const Node> nodes) = 0;
  void write_in(Setting setting, std::span<const Node> nodes);
  /// The inlines in Setting::label. Nothing is written.
  std::string copy_of(std::span<const Node> nodes);
  void wrap(std::string_view tag, const Node& item);
  void text(std::string_view plain) { out_ += escape_html(plain); }
  [[nodiscard]] std::string id_attribute(std::string_view name) const;
  /// Gives the page's anchors in ready-made HTML the ids that they have in this document.
  [[nodiscard]] std::string with_document_ids(std::string html) const;

  void write(const node::Text& run, const Node&) { text(run.text.text()); }
  void write(const node::Emphasis&, const Node& item) { wrap("em", item); }
  void write(const node::Strong&, const Node& item) { wrap("strong", item); }
  void write(const node::Strikethrough&, const Node& item) { wrap("del", item); }
  void write(const node::Code& code, const Node&);
  void write(const node::Link& reference, const Node& item);
  /// Whether a link is one word in brackets, such as "(try)", which only asks for a click.
  [[nodiscard]] bool is_bare_prompt(const Node& link) const;
  void write_lab_settings(const std::string& settings, const std::string& address);
  void write(const node::Image& image, const Node& item);
  void write_image(const node::Image& image, const Node& item);
  void write(const node::IndexTerm& term, const Node& item);
  void write(const node::Claim& claim, const Node& item);
  void write(const node::Math& math, const Node& item);
  void write(const node::FootnoteReference& reference, const Node&);
  void write(const node::Citation& citation, const Node&);
  void write(const node::Break& line_break, const Node&);
  /// Writes the first node on one line with the punctuation around it, and the text that follows.
  /// Returns how many nodes that was.
  std::size_t write_with_punctuation(std::span<const Node> nodes);
  void write_citations(std::span<const Node> citations);
  /// What the pop-up shows of a claim; empty if the claim is not to be marked.
  std::string claim_attributes(std::size_t index);

  /// KaTeX's HTML, with the address of each `\eqref`.
  [[nodiscard]] std::string with_references(std::string html, const node::Math& math) const;

  const InterfaceWords& words_ = edition_.words;
  const Addresses& addresses_;

  ChapterHtml result_;
  std::string& out_ = result_.html;
  Setting setting_ = Setting::text;
  Citations citations_{edition_};
  std::map<int, int> footnote_mentions_;  ///< How many so far, by number.
};

}  // namespace galley
