#include "galley/render/site/search_index.hpp"

#include <fmt/format.h>

#include <set>
#include <vector>

#include "galley/base/html_scanner.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/tree.hpp"
#include "galley/render/html/addresses.hpp"
#include "galley/render/references.hpp"
#include "galley/render/shown_text.hpp"
#include "galley/render/work_description.hpp"

namespace galley {
namespace {

struct SearchText {
  std::string prose;
  std::string code;
};

struct SearchEntry {
  std::string id;
  std::string heading;
  SearchText text = {};
  SearchText answers = {};   ///< Found, but never shown in an excerpt.
  std::string defined = {};  ///< What the section sets in bold or lists in the index.
};

class Collector : ChapterView {
 public:
  /// `introduced` gathers the library's names that the prose has had so far.
  Collector(const Edition& edition, std::size_t chapter, std::set<std::string>& introduced)
      : ChapterView(edition, chapter), introduced_(introduced) {
    collect(page_.root, false);
  }

  [[nodiscard]] const std::vector<SearchEntry>& entries() const { return entries_; }
  /// Those that the chapter lists at its end.
  [[nodiscard]] const CitedWorks& works() const { return citations_.listed_here(); }

 private:
  void collect(const Node& item, bool within_answer) {
    if (const auto* heading = item.as<node::Heading>()) {
      if (&item != title_heading(page_.root))
        entries_.push_back({heading->id, (heading->number.empty() ? "" : heading->number + " ") +
                                             plain_text(item)});
      return;
    }
    if (item.as<node::Strong>() || item.as<node::IndexTerm>())
      append_single_spaced(entries_.back().defined, plain_text(item) + "; ");
    if (const auto* code = item.as<node::Code>()) introduce(code->code);
    if (const auto* citation = item.as<node::Citation>()) citations_.number_of(citation->key);
    const auto* container = item.as<node::Container>();
    const bool in_answer =
        within_answer || (container != nullptr && container->kind == node::Container::Kind::answer);
    const auto text = [&]() -> SearchText& {
      return in_answer ? entries_.back().answers : entries_.back().text;
    };
    add_own_text(item, text());
    for (const Node& child : item.children) collect(child, in_answer);
    if (!is_inline(item)) append_single_spaced(text().prose, " ");
  }

  /// A name of the library, and the class that it is in, are defined where the prose first has
  /// them.
  void introduce(std::string_view code) {
    std::string name = documented_name(code, edition_.checked.reference);
    for (; contains(name, "::") && introduced_.insert(name).second; name.erase(name.rfind("::")))
      append_single_spaced(entries_.back().defined, name + "; ");
  }

  static void add_cells(const FilledTable& table, SearchText& entry) {
    for (const FilledTable::Heading& heading : table.headings)
      append_single_spaced(entry.code, heading.title + " ");
    for (const auto& row : table.rows)
      for (const std::string& cell : row) append_single_spaced(entry.code, cell + " ");
    for (const std::string& cell : table.as_typed) append_single_spaced(entry.code, cell + " ");
  }

  /// "Exercise 2.1" stands here, and is only mentioned elsewhere.
  void add_label(const std::string& label, SearchText& entry) {
    append_single_spaced(entry.prose, label + " ");
    append_single_spaced(entries_.back().defined, label + "; ");
  }

