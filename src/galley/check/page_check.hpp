#pragma once

#include <cstddef>
#include <vector>

#include "galley/check/verdicts.hpp"
#include "galley/value/expression.hpp"

namespace galley {

/// A page and the results that it is held against. It only points at them.
struct PageCheck {
  const Book& book;
  const Results& results;
  std::size_t chapter_index;
  std::size_t page_index;
  Scope scope;

  [[nodiscard]] const Chapter& chapter() const { return book.chapters[chapter_index]; }
  [[nodiscard]] const Page& page() const { return chapter().pages[page_index]; }
  [[nodiscard]] const ChapterResults& computed() const { return results.chapters[chapter_index]; }
  [[nodiscard]] Location locate(Span span) const { return page().source.locate(span); }

  /// Whether something of this chapter may be missing because of an error that is reported.
  [[nodiscard]] bool failure_reported(std::size_t in_chapter) const;
};

/// Every page of every checked chapter, in order.
std::vector<PageCheck> pages_to_check(const Book& book, const Results& results);

}  // namespace galley
