#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "galley/render/edition.hpp"
#include "galley/render/html/addresses.hpp"

namespace galley {

/// A heading below the chapter's title.
struct SectionHeading {
  int level = 2;
  std::string id;
  std::string title;  ///< HTML with no link and no id, so that it can stand inside a link.
  std::string number;
};

/// What a document holds that needs a style sheet of its own.
struct StyleNeeds {
  bool math = false;
  bool figures = false;
  bool labs = false;  ///< Or a link that sets one.

  void add(StyleNeeds other) {
    math = math || other.math;
    figures = figures || other.figures;
    labs = labs || other.labs;
  }
};

struct ChapterHtml {
  std::string html;     ///< One <article>.
  std::string answers;  ///< For print, which has them at the back of the book.
  std::vector<SectionHeading> sections;
  std::set<std::size_t> marked_claims;       ///< Those with an id; a diagram's have none.
  std::map<std::string, std::string> terms;  ///< For the index, by id. HTML like a section's title.
  StyleNeeds needs;
  FileSet files;  ///< The whole of what it shows only in part, from the site's root.
};

ChapterHtml chapter_html(const Edition& edition, std::size_t chapter, const Addresses& addresses);

}  // namespace galley
