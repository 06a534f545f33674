#pragma once

#include "galley/model/book.hpp"

namespace galley {

/// Reads one Markdown file as the next page of `chapter`: its original, or else a translation.
/// Links are left for resolve_links(). Reads no file but those that the page quotes.
void add_page(const Book& book, Chapter& chapter, SourceText source, std::string language,
              Diagnostics& diagnostics);

}  // namespace galley
