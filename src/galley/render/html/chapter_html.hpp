#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "galley/render/edition.hpp"
#include "galley/render/html/addresses.hpp"
#include "galley/typeset/typesetting.hpp"

namespace galley {

/// A heading below the chapter's title.
struct SectionHeading {
  int level = 2;
  std::string id;
  std::string title;  ///< HTML with no link and no id, so that it can stand inside a link.
};

struct ChapterHtml {
  std::string html;  ///< One <article>.
  std::vector<SectionHeading> sections;
  std::set<std::size_t> marked_claims;  ///< Those with an id; a diagram's have none.
  bool has_math = false;
  bool has_figure = false;
  bool has_lab = false;  ///< Or a link that sets one.
};

ChapterHtml chapter_html(const Edition& edition, std::size_t chapter, const Addresses& addresses);

}  // namespace galley
