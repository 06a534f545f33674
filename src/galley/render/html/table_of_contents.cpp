#include "galley/render/html/table_of_contents.hpp"

#include <fmt/format.h>

#include "galley/base/text.hpp"
#include "galley/render/html/tags.hpp"

namespace galley {

std::string contents_html(const Edition& edition, const std::vector<ChapterHtml>& chapters,
                          const Addresses& addresses, const ContentsStyle& style) {
  const auto after = [&](std::size_t chapter, std::string_view id) {
    return style.after ? style.after(chapter, id) : std::string();
  };

  std::string html = "<ol class=\"contents\">\n";
  for (std::size_t i = 0; i < chapters.size(); ++i) {
    const Chapter& chapter = edition.book.chapters[i];
    if (!chapter.part.empty())
      html += "<li class=\"part\">" + escape_html(edition.translate(chapter.part)) + "</li>\n";
    html += fmt::format(
        "<li class=\"chapter\"{}><a{}{}><span class=\"number\">{}</span> <span class=\"name\">{}</span>{}</a>",
        chapter.depth > 0 ? fmt::format(" style=\"--depth:{}\"", chapter.depth) : "",
        attribute("href", addresses.place(i)), i == style.current ? " aria-current=\"page\"" : "",
        escape_html(chapter.number), escape_html(edition.page(i).title), after(i, ""));

    std::string sections;
    const int level = style.sections == ContentsStyle::Sections::of_all ? 2
                      : i == style.current                              ? 3
                                                                        : 0;
    for (const SectionHeading& section : chapters[i].sections) {
      if (section.level > level) continue;
      sections +=
          fmt::format("<li class=\"level-{}\"><a{}>{}<span class=\"name\">{}</span>{}</a></li>\n",
                      section.level, attribute("href", addresses.place(i, section.id)),
                      section_number_html(section.number), section.title, after(i, section.id));
    }
    if (!sections.empty()) html += "\n<ol class=\"sections\">\n" + sections + "</ol>";
    html += "</li>\n";
  }
  std::vector<BackPage> at_back = style.own_back_pages;
  append(at_back, back_pages(edition));
  for (const BackPage& page : at_back) {
    html += fmt::format(
        "<li class=\"chapter back-page\"><a{}{}><span class=\"number\"></span> <span class=\"name\">{}</span>{}</a></li>\n",
        attribute("href", addresses.of(page)),
        !page.path.empty() && page.path == style.current_path ? " aria-current=\"page\"" : "",
        escape_html(page.title), style.after_back_page ? style.after_back_page(page) : "");
  }
  return html + "</ol>\n";
}

}  // namespace galley
