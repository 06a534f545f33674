#include "galley/render/markdown/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <variant>

#include "galley/base/text.hpp"
#include "galley/model/tree.hpp"
#include "galley/render/book_index.hpp"
#include "galley/render/markdown/gfm.hpp"
#include "galley/render/markdown/index_list.hpp"
#include "galley/render/markdown/inline_writer.hpp"
#include "galley/render/markdown/listings.hpp"
#include "galley/render/markdown/reference_list.hpp"
#include "galley/render/site/downloads.hpp"
#include "galley/typeset/typesetting.hpp"

namespace galley::markdown {
namespace {

/// Each is written without a line end after it.
using Blocks = std::vector<std::string>;

std::string together(const Blocks& blocks) { return join(blocks, "\n\n"); }

bool is_display_math(const Node& item) {
  return item.as<node::Math>() && item.as<node::Math>()->display;
}

const std::map<node::Cell::Align, std::string> column_rules{{node::Cell::Align::none, "---"},
                                                            {node::Cell::Align::left, ":--"},
                                                            {node::Cell::Align::centre, ":-:"},
                                                            {node::Cell::Align::right, "--:"}};

std::string filled_table(const FilledTable& filled) {
  std::vector<std::vector<std::string>> rows(1);
  std::vector<std::string> rules;
  for (const FilledTable::Heading& heading : filled.headings) {
    rows[0].push_back(
        escape(heading.unit.empty() ? heading.title : heading.title + " [" + heading.unit + "]"));
    rules.emplace_back(heading.numeric ? "--:" : "---");
  }
  for (const auto& row : filled.rows) rows.push_back(map_each(row, escape));
  return table(rows, rules);
}

/// The ids in a chapter that some link of the edition points at. Only those get an anchor.
std::vector<std::set<std::string>> link_targets(const Edition& edition) {
  std::vector<std::set<std::string>> targets(edition.book.chapters.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    for (const Link& link : edition.page(i).links) {
      if (link.kind == Link::Kind::page) targets[link.chapter].insert(edition.target_id(link));
    }
  }
  return targets;
}

/// Writes one chapter, and the pictures beside it.
class ChapterWriter : ChapterView {
 public:
  ChapterWriter(const Edition& edition, std::size_t chapter, const std::set<std::string>& targets,
                FileSet& files)
      : ChapterView(edition, chapter),
        targets_(targets),
        files_(files),
        inlines_(edition, chapter) {}

  void write() {
    Blocks out;
    if (!edition_.is_translated(index_))
      out.push_back("> " + escape(edition_.words("untranslated")));
    if (title_heading(page_.root) == nullptr)
      out.push_back("# " + title_prefix() + escape(page_.title));
    add_all(out, page_.root.children, page_.source.text().size());
    append(out, listings_.program());
    add_references(out);
    if (!edition_.license().empty()) out.push_back(italic(trim(edition_.imprint())));
    add_file(files_, chapter_file(edition_, index_), together(out) + "\n");
    add_linked_files(files_, edition_.book, page_);
    add_linked_downloads();
  }

 private:
  /// A chapter's number, where it is needed to follow the others.
  [[nodiscard]] std::string title_prefix() const {
    if (chapter_.number.empty()) return {};
    if (chapter_.is_appendix) return escape(edition_.chapter_label(index_)) + " · ";
    return edition_.book.config.site.number_sections ? chapter_.number + " " : "";
  }

  void add_linked_downloads() {
    FileSet offered;
    for (const Link& link : page_.links) {
      if (link.kind != Link::Kind::download) continue;
      if (offered.empty())
        add_downloads(offered, chapter_, edition_.checked.results.chapters[index_]);
      add_file(files_, site_path(link, edition_.book), offered.at(site_path(link, edition_.book)));
    }
  }

  /// Adds blocks, and between them the output that belongs before offset `end`.
  void add_all(Blocks& out, std::span<const Node> nodes, std::size_t end) {
    const node::List* last_list = nullptr;
    std::size_t after_list = 0;
    while (!nodes.empty()) {
      const auto run =
          static_cast<std::size_t>(std::ranges::find_if_not(nodes, is_inline) - nodes.begin());
      add_outputs_before(out, nodes.front().as<node::Footnote>() ? end : nodes.front().span.begin);
      const auto* const list = nodes.front().as<node::List>();
      // What parted two lists, such as a hidden snippet, may have left nothing.
      if (list != nullptr && last_list != nullptr && list->ordered == last_list->ordered &&
          after_list == out.size())
        out.emplace_back("<!-- -->");
      if (run > 0) {
        add_paragraph(out, nodes.first(run));
      } else {
        std::visit([&](const auto& data) { this->add(out, data, nodes.front()); },
                   nodes.front().data);
      }
      if (list != nullptr) {
        last_list = list;
        after_list = out.size();
      }
      nodes = nodes.subspan(std::max<std::size_t>(run, 1));
    }
    add_outputs_before(out, end);
  }

