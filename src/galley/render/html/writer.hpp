#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "galley/render/html/chapter_html.hpp"
#include "galley/render/reading.hpp"

namespace galley {

/// Writes one chapter as HTML. Its parts are in blocks.cpp, inlines.cpp and exhibits.cpp.
class HtmlWriter {
 public:
  HtmlWriter(const Edition& edition, std::size_t chapter, const Addresses& addresses);

  ChapterHtml finish() &&;

 private:
  /// Where inlines stand, which decides what they may hold.
  enum class Setting {
    text,
    control,  ///< Inside a link or summary: nothing else may take the focus.
    label,    ///< A copy of a heading: no ids either.
  };

  void write(const Node& item);
  void write(std::span<const Node> nodes);
  void write_in(Setting setting, std::span<const Node> nodes);
  /// Writes the nodes, and between them the output that belongs before offset `end`.
  void write_blocks(std::span<const Node> nodes, std::size_t end);
  void wrap(std::string_view tag, const Node& item);
  void text(std::string_view plain);
  [[nodiscard]] std::string id_attribute(std::string_view name) const;
  /// Gives the page's anchors in ready-made HTML the ids that they have in this document.
  [[nodiscard]] std::string with_document_ids(std::string html) const;

  // blocks.cpp
  void write(const node::Group&, const Node& item);
  void write(const node::Paragraph&, const Node& item);
  void write(const node::Heading& heading, const Node& item);
  void write(const node::Quote& quote, const Node& item);
  void write(const node::List& list, const Node& item);
  void write(const node::Item& entry, const Node& item);
  void write(const node::Rule&, const Node&);
  void write(const node::Html& html, const Node&);
  void write(const node::Table&, const Node& item);
  void write(const node::Row&, const Node& item);
  void write(const node::Cell& cell, const Node& item);
  void write(const node::Container& container, const Node& item);
  void write(const node::Footnote& footnote, const Node& item);
  void write_chapter_number();
  void write_container_title(const node::Container& container, const Node& title);
  void write_boxes(std::span<const Node> boxes);
  void write_footnotes(std::span<const Node> footnotes);
  void write_references();

  // inlines.cpp
  void write(const node::Text& run, const Node&);
  void write(const node::Emphasis&, const Node& item);
  void write(const node::Strong&, const Node& item);
  void write(const node::Strikethrough&, const Node& item);
  void write(const node::Code& code, const Node&);
  void write(const node::Link& reference, const Node& item);
  void write(const node::Image& image, const Node& item);
  void write(const node::Claim& claim, const Node& item);
  void write(const node::Math& math, const Node&);
  void write(const node::FootnoteReference& reference, const Node&);
  void write(const node::Citation& citation, const Node&);
  void write(const node::Break& line_break, const Node&);
  /// Writes the first node on one line with the punctuation around it, and the text that follows.
  /// Returns how many nodes that was.
  std::size_t write_with_punctuation(std::span<const Node> nodes);
  void write_citations(std::span<const Node> citations);
  /// What the pop-up shows of a claim; empty if the claim is not to be marked.
  std::string claim_attributes(std::size_t index);

  // exhibits.cpp
  void write(const node::CodeBlock& block, const Node&);
  void write(const node::SnippetSlot& slot, const Node&);
  void write(const node::FigureSlot& slot, const Node& item);
  void write_code(std::string_view code, std::string_view language,
                  std::span<const std::string> marks);
  void write_listing(std::size_t snippet, const std::string& id);
  void write_lab(std::size_t snippet, const LabView& view);
  void write_outputs_before(std::size_t offset);
  void write_output(std::string_view kind, const std::string& label, std::string_view output);
  void write_table(const FilledTable& table);
  void write_caption(const Figure& figure, const Node& item, const std::string& data_path);

  const Edition& edition_;
  const Words& words_;
  std::size_t index_;
  const Chapter& chapter_;
  const Page& page_;
  const Addresses& addresses_;

  ChapterHtml result_;
  std::string& out_ = result_.html;
  Setting setting_ = Setting::text;
  int nesting_ = 0;
  OutputQueue outputs_;
  Citations citations_;
  std::set<int> footnotes_referred_to_;
  std::set<std::size_t> snippets_written_;
};

}  // namespace galley
