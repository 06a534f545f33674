#include "galley/render/html/exhibits.hpp"

#include <fmt/format.h>

#include <variant>

#include "galley/base/text.hpp"
#include "galley/model/tree.hpp"
#include "galley/render/html/chunk_html.hpp"
#include "galley/render/html/tags.hpp"

namespace galley {
namespace {

/// A table of more rows scrolls within the page, under its heading.
constexpr std::size_t long_table_rows = 30;

}  // namespace

void ExhibitHtmlWriter::write_code(std::string_view code, std::string_view language,
                                   std::span<const std::string> marks) {
  const std::string html = edition_.checked.typesetting.code(code, language);
  const auto coloured = split_lines(html);
  Texts lines;
  for (const std::string_view line : split_lines(code))
    lines.push_back(code_line(is_marked(line, marks) ? "mark" : "span", coloured.at(lines.size())));
  out_ += code_block(lines, language);
}

void ExhibitHtmlWriter::write(const node::CodeBlock& block, const Node&) {
  if (block.language == "output")
    return write_output("output", words_(block.unchecked ? "unchecked" : "output"),
                        {printable(trim_right(block.code))});
  out_ +=
      block.unchecked
          ? "<div class=\"listing doubtful\">\n<p class=\"listing-heading\"><span class=\"remark\">" +
                escape_html(words_("unchecked")) + "</span></p>\n"
          : "<div class=\"listing\">\n";
  write_code(block.code, block.language, {});
  out_ += "</div>\n";
}

void ExhibitHtmlWriter::write(const node::SnippetSlot& slot, const Node&) {
  const Placement& placement = page_.placements[slot.index];
  const Snippet& snippet = chapter_.snippets[placement.snippet];
  const std::string id = snippets_written_.insert(placement.snippet).second ? snippet.anchor : "";
  if (const LabView* view = edition_.lab(index_, placement.snippet))
    return write_lab(placement.snippet, *view);

  if (!snippet.hidden) {
    if (snippet.kind == Snippet::Kind::input) {
      write_input(placement.snippet, id);
    } else {
      write_listing(placement.snippet, id);
    }
    outputs_.add(placement);
    write_outputs_before(0);
    for (const std::size_t sample : unplaced_samples(edition_, index_, placement.snippet)) {
      write_input(sample, "");
      write_result(sample);
    }
  } else if (!snippet.id.empty()) {
    out_ += "<div class=\"place\"" + id_attribute(id) + "></div>\n";
  }
}

void ExhibitHtmlWriter::write_listing(std::size_t snippet, const std::string& id) {
  const Snippet& code = chapter_.snippets[snippet];
  const bool doubtful = is_unchecked(code, edition_.checked.results, edition_.checked.reference) ||
                        !code.fails.empty();
  out_ +=
      fmt::format("<div class=\"listing{}\"{}>\n", doubtful ? " doubtful" : "", id_attribute(id));

  std::string heading;
  if (const std::string file = edition_.quoted_file(code); !file.empty()) {
    heading += "<span class=\"file\">" + escape_html(file) + "</span>";
  }
  for (const std::string& remark : edition_.remarks(index_, snippet)) {
    heading += "<span class=\"remark\">" + escape_html(remark) + "</span>";
  }
  if (code.chunk) {
    const ChunkGuide guide(edition_, index_, *code.chunk);
    ChunkHtml chunk(edition_, addresses_, guide);
    out_ += "<p class=\"listing-heading\">" + chunk.heading() + "</p>\n" + chunk.code(code.marks) +
            chunk.footer();
  } else {
    if (!heading.empty()) out_ += "<p class=\"listing-heading\">" + heading + "</p>\n";
    write_code(shown_code(code, edition_.checked.reference), "cpp", code.marks);
  }
  out_ += "</div>\n";
}

void ExhibitHtmlWriter::write_lab(std::size_t snippet, const LabView& view) {
  result_.needs.labs = true;
  if (addresses_.is_print()) out_ += "<div class=\"lab-still\">\n";
  out_ += with_document_ids(view.html) + "\n";
  if (addresses_.is_print()) {
    const std::string address = edition_.web_address(index_, chapter_.snippets[snippet].anchor);
    out_ += "<p class=\"lab-still-note\">" + escape_html(words_("lab-still")) + " " +
            hyperlink(address, escape_html(address)) + "</p>\n</div>\n";
  } else if (!chapter_.snippets[snippet].hidden) {
    out_ += "<details class=\"lab-source\">\n<summary>" + escape_html(words_("lab-code")) +
            "</summary>\n";
    write_listing(snippet, generated_id(page_, "code:" + chapter_.snippets[snippet].anchor));
    out_ += "</details>\n";
  }
}

void ExhibitHtmlWriter::write_input(std::size_t snippet, const std::string& id) {
  std::string label = escape_html(words_("input"));
  Texts remarks = edition_.remarks(index_, snippet);
  remarks.insert(remarks.begin(), edition_.quoted_file(chapter_.snippets[snippet]));
  for (const std::string& remark : remarks) {
    if (!remark.empty()) label += " <span class=\"remark\">" + escape_html(remark) + "</span>";
  }
  write_text("output input", id, label, shown_input(edition_, index_, snippet));
}

void ExhibitHtmlWriter::write_result(std::size_t snippet) {
  const SnippetResult& result = edition_.checked.results.chapters[index_].snippets[snippet];
  write_output("output", words_("output"), shown_standard_output(edition_, index_, snippet));
  write_output("output", words_("standard-error"), shown_standard_error(edition_, index_, snippet));
  const bool throws = chapter_.snippets[snippet].throws || chapter_.snippets[snippet].subject;
  write_output("output failure",
               words_(throws                 ? "throws"
                      : result.fails_to_link ? "linker-says"
                                             : "compiler-says"),
               {printable(trim_right(result.expected_failure))});
}

void ExhibitHtmlWriter::write_outputs_before(std::size_t offset) {
  for (const std::size_t snippet : outputs_.take_before(offset)) write_result(snippet);
  for (const std::string& note : machines_.take_before(offset)) {
    out_ += "<p class=\"machine\">" + escape_html(note) + "</p>\n";
  }
}

void ExhibitHtmlWriter::write_output(std::string_view kind, const std::string& label,
                                     const ShownText& output) {
  if (!trim(output.text).empty()) write_text(kind, "", escape_html(label), output);
}

void ExhibitHtmlWriter::write_text(std::string_view kind, const std::string& id,
                                   const std::string& label_html, const ShownText& shown) {
  out_ += fmt::format(
      "<div class=\"{}\"{}>\n<p class=\"output-label\">{}</p>\n"
      "<pre tabindex=\"0\"><samp>{}</samp></pre>\n",
      kind, id_attribute(id), label_html, escape_html(shown.text));
  if (!shown.path.empty()) {
    result_.files[shown.path] = shown.whole;
    out_ += "<p class=\"listing-links\"><span>" + escape_html(shown.note) + "</span>";
    if (!addresses_.is_print())
      out_ += " " + hyperlink(addresses_.file(shown.path), escape_html(words_("whole-text")));
    out_ += "</p>\n";
  }
  out_ += "</div>\n";
}

bool ExhibitHtmlWriter::write_made_picture(const Node& paragraph) {
  const Node* const image = made_picture(page_, paragraph);
  if (image == nullptr) return false;
  out_ += "<figure class=\"made\">";
  write_image(*image->as<node::Image>(), *image);
  if (!image->children.empty()) {
    out_ += "<figcaption>";
    write(image->children);
    out_ += "</figcaption>";
  }
  out_ += "</figure>\n";
  return true;
}

void ExhibitHtmlWriter::write(const node::FigureSlot& slot, const Node& item) {
  const Figure& figure = page_.figures[slot.index];
  const Drawing& drawing = edition_.drawing(index_, slot.index);
  if (std::holds_alternative<TableSpec>(figure.body)) {
    out_ += "<figure class=\"table\"" + id_attribute(figure.id) + ">\n";
    write_caption(edition_.figure_label(figure), item, table_data_links(figure, drawing.table));
    write_table(drawing.table);
  } else {
    result_.needs.figures = true;
    out_ += "<figure" + id_attribute(figure.id) + ">\n" + drawing.inline_svg + "\n";
    write_caption(edition_.figure_label(figure), item,
                  drawing.csv.empty()
                      ? ""
                      : data_link(figure_data_path(edition_, index_, figure), words_("data")));
  }
  out_ += "</figure>\n";
}

void ExhibitHtmlWriter::write(const node::Captioned& captioned, const Node& item) {
  using Kind = node::Captioned::Kind;
  const bool is_picture = captioned.kind == Kind::figure;
  const std::string label = words_(noun_of(captioned), captioned.number);
  out_ += fmt::format("<figure class=\"{}\"{}>\n",
                      is_picture                      ? "picture"
                      : captioned.kind == Kind::table ? "table"
                                                      : "listed",
                      id_attribute(captioned.id));
  if (!is_picture) write_caption(label, item.children.front());
  write(item.children.back());
  if (is_picture) write_caption(label, item.children.front());
  out_ += "</figure>\n";
}

void ExhibitHtmlWriter::write_caption(const std::string& label, const Node& item,
                                      const std::string& data_links) {
  out_ += "<figcaption><span class=\"label\">" + escape_html(label) + "</span> ";
  write(item.children);
  out_ += data_links + "</figcaption>\n";
}

std::string ExhibitHtmlWriter::data_link(const std::string& path, const std::string& label) const {
  if (addresses_.is_print()) return {};
  return fmt::format(" <a class=\"data\"{} download>{}</a>",
                     attribute("href", addresses_.file(path)), escape_html(label));
}

std::string ExhibitHtmlWriter::table_data_links(const Figure& figure, const FilledTable& shown) {
  const std::string whole = table_data_path(edition_.book.chapters[shown.chapter], shown.data);
  if (shown.csv.empty()) return data_link(whole, words_("data"));
  const std::string part = figure_data_path(edition_, index_, figure);
  result_.files[part] = shown.csv;
  return data_link(part, words_("data")) + data_link(whole, words_("data-whole"));
}

void ExhibitHtmlWriter::write_table(const FilledTable& table) {
  out_ += fmt::format("<div class=\"scroll{}\" tabindex=\"0\"><table>\n<thead><tr>",
                      table.rows.size() > long_table_rows ? " long" : "");
  for (const FilledTable::Heading& heading : table.headings) {
    out_ += heading.numeric ? "<th scope=\"col\" class=\"right\">" : "<th scope=\"col\">";
    text(heading.title);
    if (!heading.unit.empty())
      out_ += " <span class=\"unit\">[" + escape_html(heading.unit) + "]</span>";
    out_ += "</th>";
  }
  out_ += "</tr></thead>\n<tbody>\n";
  for (const auto& row : table.rows) {
    out_ += "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
      out_ += table.headings[column].numeric ? "<td class=\"right number\">" : "<td>";
      text(row[column]);
      out_ += "</td>";
    }
    out_ += "</tr>\n";
  }
  out_ += "</tbody>\n</table></div>\n";
}

}  // namespace galley