  void add_own_text(const Node& item, SearchText& entry) {
    if (item.as<node::Text>() || item.as<node::Code>() || item.as<node::Break>()) {
      append_single_spaced(entry.prose, plain_text(item));
    } else if (item.as<node::Math>() != nullptr) {
      // TeX commands would be noise in an excerpt.
      const std::string tex = plain_text(item);
      append_single_spaced(entry.prose, tex.find_first_of("\\{") == std::string::npos ? tex : "…");
    } else if (const auto* link = item.as<node::Link>()) {
      if (item.children.empty())
        append_single_spaced(entry.prose, edition_.link_text(page_.links[link->index]));
    } else if (const auto* html = item.as<node::Html>()) {
      for (const HtmlToken& token : HtmlScanner().scan(html->html.text())) {
        if (token.kind != HtmlToken::Kind::text) continue;
        append_single_spaced(entry.prose, decode_entities(part_of(html->html.text(), token.span)));
      }
    } else if (const auto* container = item.as<node::Container>()) {
      if (!container->number.empty()) add_label(edition_.container_label(*container, true), entry);
    } else if (const auto* captioned = item.as<node::Captioned>()) {
      add_label(edition_.words(noun_of(*captioned), captioned->number), entry);
    } else if (const auto* figure = item.as<node::FigureSlot>()) {
      add_label(edition_.figure_label(page_.figures[figure->index]), entry);
      add_cells(edition_.drawing(index_, figure->index).table, entry);
    } else if (const auto* block = item.as<node::CodeBlock>()) {
      append_single_spaced(entry.code, block->code);
    } else if (const auto* slot = item.as<node::SnippetSlot>()) {
      const std::size_t index = page_.placements[slot->index].snippet;
      const Snippet& snippet = chapter_.snippets[index];
      if (snippet.hidden) return;
      append_single_spaced(entry.code, shown_code(snippet, edition_.checked.reference) + " ");
      const auto& pinned = page_.placements[slot->index].pinned;
      append_single_spaced(
          (pinned && is_in_answer(pinned->fence) ? entries_.back().answers : entry).code,
          shown_standard_output(edition_, index_, index).text + " " +
              shown_standard_error(edition_, index_, index).text + " ");
    }
  }

  [[nodiscard]] bool is_in_answer(Span place) const {
    return std::ranges::any_of(answers_, [&](Span answer) { return answer.contains(place); });
  }

  static std::vector<Span> answers_of(const Page& page) {
    std::vector<Span> spans;
    for_each_of_kind<node::Container>(page.root,
                                      [&](const node::Container& each, const Node& whole) {
                                        if (each.kind == node::Container::Kind::answer)
                                          spans.push_back(whole.span);
                                      });
    return spans;
  }

  std::set<std::string>& introduced_;
  std::vector<SearchEntry> entries_{1};
  std::vector<Span> answers_ = answers_of(page_);
  Citations citations_{edition_};
};

std::string search_row(const std::string& page, const std::string& title,
                       const SearchEntry& entry) {
  const std::string address = encode_url_path(page) + (entry.id.empty() ? "" : "#" + entry.id);
  return fmt::format("[{},{},{},{},{},{}],\n", quote_json(address), quote_json(title),
                     quote_json(entry.heading), quote_json(entry.text.prose + entry.text.code),
                     quote_json(entry.defined),
                     quote_json(entry.answers.prose + entry.answers.code));
}

SearchEntry entry_of_work(const CitedWork& work, std::string id, const InterfaceWords& words) {
  const WorkMarkup plain{[](std::string_view text) { return std::string(text); },
                         [](const std::string& text) { return text; },
                         [](const std::string& text, const std::string&, bool) { return text; }};
  return {std::move(id), words("references"), {describe_work(work, words, plain), ""}};
}

}  // namespace

std::string search_index_script(const Edition& edition) {
  std::string script = "window.galleySearchIndex = [\n";
  std::set<std::string> introduced;
  for (std::size_t i = 0; i < edition.book.chapters.size(); ++i) {
    const std::string path = edition.book.chapters[i].key + ".html";
    const Page& page = edition.page(i);
    const Collector collector(edition, i, introduced);
    for (const SearchEntry& entry : collector.entries())
      script += search_row(path, page.title, entry);
    for (const CitedWork* work : collector.works()) {
      const std::string id = generated_id(page, cited_work_id(work->key));
      script += search_row(path, page.title, entry_of_work(*work, id, edition.words));
    }
  }
  for (const CitedWork* work : edition.book_references.value_or(CitedWorks{})) {
    script += search_row(references_path(edition, ".html").substr(edition.folder.size()), "",
                         entry_of_work(*work, cited_work_id(work->key), edition.words));
  }
  return script + "];\n";
}

}  // namespace galley
