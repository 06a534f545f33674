#include "galley/check/hosted_pages.hpp"

#include <algorithm>

namespace galley {
namespace {

/// Whether a link here is one that Galley can judge: its own `[](#id)`, or in a lone page any to a
/// place in that page.
bool is_at_own_link(const Book& book, const Location& place) {
  const Chapter* const chapter = find_by(
      book.chapters, place.file, [](const Chapter& each) { return each.original().source.path(); });
  if (chapter == nullptr) return false;
  const Page& page = chapter->original();
  return std::ranges::any_of(page.links, [&](const Link& link) {
    const Location start = page.source.locate(link.span);
    return start.line == place.line && start.column <= place.column &&
           place.column <= start.column + start.length && link.destination.starts_with('#') &&
           (!book.config.is_of_examples || page.source.slice(link.span).starts_with("[]("));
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
  if (!book.config.leaves_markup_to_host()) return;
  const std::set<std::string> foreign = files_without_claims(book);
  std::erase_if(diagnostics, [&](const Diagnostic& each) {
    const bool is_foreign = foreign.contains(each.location.file);
    if (each.code == "broken-link") return !is_at_own_link(book, each.location);
    if (is_among(each.code, {"math-syntax", "unclosed-math"}))
      return each.severity == Severity::warning || (is_foreign && book.config.is_of_examples);
    return is_among(each.code, {"unknown-container", "unclosed-container", "stray-container-end",
                                "image-attribute", "foreign-markup"}) ||
           (is_foreign &&
            is_among(each.code, {"bad-id", "bad-label", "duplicate-id", "duplicate-footnote",
                                 "unknown-footnote", "unused-footnote", "unknown-citation",
                                 "unknown-reference", "surplus-cell"}));
  });
}

}  // namespace galley
