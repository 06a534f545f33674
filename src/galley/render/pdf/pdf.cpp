#include "galley/render/pdf/pdf.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/model/page_template.hpp"
#include "galley/model/site_layout.hpp"
#include "galley/render/html/index_html.hpp"
#include "galley/render/html/reference_list.hpp"
#include "galley/render/html/styles.hpp"
#include "galley/render/html/table_of_contents.hpp"
#include "galley/render/html/tags.hpp"
#include "galley/render/pdf/page_height.hpp"
#include "galley/render/pdf/pdf_file.hpp"
#include "galley/render/pdf/print_media.hpp"
#include "galley/render/pdf/printer.hpp"

namespace galley {
namespace {

constexpr std::array print_scripts{"fit.js", "columns.js", "page_breaks.js", "page_references.js",
                                   "paginate.js"};
constexpr std::string_view answers_id = "answers";
/// paginate.js links to this id once it has done its work.
constexpr const char* paginated_id = "galley:paginated";

/// For use between double quotes in a <style> element.
std::string escape_css(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    const bool special = byte == '"' || byte == '\\' || byte == '<' || byte == '\n';
    escaped += special ? fmt::format("\\{:x} ", static_cast<int>(byte)) : std::string(1, byte);
  }
  return escaped;
}

/// What all editions are printed with.
struct Paper {
  std::string style_sheets;  ///< The elements that load them.
  int height = 0;            ///< Between the margins, in CSS pixels.
};

/// One edition as a single HTML document.
class PrintedEdition {
 public:
  PrintedEdition(const Edition& edition, StyleNeeds& needs)
      : edition_(edition), addresses_(edition) {
    for (std::size_t i = 0; i < edition.book.chapters.size(); ++i) {
      chapters_.push_back(chapter_html(edition, i, addresses_));
      needs.add(chapters_.back().needs);
    }
  }

  /// Chromium cannot look up page numbers while it lays out, so the first print only finds them.
  [[nodiscard]] std::string print(const Printer& printer, const Paper& paper, Cache& cache) const {
    const std::string draft = document(paper, nullptr);
    if (std::ranges::any_of(to_utf32(draft), is_cjk)) printer.require_chinese_font();
    const PageNumbers pages = destination_pages(printer.print(draft), cache);
    if (!pages.empty() && !pages.contains(paginated_id)) {
      throw Fatal("tool-failed", "Chromium could not run the script that lays out the pages",
                  {"it needs Chromium 131 or later, with scripts allowed"});
    }
    std::string pdf = printer.print(document(paper, &pages));
    // The index has by now dropped its further links to the same page.
    if (const PageNumbers kept = destination_pages(pdf, cache);
        kept.empty() || !std::ranges::includes(pages, kept)) {
      throw Fatal("tool-failed", "the pages of the PDF moved when their numbers were filled in",
                  {"keep the fixed width of .page-number in the book's own CSS"});
    }
    return pdf;
  }

 private:
  static int page_in(const PageNumbers& pages, const std::string& target, const std::string& name) {
    if (pages.contains(target)) return pages.at(target);
    throw Fatal("tool-failed",
                fmt::format("Chromium's PDF does not say on which page {} is", name));
  }

  [[nodiscard]] std::string index(const PageNumbers* pages) const {
    // Chromium reports only the places that are linked, so the draft keeps each use apart.
    int drafted = 0;
    return printed_index_html(edition_, chapters_, [&](const TermUse& use) {
      if (pages == nullptr) return ++drafted;
      const SourceText& source = edition_.page(use.chapter).source;
      return page_in(
          *pages, addresses_.id(use.chapter, use.id),
          fmt::format("the term at {}:{}", source.path(), source.line_of(use.term->span.begin)));
    });
  }

  [[nodiscard]] std::string contents(const PageNumbers* pages) const {
    const auto page_of = [&](const std::string& target, const std::string& name) {
      return fmt::format("<span class=\"leader\"></span><span class=\"page-number\">{}</span>",
                         pages != nullptr ? page_in(*pages, target, name) : 0);
    };
    ContentsStyle style{.after = [&](std::size_t chapter, std::string_view id) {
      return page_of(addresses_.id(chapter, id),
                     fmt::format("{}#{}", edition_.page(chapter).source.path(), id));
    }};
    style.after_back_page = [&](const BackPage& page) { return page_of(page.id, page.title); };
    style.own_back_pages = own_back_pages();
    return contents_html(edition_, chapters_, addresses_, style);
  }

  /// The page of answers, if there are any.
  [[nodiscard]] std::vector<BackPage> own_back_pages() const {
    if (std::ranges::all_of(chapters_,
                            [](const ChapterHtml& each) { return each.answers.empty(); }))
      return {};
    return {{std::string(answers_id), edition_.words("answers"), ""}};
  }

