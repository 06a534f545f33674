#include "galley/render/html/chapter_html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>
#include <variant>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/tree.hpp"
#include "galley/render/html/exhibits.hpp"
#include "galley/render/html/line_breaks.hpp"
#include "galley/render/html/reference_list.hpp"
#include "galley/render/html/tags.hpp"

namespace galley {
namespace {

using ContainerKind = node::Container::Kind;

const std::map<ContainerKind, std::string_view> container_classes{
    {ContainerKind::note, "callout note"}, {ContainerKind::try_it, "callout try"},
    {ContainerKind::exercise, "exercise"}, {ContainerKind::answer, "answer"},
    {ContainerKind::columns, "columns"},   {ContainerKind::flow, "flow"},
    {ContainerKind::box, "box"},           {ContainerKind::given, "given"}};

class BlockHtmlWriter final : public ExhibitHtmlWriter {
 public:
  using ExhibitHtmlWriter::ExhibitHtmlWriter;

  ChapterHtml finish() && {
    out_ += "<article" + attribute("id", addresses_.id(index_, "")) +
            attribute("lang", page_.language) + ">\n";
    if (!edition_.is_translated(index_)) {
      out_ += fmt::format("<p class=\"notice\"{}>{}</p>\n", attribute("lang", edition_.language),
                          escape_html(words_("untranslated")));
    }
    if (title_heading(page_.root) == nullptr) {
      write_chapter_number();
      out_ += "<h1>" + bookmark_number() + escape_html(page_.title) + "</h1>\n";
    }

    const std::span<const Node> blocks = page_.root.children;
    const auto footnotes = std::ranges::find_if(blocks, &Node::as<node::Footnote>);
    write_blocks({blocks.begin(), footnotes}, page_.source.text().size());
    write_footnotes({footnotes, blocks.end()});
    write_references();
    out_ += "</article>\n";
    return std::move(result_);
  }

 private:
  using ExhibitHtmlWriter::write;

  void write(const Node& item) override {
    std::visit([&](const auto& data) { this->write(data, item); }, item.data);
  }

  void write(std::span<const Node> nodes) override {
    while (!nodes.empty()) {
      write_outputs_before(is_inline(nodes.front()) ? 0 : nodes.front().span.begin);
      std::size_t written = 1;
      if (const auto citations = leading_citations(nodes); !citations.empty()) {
        write_citations(citations);
        written = citations.size();
      } else if (is_short_formula(nodes.front())) {
        written = write_with_punctuation(nodes);
      } else {
        write(nodes.front());
      }
      nodes = nodes.subspan(written);
    }
  }

  /// Writes the nodes, and between them the output that belongs before offset `end`.
  void write_blocks(std::span<const Node> nodes, std::size_t end) {
    ++nesting_;
    write(nodes);
    write_outputs_before(end);
    --nesting_;
  }

  /// Inside the paragraph that was just written, or else after the last block.
  void add_to_last_line(const std::string& html) {
    constexpr std::string_view paragraph_end = "</p>\n";
    out_.insert(out_.size() - (out_.ends_with(paragraph_end) ? paragraph_end.size() : 0), html);
  }

  void write(const node::Group&, const Node& item) { write(item.children); }

  void write(const node::Paragraph&, const Node& item) {
    if (write_made_picture(item)) return;
    wrap("p", item);
    out_ += '\n';
  }

  void write_chapter_number() {
    // On the site, the contents beside the page name the part.
    if (addresses_.is_print() && !chapter_.part.empty())
      out_ +=
          "<p class=\"part-title\">" + escape_html(edition_.translate(chapter_.part)) + "</p>\n";
    if (chapter_.number.empty()) return;
    out_ += "<p class=\"chapter-number\">" + escape_html(edition_.chapter_label(index_)) + "</p>\n";
  }

