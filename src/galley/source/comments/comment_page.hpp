#pragma once

#include "galley/model/book.hpp"

namespace galley {

/// Reads the examples in a C++ file's doc comments as the snippets of `chapter`. Its page has
/// nothing else.
void add_comment_page(const Book& book, Chapter& chapter, SourceText source,
                      Diagnostics& diagnostics);

}  // namespace galley
