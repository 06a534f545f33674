#include "galley/check/listings.hpp"

#include "galley/model/tree.hpp"

namespace galley {
namespace {

Listing::Status listing_status(const Snippet& snippet, const SnippetResult& result) {
  using Status = Listing::Status;
  if (snippet.kind == Snippet::Kind::ignored) return Status::ignored;
  if (snippet.kind == Snippet::Kind::quotation) return Status::quoted;
  if (snippet.kind == Snippet::Kind::invalid) return Status::failed;
  if (result.status == SnippetResult::Status::not_run) return Status::not_reached;
  if (result.status == SnippetResult::Status::compiled) return Status::compiled;
  if (result.status == SnippetResult::Status::failed) return Status::failed;
  return result.cached ? Status::cached : Status::run;
}

}  // namespace

bool is_unchecked(const Snippet& snippet, const Results& results, const Reference& reference) {
  if (snippet.kind != Snippet::Kind::quotation) return snippet.kind == Snippet::Kind::ignored;
  const auto symbol = reference.quotations.find(snippet.quotation.symbol);
  const Quotation& quotation =
      symbol != reference.quotations.end() ? symbol->second : snippet.quotation;
  return !results.compiled_files.contains(quotation.file);
}

std::vector<Listing> list_listings(const Book& book, const Results& results,
                                   const Reference& reference) {
  std::vector<Listing> listings;
  for (std::size_t index = 0; index < book.chapters.size(); ++index) {
    const Chapter& chapter = book.chapters[index];
    if (!chapter.runs) continue;
    for (std::size_t each = 0; each < chapter.snippets.size(); ++each) {
      const Snippet& snippet = chapter.snippets[each];
      auto status = listing_status(snippet, results.chapters[index].snippets[each]);
      if (status == Listing::Status::quoted && is_unchecked(snippet, results, reference))
        status = Listing::Status::unchecked;
      listings.push_back(
          {snippet.source->path(), snippet.source->line_of(snippet.fence.begin), status});
    }
    for (const Page& page : chapter.pages) {
      for_each_of_kind<node::CodeBlock>(
          page.root, [&](const node::CodeBlock& block, const Node& fence) {
            if (block.unchecked)
              listings.push_back({page.source.path(), page.source.line_of(fence.span.begin)});
          });
    }
  }
  return listings;
}

}  // namespace galley
