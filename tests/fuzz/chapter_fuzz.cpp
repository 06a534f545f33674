#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "galley/check/links.hpp"
#include "galley/source/markdown/page.hpp"

namespace {

using namespace galley;

void require(bool holds) {
  if (!holds) std::abort();
}

/// Every node lies in the file, and every claim in the tree is one of the page's.
void check_node(const Page& page, const Node& node) {
  require(node.span.begin <= node.span.end && node.span.end <= page.source.text().size());
  if (const auto* claim = node.as<node::Claim>())
    require(page.claims.at(claim->index).span == node.span);
  for (const Node& child : node.children) check_node(page, child);
}

}  // namespace

/// Reads the input as a chapter, then as its own translation.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto decoded = SourceText::decode("a.md", std::string(data, data + size));
  const auto* source = std::get_if<SourceText>(&decoded);
  // `file=` would have the fuzzer read files of its choice.
  if (source == nullptr || source->text().find("file") != std::string::npos) return 0;

  Book book;
  book.config.root = "/nonexistent";
  Chapter chapter;
  chapter.key = "a";
  for (const char* language : {"en", "zh"})
    add_page(book, chapter, *source, language, book.diagnostics);
  book.chapters.push_back(std::move(chapter));
  check_links(book, {.chapters = {{}}});

  for (const Page& page : book.chapters.front().pages) {
    check_node(page, page.root);
    for (const Claim& claim : page.claims) require(claim.span.contains(claim.text_span));
  }
  return 0;
}
