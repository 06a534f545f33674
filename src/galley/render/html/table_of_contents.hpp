#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/render/html/chapter_html.hpp"

namespace galley {

struct ContentsStyle {
  /// The deepest level of heading to list under a chapter; below 2, none.
  std::function<int(std::size_t chapter)> section_level;
  /// HTML to end the entry of a chapter, or of the section with this id: its page number.
  std::function<std::string(std::size_t chapter, std::string_view id)> after;
  /// The chapter to mark as the page that the reader is on.
  std::size_t current = static_cast<std::size_t>(-1);
};

/// The list of an edition's parts, chapters and sections.
std::string contents_html(const Edition& edition, const std::vector<ChapterHtml>& chapters,
                          const Addresses& addresses, const ContentsStyle& style);

}  // namespace galley
