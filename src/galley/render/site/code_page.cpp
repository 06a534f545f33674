#include "galley/render/site/code_page.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <set>

#include "galley/base/cache.hpp"
#include "galley/base/text.hpp"
#include "galley/model/page_template.hpp"
#include "galley/render/html/chunk_html.hpp"
#include "galley/render/html/tags.hpp"
#include "galley/render/shown_text.hpp"
#include "galley/render/site/claim_places.hpp"
#include "galley/render/site/publishing_lines.hpp"

namespace galley {
namespace {

constexpr std::string_view prelude_id = "file:prelude";

std::string written_file_id(const WrittenFile& file) { return "file:" + digest(file.name); }

/// What ties a claim to its lines. A value may have the name of a table.
std::string publication_key(const Use& use) {
  return use.table.empty() ? use.name : use.table + "[]";
}

/// The site's files, for pages that are rendered at once.
struct SharedFiles {
  FileSet& files;
  std::mutex mutex;
};

class CodePage : ChapterView {
 public:
  CodePage(const Edition& edition, std::size_t chapter, SharedFiles& shared)
      : ChapterView(edition, chapter), shared_(shared) {}

  /// A claim of the chapter `owner` that reads something of this one.
  void add_claim(std::size_t owner, std::size_t claim, const std::string& place) {
    const ClaimVerdict& verdict = edition_.verdicts(owner).claims[claim];
    std::string links;
    for (const ClaimSource& source : verdict.sources) {
      const bool is_here = source.chapter == index_;
      if (is_here) mark(source.use);
      links += fmt::format(
          " <a{}{}>{}</a>", attribute("href", here_.code_of(owner, claim, source)),
          attribute("data-reads", is_here ? publication_key(source.use) : ""),
          escape_html((is_here ? "" : edition_.book.chapters[source.chapter].name + ":") +
                      source.use.name));
    }
    claims_ += fill_template(
        "render/site/code_claim.html", words_,
        {{"key", claim_key(edition_.book.chapters[owner], claim)},
         {"place", here_.place(owner, place)},
         {"expression", std::string(trim(edition_.page(owner).claims[claim].expression.text()))},
         {"value", verdict.computed},
         {"sources", links}});
  }

  std::string html() {
    if (results_.prerequisites.empty()) return {};
    std::string snippets;
    for (const std::size_t index : snippets_to_show()) snippets += snippet_listing(index);
    return fill_template("render/site/code.html", words_,
                         {{"title", words_("code-title", page_.title)},
                          {"chapter", here_.place(index_)},
                          {"claims", claims_},
                          {"listings", file_listings_ + snippets}});
  }

 private:
  void mark(const Use& use) {
    const std::string key = publication_key(use);
    if (!marked_.insert(key).second) return;
    for (const PublishingLines::Line& line : lines_.of(use)) keys_by_line_[line].push_back(key);
  }

  [[nodiscard]] std::set<std::size_t> snippets_to_show() const {
    std::vector<std::size_t> due;
    for (const Value& value : results_.published.values) due.push_back(value.origin.snippet);
    for (const Table& table : results_.published.tables) due.push_back(table.origin.snippet);
    for (const auto& [line, keys] : keys_by_line_) due.push_back(line.first);
    std::set<std::size_t> shown;
    while (!due.empty()) {
      const std::size_t index = due.back();
      due.pop_back();
      const std::set<std::size_t>& needed = results_.prerequisites[index].snippets;
      if (shown.insert(index).second) due.insert(due.end(), needed.begin(), needed.end());
    }
    return shown;
  }