  /// The PDF's bookmarks are the headings' texts, and a title's number stands above it.
  [[nodiscard]] std::string bookmark_number() const {
    const bool is_wanted = edition_.book.config.site.number_sections || chapter_.is_appendix;
    if (!addresses_.is_print() || !is_wanted || chapter_.number.empty()) return {};
    return "<span class=\"bookmark-number\">" + escape_html(chapter_.number) + "&nbsp;</span>";
  }

  void write(const node::Heading& heading, const Node& item) {
    const bool is_title = &item == title_heading(page_.root);
    if (is_title) write_chapter_number();
    out_ += fmt::format("<h{}{}>", heading.level, id_attribute(heading.id));
    out_ += is_title ? bookmark_number() : section_number_html(heading.number);
    write(item.children);
    if (!is_title && !addresses_.is_print()) {
      out_ += fmt::format("<a class=\"anchor\"{}{}></a>", attribute("href", "#" + heading.id),
                          attribute("aria-label", words_("section-link")));
    }
    out_ += fmt::format("</h{}>\n", heading.level);

    if (is_title || nesting_ > 1 || heading.level > 3) return;
    result_.sections.push_back(
        {std::max(heading.level, 2), heading.id, copy_of(item.children), heading.number});
  }

  void write(const node::Quote& quote, const Node& item) {
    if (quote.alert.empty()) {
      out_ += "<blockquote>\n";
    } else {
      out_ += fmt::format("<div class=\"callout {}\" role=\"note\">\n<p class=\"title\">{}</p>\n",
                          quote.alert, escape_html(words_(quote.alert)));
    }
    write_blocks(item.children, item.span.end);
    out_ += quote.alert.empty() ? "</blockquote>\n" : "</div>\n";
  }

  void write(const node::List& list, const Node& item) {
    out_ += list.ordered ? "<ol" : "<ul";
    if (list.ordered && list.start != 1) out_ += attribute("start", std::to_string(list.start));
    out_ += ">\n";
    for (const Node& entry : item.children) write(entry);
    out_ += list.ordered ? "</ol>\n" : "</ul>\n";
  }

  void write(const node::Item& entry, const Node& item) {
    if (entry.task == node::Item::Task::none) {
      out_ += "<li>";
    } else {
      const bool done = entry.task == node::Item::Task::done;
      out_ += fmt::format("<li class=\"task\"><input type=\"checkbox\" disabled{}{}>",
                          done ? " checked" : "",
                          attribute("aria-label", words_(done ? "task-done" : "task-open")));
    }
    write_blocks(item.children, item.span.end);
    out_ += "</li>\n";
  }

  void write(const node::DefinitionList&, const Node& item) {
    out_ += "<dl>\n";
    for (const Node& entry : item.children) write(entry);
    out_ += "</dl>\n";
  }

  void write(const node::Term&, const Node& item) { wrap("dt", item); }

  void write(const node::Description&, const Node& item) {
    out_ += "<dd>";
    write_blocks(item.children, item.span.end);
    out_ += "</dd>\n";
  }

  void write(const node::Rule&, const Node&) { out_ += "<hr>\n"; }

  void write(const node::Html& html, const Node&) {
    if (setting_ == Setting::label) return;
    out_ += with_document_ids(relink_html(page_, html, [&](const Link& link) {
      return addresses_.is_print() ? addresses_.source_of(link) : addresses_.of(link);
    }));
  }

  void write(const node::Table&, const Node& item) {
    if (item.children.empty()) return;
    out_ += "<div class=\"scroll\" tabindex=\"0\"><table>\n<thead>";
    write(item.children.front());
    out_ += "</thead>\n<tbody>\n";
    for (std::size_t row = 1; row < item.children.size(); ++row) write(item.children[row]);
    out_ += "</tbody>\n</table></div>\n";
  }

  void write(const node::Row&, const Node& item) {
    wrap("tr", item);
    out_ += '\n';
  }

  void write(const node::Cell& cell, const Node& item) {
    const bool heading = cell.heading && !item.children.empty();
    const char* align = cell.align == node::Cell::Align::centre  ? "centre"
                        : cell.align == node::Cell::Align::right ? "right"
                                                                 : "";
    out_ += (heading ? "<th scope=\"col\"" : "<td") + attribute("class", align) + ">";
    write(item.children);
    out_ += heading ? "</th>" : "</td>";
  }

