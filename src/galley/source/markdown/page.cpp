#include "galley/source/markdown/page.hpp"

#include <utility>

#include "galley/source/fences/labels.hpp"
#include "galley/source/fences/samples.hpp"
#include "galley/source/markdown/anchors.hpp"
#include "galley/source/markdown/block_finder.hpp"
#include "galley/source/markdown/blocks.hpp"
#include "galley/source/markdown/footnotes.hpp"
#include "galley/source/markdown/front_matter.hpp"
#include "galley/source/markdown/html.hpp"
#include "galley/source/markdown/look_alikes.hpp"
#include "galley/source/markdown/numbering.hpp"

namespace galley {
namespace {

std::string title_of(const Page& page, const Page* original) {
  for (const Anchor& anchor : page.anchors) {
    if (anchor.kind == Anchor::Kind::section && !anchor.title.empty()) return anchor.title;
  }
  return original != nullptr ? original->title
                             : std::filesystem::path(page.source.path()).stem().string();
}

}  // namespace

void add_page(const Book& book, Chapter& chapter, SourceText source, std::string language,
              Diagnostics& diagnostics, ProgramGrowth* growth) {
  Page page;
  page.source = std::move(source);
  page.language = std::move(language);
  const Page* original = chapter.pages.empty() ? nullptr : &chapter.original();
  ProgramGrowth own;
  ParseState state{book, original,    chapter.snippets,
                   page, diagnostics, growth != nullptr ? growth : &own};

  const FrontMatter front_matter = read_front_matter(page.source);
  read_label(state, front_matter.title, page.title_texts);
  page.root = read_blocks(state, find_blocks(state, front_matter.lines + 1));
  gather_footnotes(state);
  if (original == nullptr) settle_inputs(state);
  if (!book.config.leaves_markup_to_host()) report_open_elements(state);
  report_look_alikes(state);
  name_and_number(state, chapter.number);
  if (book.config.site.number_sections) number_sections(state, chapter.number);
  page.title = shown_label(front_matter.title.text());
  if (page.title.empty()) page.title = title_of(page, original);
  page.index_lists();
  chapter.pages.push_back(std::move(page));
  if (chapter.pages.size() > 1) return;
  state.growth->end_chapter(chapter);
  own.finish(chapter, diagnostics);
}

}  // namespace galley