  std::string snippet_listing(std::size_t index) {
    const Snippet& snippet = chapter_.snippets[index];
    const bool is_input = snippet.kind == Snippet::Kind::input;
    Texts remarks = edition_.remarks(index_, index);
    if (is_input) remarks.insert(remarks.begin(), words_("input"));
    std::string heading = "<span class=\"file\">" + label_of(index) + "</span>";
    for (const std::string& remark : remarks)
      heading += "<span class=\"remark\">" + escape_html(remark) + "</span>";
    heading +=
        edition_.shows(index_, index)
            ? hyperlink(here_.place(index_, snippet.anchor), escape_html(words_("code-shown")))
            : "<span>" + escape_html(words_("code-hidden")) + "</span>";
    const std::string code = is_input ? input_block(index) : marked_code(index);
    return listing(snippet.anchor, heading,
                   code + link_row("code-needs", " needs", prerequisite_links(index)) +
                       link_row("api", "", is_input ? Texts{} : reference_links(snippet)));
  }

  /// The author's id, else the line of the fence.
  [[nodiscard]] std::string label_of(std::size_t index) const {
    const Snippet& snippet = chapter_.snippets[index];
    const int line = snippet.source->line_of(snippet.fence.begin);
    return escape_html(snippet.id.empty() ? words_("line", std::to_string(line)) : snippet.id);
  }

  static std::string listing(std::string_view id, const std::string& heading,
                             const std::string& body) {
    return fmt::format("<div class=\"listing\"{}>\n<p class=\"listing-heading\">{}</p>\n{}</div>\n",
                       attribute("id", id), heading, body);
  }

  [[nodiscard]] std::string link_row(const char* word, std::string_view kind,
                                     const Texts& links) const {
    if (links.empty()) return {};
    return fmt::format("<p class=\"listing-links{}\"><span>{}</span> {}</p>\n", kind,
                       escape_html(words_(word)), join(links, " "));
  }

  static std::string block_of(std::string_view html, std::string_view language) {
    const auto line = [](std::string_view each) { return code_line("span", each); };
    return code_block(map_each(split_lines(html), line), language);
  }

  [[nodiscard]] std::string input_block(std::size_t index) const {
    const ShownText input = shown_input(edition_, index_, index);
    const std::string block = block_of(escape_html(input.text), "");
    if (input.note.empty()) return block;
    return block + "<p class=\"listing-links\">" + escape_html(input.note) + "</p>\n";
  }

  [[nodiscard]] std::string marked_code(std::size_t index) const {
    const Snippet& snippet = chapter_.snippets[index];
    const std::string html = edition_.checked.typesetting.code(snippet.code.text(), "cpp");
    const int first = first_line_of(snippet);
    Texts lines;
    for (const std::string_view line : split_lines(html)) {
      const int offset = static_cast<int>(lines.size());
      const Texts keys = value_in(keys_by_line_, PublishingLines::Line{index, offset + 1});
      lines.push_back(code_line("span", line,
                                keys.empty()
                                    ? ""
                                    : attribute("id", code_line_id(snippet, first + offset)) +
                                          attribute("data-publishes", join(keys, " "))));
    }
    return code_block(lines, "cpp");
  }

  Texts prerequisite_links(std::size_t index) {
    const Prerequisites& needed = results_.prerequisites[index];
    Texts links;
    if (needed.prelude) links.push_back(prelude_link());
    for (const auto& file : needed.files) links.push_back(written_file_link(*file));
    for (const std::size_t other : needed.snippets)
      links.push_back(hyperlink("#" + chapter_.snippets[other].anchor, label_of(other)));
    return links;
  }

  /// Many chapters may lean on one file, so its code is stored once, as a script that puts it in
  /// its place. A page that is opened from file:// could not fetch it.
  template <class MakeHtml>
  std::string shared_code(std::string_view id, MakeHtml make_html) {
    const std::string path = "galley/code/" + replace_all(id, ":", "-") + ".js";
    const std::lock_guard guard(shared_.mutex);
    if (!shared_.files.contains(path))
      add_file(shared_.files, path,
               "document.currentScript.outerHTML = " + quote_json(make_html()) + ";\n");
    return "<script" + attribute("src", here_.file(path)) + "></script>\n";
  }