  void write(const node::Container& container, const Node& item) {
    if (container.kind == ContainerKind::statement || container.kind == ContainerKind::proof)
      return write_statement(container, item);
    if (container.kind == ContainerKind::answer && addresses_.is_print() && !in_answer_)
      return write_answer_apart(container, item);
    std::string id = container.id;
    if (container.kind == ContainerKind::exercise && addresses_.is_print()) {
      if (id.empty()) id = generated_id(page_, "exercise:" + container.number);
      exercise_ = {edition_.container_label(container, true), id, item.span.end};
    }
    const bool folded = container.kind == ContainerKind::answer && !addresses_.is_print();
    out_ += fmt::format("<{} class=\"{}\"{}>\n", folded ? "details" : "div",
                        container_classes.at(container.kind), id_attribute(id));
    write_container_title(container, item.children.front());
    const auto body = std::span(item.children).subspan(1);
    if (container.kind == ContainerKind::flow || container.kind == ContainerKind::columns) {
      write_boxes(body, item.span.end);
    } else if (container.kind == ContainerKind::given) {
      // It is ordinary text, so its headings are sections of the chapter.
      write(body);
      write_outputs_before(item.span.end);
    } else {
      write_blocks(body, item.span.end);
    }
    out_ += folded ? "</details>\n" : "</div>\n";
  }

  /// Paper cannot fold an answer, so it goes to the back of the book, with a link each way.
  void write_answer_apart(const node::Container& answer, const Node& item) {
    const std::string number = std::to_string(++answers_written_);
    const std::string id = answer.id.empty() ? generated_id(page_, "answer:" + number) : answer.id;
    const std::string pointer = generated_id(page_, "to-answer:" + number);
    const std::span<const Node> title = item.children.front().children;
    out_ += "<p class=\"to-answer\"" + id_attribute(pointer) + ">" +
            hyperlink(addresses_.place(index_, id),
                      title.empty() ? escape_html(words_("answer")) : copy_of(title)) +
            "</p>\n";

    // It belongs to the exercise that holds it, or that it directly follows.
    const bool of_exercise =
        !exercise_.id.empty() &&
        (item.span.begin < exercise_.end ||
         trim(part_of(page_.source.text(), {exercise_.end, item.span.begin})).empty());
    if (of_exercise) exercise_.end = std::max(exercise_.end, item.span.end);
    std::string chapter = std::exchange(out_, std::move(result_.answers));
    out_ += "<div class=\"answer\"" + id_attribute(id) + ">\n<p class=\"title\">" +
            hyperlink(addresses_.place(index_, of_exercise ? exercise_.id : pointer),
                      escape_html(of_exercise ? exercise_.label : words_("question"))) +
            (title.empty() ? "" : " · ");
    write(title);
    out_ += "</p>\n";
    in_answer_ = true;
    write_blocks(std::span(item.children).subspan(1), item.span.end);
    in_answer_ = false;
    out_ += "</div>\n";
    result_.answers = std::exchange(out_, std::move(chapter));
  }

  /// As in LaTeX, the head runs into the first paragraph, and a proof's mark ends its last line.
  void write_statement(const node::Container& container, const Node& item) {
    const bool is_proof = container.kind == ContainerKind::proof;
    const Edition::RunInHead head = edition_.run_in_head(container, item.children.front());
    out_ += fmt::format("<div class=\"statement {}\"{}>\n", is_proof ? "proof" : container.noun,
                        id_attribute(container.id));
    auto body = std::span(item.children).subspan(1);
    const bool runs_in =
        !body.empty() && body[0].as<node::Paragraph>() && made_picture(page_, body[0]) == nullptr;
    out_ += fmt::format("<p{}><span class=\"head\"><span class=\"label\">{}</span>{}",
                        runs_in ? "" : " class=\"alone\"", escape_html(head.label),
                        escape_html(head.before));
    write(item.children.front().children);
    out_ += fmt::format("{}<span class=\"label\">{}</span></span> ", escape_html(head.after),
                        escape_html(head.stop));
    if (runs_in) write(body[0].children);
    out_ += "</p>\n";
    write_blocks(body.subspan(runs_in ? 1 : 0), item.span.end);
    if (is_proof) add_to_last_line(fmt::format("<span class=\"proof-end\">{}</span>", proof_end));
    out_ += "</div>\n";
  }

