#include "galley/check/page_check.hpp"

namespace galley {

bool PageCheck::failure_reported(std::size_t in_chapter) const {
  return !results.chapters[in_chapter].complete &&
         (has_errors(results.diagnostics) || has_errors(book.diagnostics));
}

std::vector<PageCheck> pages_to_check(const Book& book, const Results& results) {
  std::vector<PageCheck> pages;
  for (std::size_t index = 0; index < book.chapters.size(); ++index) {
    if (!book.chapters[index].checked) continue;
    const Scope scope = scope_of(index, book, results);
    for (std::size_t page = 0; page < book.chapters[index].pages.size(); ++page) {
      pages.push_back({book, results, index, page, scope});
    }
  }
  return pages;
}

}  // namespace galley
