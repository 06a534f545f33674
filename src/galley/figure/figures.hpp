#pragma once

#include <string>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/model/book.hpp"
#include "galley/model/results.hpp"
#include "galley/model/shown_words.hpp"

namespace galley {

/// A `table` fence, filled in. Titles and cells are plain text in the page's language.
struct FilledTable {
  struct Heading {
    std::string title;
    std::string unit;  ///< Empty if the title already has it.
    bool numeric = false;
  };

  std::string data;  ///< The published table's name.
  std::vector<Heading> headings;
  std::vector<std::vector<std::string>> rows;
  std::size_t chapter = 0;  ///< The one that published it.
  std::string csv = {};     ///< Those rows as they were published. Empty if it shows them all.
  /// For search: "-1e+08" for each cell such as "−1×10⁸".
  std::vector<std::string> as_typed = {};
};

/// What became of one Figure. All is empty if it could not be drawn.
struct Drawing {
  /// A file that stands alone, legible on white.
  std::string svg;
  /// The same picture for a page: a <div> around an <svg> element, and often a second one laid out
  /// for a phone. Ids are unique in the book. It needs figure/figure.css, which defines its colours
  /// for both themes and shows one of the two.
  std::string inline_svg;
  std::string csv;     ///< The data of a chart or gnuplot script.
  std::string inputs;  ///< The digest of all that decides `svg`, but for the tool; or unknown.
  FilledTable table;
  Publishers publishers;
};

struct Drawings {
  /// By chapter, then as Chapter::pages, then as Page::figures.
  std::vector<std::vector<std::vector<Drawing>>> pages;
  std::vector<ShownWords> shown_words;  ///< Of the figures of translations.
  Diagnostics diagnostics;
};

/// Draws the figures and fills the tables of every checked chapter.
Drawings draw_figures(const Book& book, const Results& results, BuildContext& context);

}  // namespace galley