  [[nodiscard]] std::string numbered_title(std::size_t chapter) const {
    const std::string& number = edition_.book.chapters[chapter].number;
    return (number.empty() ? "" : number + " · ") + edition_.page(chapter).title;
  }

  [[nodiscard]] std::string answers(const BackPage& page) const {
    std::string html =
        fmt::format("<article class=\"answers\"{}{}>\n<h1>{}</h1>\n", attribute("id", page.id),
                    attribute("lang", edition_.language), escape_html(page.title));
    for (std::size_t i = 0; i < chapters_.size(); ++i) {
      if (chapters_[i].answers.empty()) continue;
      if (chapters_.size() > 1) html += "<h2>" + escape_html(numbered_title(i)) + "</h2>\n";
      html += "<section" + attribute("lang", edition_.page(i).language) + ">\n" +
              chapters_[i].answers + "</section>\n";
    }
    return html + "</article>\n";
  }

  [[nodiscard]] std::string site_address() const {
    if (edition_.book.config.site.url.empty()) return {};
    const std::string address = edition_.book.config.site.url + edition_.folder;
    return replace_all(escape_html(edition_.words("site-address")), "{}",
                       hyperlink(address, escape_html(address)));
  }

  [[nodiscard]] std::string document(const Paper& paper, const PageNumbers* pages) const {
    const Config& config = edition_.book.config;
    TemplateFields fields{
        {"language", edition_.language},
        {"title", edition_.title()},
        {"subtitle", edition_.translate(config.subtitle)},
        {"author", edition_.translate(config.author)},
        {"license", edition_.license()},
        {"site-address", site_address()},
        {"contents", contents(pages)},
        {"style-sheets", paper.style_sheets},
        {"page-height", std::to_string(paper.height)},
        {"pages", nlohmann::json(pages != nullptr ? *pages : PageNumbers()).dump()}};
    for (const char* script : print_scripts)
      fields["scripts"] += fmt::format("<script src=\"galley/{}\"></script>\n", script);
    const auto add_chapter = [&](std::size_t i, const std::string& title, const std::string& html) {
      fields["running-heads"] +=
          fill_template("render/print/running_head.css", edition_.words,
                        {{"index", std::to_string(i)}, {"title", escape_css(title)}});
      fields["chapters"] += fmt::format("<div class=\"chapter-{}\">\n{}</div>\n", i, html);
    };
    for (std::size_t i = 0; i < chapters_.size(); ++i)
      add_chapter(i, numbered_title(i), chapters_[i].html);
    std::size_t position = chapters_.size();
    for (const BackPage& page : own_back_pages())
      add_chapter(position++, page.title, answers(page));
    for (const BackPage& page : back_pages(edition_))
      add_chapter(position++, page.title,
                  page.id == Addresses::index_id ? index(pages) : book_references_html(edition_));
    return fill_template("render/print/book.html", edition_.words, fields);
  }

  const Edition& edition_;
  Addresses addresses_;
  std::vector<ChapterHtml> chapters_;
};

}  // namespace

FileSet render_pdf(const CheckedBook& checked, BuildContext& context) {
  const std::vector<Edition> editions = editions_of(checked);
  std::vector<PrintedEdition> documents;
  StyleNeeds needs;
  FileSet resources;
  for (const std::string script : print_scripts)
    resources["galley/" + script] = read_file(resource("render/print/" + script));
  for (const Edition& edition : editions) {
    documents.emplace_back(edition, needs);
    for (std::size_t i = 0; i < checked.book.chapters.size(); ++i)
      add_linked_files(resources, checked.book, edition.page(i));
  }
  for (std::size_t i = 0; i < checked.book.chapters.size(); ++i) {
    for (const auto& [name, content] : checked.results.chapters[i].outputs)
      add_file(resources, download_folder(checked.book.chapters[i]) + name, content);
  }
  add_style_files(resources, checked, needs, "print");
  for (auto& [path, content] : resources) {
    if (path.ends_with(".css")) content = as_if_printing(content);
  }

  const Printer printer(resources, context);
  Paper paper;
  for (const std::string& sheet : style_sheets(checked.book, needs, "print"))
    paper.style_sheets += stylesheet_link(encode_url_path(sheet));
  paper.height = checked.book.config.site.css.empty()
                     ? a4_page_height
                     : measure_page_height(printer, paper.style_sheets, context.cache);
  std::vector<std::string> pdfs(editions.size());
  parallel_for(editions.size(), context.jobs, [&](std::size_t i) {
    context.progress("printing " + editions[i].folder + "book.pdf");
    pdfs[i] = documents[i].print(printer, paper, context.cache);
  });

  FileSet files;
  for (std::size_t i = 0; i < editions.size(); ++i)
    files[editions[i].folder + "book.pdf"] = std::move(pdfs[i]);
  return files;
}

}  // namespace galley
