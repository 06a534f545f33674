#pragma once

#include "galley/base/lists.hpp"
#include "galley/render/html/chapter_html.hpp"

namespace galley {

/// For each claim of a page, the id to link to: its own, else that of the figure that draws it.
/// Empty for the top of the page.
Texts claim_places(const Page& page, const ChapterHtml& html);

}  // namespace galley