  Blocks blocks_of(const Node& parent) {
    Blocks out;
    add_all(out, parent.children, parent.span.end);
    return out;
  }

  /// Display math becomes a block of its own, which is how GitHub wants it.
  void add_paragraph(Blocks& out, std::span<const Node> nodes) {
    while (!nodes.empty()) {
      const auto display = std::ranges::find_if(nodes, is_display_math);
      const std::string text = guard_line_starts(trim(inlines_.write({nodes.begin(), display})));
      if (!text.empty()) out.push_back(text);
      if (display == nodes.end()) break;
      const node::Math& math = *display->as<node::Math>();
      add_anchor(out, math.id);
      for (const node::EquationLine& line : math.lines) add_anchor(out, line.id);
      out.push_back(display_formula(edition_.checked.typesetting.expanded_tex(math),
                                    math.tagged ? "" : math.number));
      nodes = {display + 1, nodes.end()};
    }
  }

  void add_anchor(Blocks& out, const std::string& id) const {
    if (!id.empty() && targets_.contains(id)) out.push_back(anchor(id));
  }

  void add(Blocks& out, const node::Paragraph&, const Node& item) {
    add_all(out, item.children, 0);
    if (const Node* const image = made_picture(page_, item)) add_paragraph(out, image->children);
  }

  /// Groups. The other kinds that come here are handled by their parents.
  template <class Kind>
  void add(Blocks& out, const Kind&, const Node& item) {
    add_all(out, item.children, 0);
  }

  void add(Blocks& out, const node::Heading& heading, const Node& item) {
    // Renderers agree on a heading's own id only if it is in ASCII.
    const std::string title = plain_text(item);
    std::string prefix = heading.number.empty() ? "" : heading.number + " ";
    if (&item == title_heading(page_.root)) prefix = title_prefix();
    if (!prefix.empty() || count_characters(title) < title.size() ||
        heading.id != heading_slug(title))
      add_anchor(out, heading.id);
    std::string text = prefix + replace_all(inlines_.write(item.children), "\n", " ");
    if (text.ends_with(" #")) text.insert(text.size() - 1, "\\");
    out.push_back(std::string(static_cast<std::size_t>(heading.level), '#') + " " + text);
  }

  void add(Blocks& out, const node::Quote& quote, const Node& item) {
    std::string alert = quote.alert;
    for (char& letter : alert) letter = static_cast<char>(letter - 'a' + 'A');
    out.push_back(indent((alert.empty() ? "" : "[!" + alert + "]\n") + together(blocks_of(item)),
                         "> ", "> "));
  }

  void add(Blocks& out, const node::List& list, const Node& item) {
    const char* gap = list.tight ? "\n" : "\n\n";
    Blocks items;
    for (const Node& entry : item.children) {
      const std::string mark =
          list.ordered ? std::to_string(list.start + items.size()) + ". " : "- ";
      const auto task = entry.as<node::Item>()->task;
      const char* box = task == node::Item::Task::none   ? ""
                        : task == node::Item::Task::done ? "[x] "
                                                         : "[ ] ";
      const bool simple = std::ranges::all_of(entry.children, [](const Node& child) {
        return child.as<node::List>() != nullptr || (is_inline(child) && !is_display_math(child));
      });
      items.push_back(indent(box + join(blocks_of(entry), simple ? gap : "\n\n"), mark,
                             std::string(mark.size(), ' ')));
    }
    out.push_back(join(items, gap));
  }

  /// GitHub has no definition lists, so each term is an item.
  void add(Blocks& out, const node::DefinitionList&, const Node& item) {
    for (const Node& entry : item.children) {
      if (entry.as<node::Term>()) {
        out.push_back("- " + strong(entry.children));
      } else {
        out.push_back(indent(together(blocks_of(entry)), "  ", "  "));
      }
    }
  }

  std::string strong(std::span<const Node> inlines) {
    const std::string text(trim(inlines_.write(inlines)));
    return contains(text, '*') ? "<strong>" + text + "</strong>" : "**" + text + "**";
  }