  void write_container_title(const node::Container& container, const Node& title) {
    const bool titled = !title.children.empty();
    const std::string label = edition_.container_label(container, titled);
    if (!titled && label.empty()) return;
    const bool folded = container.kind == ContainerKind::answer && !addresses_.is_print();
    out_ += folded ? "<summary class=\"title\">" : "<p class=\"title\">";
    if (!label.empty())
      out_ += "<span class=\"label\">" + escape_html(label) + (titled ? "</span> " : "</span>");
    write_in(folded ? Setting::control : Setting::text, title.children);
    out_ += folded ? "</summary>\n" : "</p>\n";
  }

  void write_boxes(std::span<const Node> boxes, std::size_t end) {
    out_ += "<div class=\"boxes\">\n";
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const auto* container = boxes[i].as<node::Container>();
      const auto* slot = boxes[i].as<node::SnippetSlot>();
      const bool is_box = container != nullptr && container->kind == ContainerKind::box;
      const bool unseen =
          slot != nullptr && chapter_.snippets[page_.placements[slot->index].snippet].hidden;
      const bool needs_box = !is_box && !unseen;
      if (needs_box) out_ += "<div class=\"box\">\n";
      write_blocks(boxes.subspan(i, 1), i + 1 < boxes.size() ? boxes[i + 1].span.begin : end);
      if (needs_box) out_ += "</div>\n";
    }
    out_ += "</div>\n";
  }

  void write_footnotes(std::span<const Node> footnotes) {
    if (footnotes.empty()) return;
    out_ += "<div class=\"endnotes\">\n<h2>" + escape_html(words_("footnotes")) + "</h2>\n<ol>\n";
    write(footnotes);
    out_ += "</ol>\n</div>\n";
  }

  void write(const node::Footnote& footnote, const Node& item) {
    out_ += fmt::format("<li value=\"{}\"{}>", footnote.number,
                        id_attribute(generated_id(page_, fmt::format("note:{}", footnote.number))));
    ++nesting_;
    write_blocks(item.children, item.span.end);
    --nesting_;
    const int mentions = addresses_.is_print() ? 0 : value_in(footnote_mentions_, footnote.number);
    for (int mention = 1; mention <= mentions; ++mention) {
      add_to_last_line(fmt::format(" <a class=\"back\" href=\"#{}\"{}>↩︎{}</a>",
                                   mention_id(page_, footnote.number, mention),
                                   attribute("aria-label", words_("back-to-text")),
                                   mention > 1 ? fmt::format("<sup>{}</sup>", mention) : ""));
    }
    out_ += "</li>\n";
  }

  void write_references() {
    if (citations_.listed_here().empty()) return;
    const auto id_of = [&](const std::string& key) {
      return addresses_.id(index_, generated_id(page_, cited_work_id(key)));
    };
    out_ += "<div class=\"endnotes references\">\n<h2>" + escape_html(words_("references")) +
            "</h2>\n" + reference_list_html(edition_, citations_.listed_here(), id_of) + "</div>\n";
  }

  struct LastExercise {
    std::string label;
    std::string id;
    std::size_t end = 0;  ///< In the source.
  };

  int nesting_ = 0;
  LastExercise exercise_;
  int answers_written_ = 0;
  bool in_answer_ = false;
};

}  // namespace

ChapterHtml chapter_html(const Edition& edition, std::size_t chapter, const Addresses& addresses) {
  return BlockHtmlWriter(edition, chapter, addresses).finish();
}

}  // namespace galley