  std::string prelude_link() {
    const std::string label = escape_html(words_("code-prelude"));
    if (listed_files_.emplace(prelude_id).second) {
      file_listings_.insert(
          0, listing(prelude_id, label, shared_code(prelude_id, [&] {
                       return block_of(
                           edition_.checked.typesetting.code(edition_.book.prelude, "cpp"), "cpp");
                     })));
    }
    return hyperlink("#" + std::string(prelude_id), label);
  }

  std::string written_file_link(const WrittenFile& file) {
    const std::string id = written_file_id(file);
    if (listed_files_.insert(id).second) file_listings_ += written_file_listing(file);
    return hyperlink("#" + id, escape_html(file.path));
  }

  std::string written_file_listing(const WrittenFile& file) {
    const std::string id = written_file_id(file);
    std::string heading = "<span class=\"file\">" + escape_html(file.path) + "</span>";
    if (file.lines.size() > max_whole_file_lines) {
      const std::string size = words_("lines-in-all", std::to_string(file.lines.size()));
      return listing(id, heading + "<span>" + escape_html(size) + "</span>", "");
    }
    const std::size_t last = *file.chunks.rbegin();
    const Chunk& chunk = chapter_.program->chunks[last];
    const ChunkGuide guide(edition_, chunk.chapter, last);
    if (!edition_.book.chapters[chunk.chapter].snippets[chunk.snippet].hidden) {
      heading += hyperlink(here_.file(whole_file_page(edition_, guide, file)),
                           escape_html(words_("whole-file")));
    }
    return listing(id, heading, shared_code(id, [&] {
                     return ChunkHtml(edition_, here_, guide).file_code(file);
                   }));
  }

  /// To each documented symbol that the code names with its namespace.
  [[nodiscard]] Texts reference_links(const Snippet& snippet) const {
    const Reference& reference = edition_.checked.reference;
    if (reference.pages.empty()) return {};
    const TokenRun code(code_only(tokenize(snippet.code.text())));
    std::set<std::string> names;
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (!reference.namespaces.contains(code[at])) continue;
      std::string name(code[at]);
      while (code[at + 1] == "::" &&
             reference.symbols.contains(name + "::" + std::string(code[at + 2])))
        name.append("::").append(code[at += 2]);
      if (!reference.namespaces.contains(name)) names.insert(name);
    }
    return map_each(names, [&](const std::string& name) {
      return hyperlink(here_.file("api/") + reference.symbols.at(name), escape_html(name));
    });
  }

  SharedFiles& shared_;
  const InterfaceWords& words_ = edition_.words;
  const ChapterResults& results_ = edition_.checked.results.chapters[index_];
  Addresses here_{edition_, code_page_path(edition_, index_)};
  PublishingLines lines_{chapter_};
  std::set<std::string> marked_;
  std::map<PublishingLines::Line, Texts> keys_by_line_;
  std::string claims_;
  std::set<std::string> listed_files_;
  std::string file_listings_;
};

}  // namespace

std::vector<std::string> code_pages_html(const Edition& edition,
                                         const std::vector<ChapterHtml>& chapters, FileSet& files,
                                         int jobs) {
  std::vector<Texts> places;
  // By chapter, the claims that read it, each with its own chapter.
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>> readers(chapters.size());
  for (std::size_t owner = 0; owner < chapters.size(); ++owner) {
    places.push_back(claim_places(edition.page(owner), chapters[owner]));
    const std::vector<ClaimVerdict>& verdicts = edition.verdicts(owner).claims;
    for (std::size_t claim = 0; claim < verdicts.size(); ++claim) {
      std::set<std::size_t> read;
      for (const ClaimSource& source : verdicts[claim].sources) read.insert(source.chapter);
      for (const std::size_t chapter : read) readers[chapter].emplace_back(owner, claim);
    }
  }
  Texts bodies(chapters.size());
  SharedFiles shared{files};
  parallel_for(chapters.size(), jobs, [&](std::size_t i) {
    CodePage page(edition, i, shared);
    for (const auto& [owner, claim] : readers[i])
      page.add_claim(owner, claim, places[owner][claim]);
    bodies[i] = page.html();
  });
  return bodies;
}

}  // namespace galley