  void add(Blocks& out, const node::Captioned& captioned, const Node& item) {
    const Node& content = item.children.back();
    const std::string label = edition_.words(noun_of(captioned), captioned.number);
    const std::string caption = guard_line_starts("**" + escape(label) + "** " +
                                                  inlines_.write(item.children.front().children));
    add_anchor(out, captioned.id);
    if (const auto* image = content.as<node::Image>()) {
      out.insert(out.end(),
                 {inlines_.image(*image, image->alt.empty() ? label : image->alt), caption});
    } else {
      out.push_back(caption);
      add_all(out, {&content, 1}, 0);
    }
  }

  void add_statement(Blocks& out, const node::Container& container, const Node& item) {
    const bool is_proof = container.kind == node::Container::Kind::proof;
    const Edition::RunInHead head = edition_.run_in_head(container, item.children.front());
    const std::string title =
        escape(head.before) + inlines_.write(item.children.front().children) + escape(head.after);
    const char* mark = is_proof ? "*" : "**";
    const std::string lead =
        head.label.empty() ? fmt::format("<em>{}{}</em>", title, escape(head.stop))
        : title.empty()
            ? fmt::format("{0}{1}{2}{0}", mark, escape(head.label), escape(head.stop))
            : fmt::format("{0}{1}{0}{2}{3}", mark, escape(head.label), title, escape(head.stop));
    const auto body = std::span(item.children).subspan(1);
    const auto is_text = [](const Node& block, bool at_end) {
      return block.as<node::Paragraph>() && !block.children.empty() &&
             !is_display_math(at_end ? block.children.back() : block.children.front());
    };
    Blocks inner;
    add_all(inner, body, item.span.end);
    if (!inner.empty() && !body.empty() && is_text(body.front(), false))
      inner.front().insert(0, lead + " ");
    else
      inner.insert(inner.begin(), lead);
    if (is_proof && (body.empty() || is_text(body.back(), true)) && !inner.back().ends_with("```"))
      inner.back().append(" ").append(proof_end);
    else if (is_proof)
      inner.emplace_back(proof_end);
    // Without a mark at its end, only the quotation shows where a statement stops.
    out.push_back(is_proof ? together(inner) : indent(together(inner), "> ", "> "));
  }

  void add(Blocks& out, const node::Rule&, const Node&) { out.emplace_back("***"); }

  void add(Blocks& out, const node::CodeBlock& block, const Node&) {
    if (block.unchecked) out.push_back(italic(edition_.words("unchecked")));
    out.push_back(fenced(block.code, block.language == "output" ? "text" : block.language));
  }

  void add(Blocks& out, const node::Html& html, const Node&) {
    out.emplace_back(trim_right(inlines_.html(html)));
  }

  void add(Blocks& out, const node::Table&, const Node& item) {
    std::vector<std::vector<std::string>> rows;
    std::vector<std::string> rules;
    for (const Node& row : item.children) {
      auto& cells = rows.emplace_back();
      for (const Node& cell : row.children) {
        cells.push_back(inlines_.write(cell.children));
        if (rows.size() == 1) rules.push_back(column_rules.at(cell.as<node::Cell>()->align));
      }
    }
    out.push_back(table(rows, rules));
  }

  void add(Blocks& out, const node::Footnote& footnote, const Node& item) {
    out.push_back(
        indent(together(blocks_of(item)), fmt::format("[^{}]: ", footnote.number), "    "));
  }

  void add(Blocks& out, const node::Container& container, const Node& item) {
    using Kind = node::Container::Kind;
    const Node& title = item.children.front();
    const auto body = std::span(item.children).subspan(1);
    const std::string label = edition_.container_label(container, !title.children.empty());
    add_anchor(out, container.id);
    if (container.kind == Kind::statement || container.kind == Kind::proof)
      return add_statement(out, container, item);

    Blocks inner;
    if (container.kind == Kind::answer) {
      // GitHub reads Markdown in a summary only between blank lines.
      const bool is_plain = std::ranges::all_of(title.children, &Node::as<node::Text>);
      inner.push_back("<details>\n<summary>" +
                      (is_plain
                           ? escape_html(label + plain_text(title))
                           : "\n\n" + escape(label) + inlines_.write(title.children) + "\n\n") +
                      "</summary>");
    } else if (!label.empty() || !title.children.empty()) {
      const char* separator = label.empty() || title.children.empty() ? "" : " · ";
      inner.push_back("**" + escape(label) + separator + inlines_.write(title.children) + "**");
    }
    if (container.kind == Kind::flow) {
      add_flow(inner, body);
    } else {
      add_all(inner, body, item.span.end);
    }
    if (container.kind == Kind::answer) inner.emplace_back("</details>");
    if (inner.empty()) return;
    const bool quoted = container.kind == Kind::note || container.kind == Kind::try_it;
    out.push_back(quoted ? indent(together(inner), "> ", "> ") : together(inner));
  }

