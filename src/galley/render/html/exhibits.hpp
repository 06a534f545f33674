#pragma once

#include "galley/render/html/inline_html.hpp"
#include "galley/render/shown_text.hpp"

namespace galley {

/// Writes code, output, labs, figures and generated tables.
class ExhibitHtmlWriter : public InlineHtmlWriter {
 public:
  using InlineHtmlWriter::InlineHtmlWriter;

 protected:
  using InlineHtmlWriter::write;
  void write(const node::CodeBlock& block, const Node&);
  void write(const node::SnippetSlot& slot, const Node&);
  void write(const node::FigureSlot& slot, const Node& item);
  void write(const node::Captioned& captioned, const Node& item);
  void write_code(std::string_view code, std::string_view language,
                  std::span<const std::string> marks);
  void write_listing(std::size_t snippet, const std::string& id);
  void write_lab(std::size_t snippet, const LabView& view);
  void write_outputs_before(std::size_t offset);
  void write_input(std::size_t snippet, const std::string& id);
  /// What a snippet printed or threw.
  void write_result(std::size_t snippet);
  void write_output(std::string_view kind, const std::string& label, const ShownText& output);
  void write_text(std::string_view kind, const std::string& id, const std::string& label_html,
                  const ShownText& shown);
  /// False, with nothing written, unless the paragraph is a picture that code made.
  bool write_made_picture(const Node& paragraph);
  void write_table(const FilledTable& table);
  void write_caption(const std::string& label, const Node& item,
                     const std::string& data_links = {});
  /// Empty on paper.
  [[nodiscard]] std::string data_link(const std::string& path, const std::string& label) const;
  /// To the rows that a table shows, and to the whole if it has more.
  std::string table_data_links(const Figure& figure, const FilledTable& shown);

 private:
  OutputQueue outputs_;
  MachineNotes machines_{edition_, index_};
  std::set<std::size_t> snippets_written_;
};

}  // namespace galley
