#include "galley/check/hosted_pages.hpp"

#include <algorithm>

namespace galley {
namespace {

/// A link with no text is Galley's own way to refer to a figure or a section.
bool is_at_reference(const Book& book, const Location& place) {
  const Chapter* const chapter = find_by(
      book.chapters, place.file, [](const Chapter& each) { return each.original().source.path(); });
  if (chapter == nullptr) return false;
  const Page& page = chapter->original();
  return std::ranges::any_of(page.links, [&](const Link& link) {
    return page.source.slice(link.span).starts_with("[](") &&
           page.source.line_of(link.span.begin) == place.line;
  });
}

}  // namespace

std::set<std::string> files_without_claims(const Book& book) {
  std::set<std::string> files;
  for (const Chapter& chapter : book.chapters) {
    if (book.config.lone_file && chapter.original().claims.empty())
      files.insert(chapter.original().source.path());
  }
  return files;
}

void leave_markup_to_host(const Book& book, Diagnostics& diagnostics) {
  if (!book.config.is_hosted) return;
  const std::set<std::string> foreign = files_without_claims(book);
  std::erase_if(diagnostics, [&](const Diagnostic& each) {
    const bool is_foreign = foreign.contains(each.location.file);
    if (each.code == "broken-link") return is_foreign || !is_at_reference(book, each.location);
    return is_among(each.code,
                    {"unknown-container", "unclosed-container", "stray-container-end"}) ||
           (is_foreign &&
            is_among(each.code, {"bad-id", "duplicate-id", "duplicate-footnote", "unknown-footnote",
                                 "unused-footnote", "unknown-citation", "unknown-reference",
                                 "math-syntax", "unclosed-math", "surplus-cell"}));
  });
}

}  // namespace galley