  void add_flow(Blocks& out, std::span<const Node> boxes) {
    Blocks steps;
    for (const Node& box : boxes) {
      Blocks step;
      add_all(step, {&box, 1}, 0);
      if (!step.empty()) steps.push_back(indent(together(step), "> ", "> "));
    }
    out.push_back(join(steps, "\n\n↓\n\n"));
  }

  void add(Blocks& out, const node::SnippetSlot& slot, const Node&) {
    const Placement& placement = page_.placements[slot.index];
    const Snippet& snippet = chapter_.snippets[placement.snippet];
    if (!snippet.chunk || snippet.hidden) add_anchor(out, snippet.anchor);
    if (const LabView* lab = edition_.lab(index_, placement.snippet)) {
      if (!lab->still_svg.empty())
        out.push_back(picture(snippet.anchor, lab->still_svg, snippet.anchor));
      const std::string address = edition_.web_address(index_, snippet.anchor);
      out.push_back(italic(edition_.words("lab-still")) +
                    (address.empty() ? "" : " <" + address + ">"));
    }
    if (snippet.hidden) return;
    append(out, listings_.listing(placement.snippet));
    outputs_.add(placement);
    add_outputs_before(out, 0);
    for (const std::size_t sample : unplaced_samples(edition_, index_, placement.snippet)) {
      append(out, listings_.listing(sample));
      append(out, listings_.result(sample));
    }
  }

  void add_outputs_before(Blocks& out, std::size_t offset) {
    for (const std::size_t snippet : outputs_.take_before(offset))
      append(out, listings_.result(snippet));
    for (const std::string& note : machines_.take_before(offset)) out.push_back(italic(note));
  }

  void add(Blocks& out, const node::FigureSlot& slot, const Node& item) {
    const Figure& figure = page_.figures[slot.index];
    const Drawing& drawing = edition_.drawing(index_, slot.index);
    const std::string label = edition_.figure_label(figure);
    const std::string caption =
        guard_line_starts("**" + escape(label) + "** " + inlines_.write(item.children));
    add_anchor(out, figure.id);
    if (std::holds_alternative<TableSpec>(figure.body)) {
      out.insert(out.end(), {caption, filled_table(drawing.table)});
    } else {
      out.push_back(picture(figure.id, drawing.svg, figure.alt.empty() ? label : figure.alt));
      out.push_back(caption);
    }
  }

  std::string picture(const std::string& name, const std::string& svg, const std::string& alt) {
    const std::string path = edition_.folder + chapter_.key + "/" + name + ".svg";
    add_file(files_, path, svg);
    return "![" + escape(alt) + "]" +
           destination(relative_link(chapter_file(edition_, index_), path));
  }

  void add_references(Blocks& out) const {
    const CitedWorks& works = inlines_.citations().listed_here();
    if (!works.empty()) out.push_back("## " + reference_list(edition_, works));
  }

  const std::set<std::string>& targets_;
  FileSet& files_;
  InlineWriter inlines_;
  ListingWriter listings_{edition_, index_, files_};
  OutputQueue outputs_;
  MachineNotes machines_{edition_, index_};
};

}  // namespace
}  // namespace galley::markdown

namespace galley {

FileSet render_markdown(const CheckedBook& checked, BuildContext& /*context*/) {
  FileSet written;
  for (const Edition& edition : editions_of(checked)) {
    const auto targets = markdown::link_targets(edition);
    for (std::size_t i = 0; i < targets.size(); ++i)
      markdown::ChapterWriter(edition, i, targets[i], written).write();
    if (edition.book_references) {
      add_file(written, references_path(edition, ".md"),
               "# " + markdown::reference_list(edition, *edition.book_references) + "\n");
    }
    if (edition.has_index)
      add_file(written, index_path(edition, ".md"), markdown::index_list(edition));
  }
  FileSet files;
  for (auto& [path, content] : written) files["markdown/" + path] = std::move(content);
  return files;
}

}  // namespace galley
