#include "galley/source/markdown/citations.hpp"

#include <fmt/format.h>

#include "galley/base/files.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

void check_key(ParseState& state, const std::string& key, Span span) {
  if (state.book.find_work(key) != nullptr || state.at_fault_limit()) return;
  const bool has_bibtex = is_there(state.book.config.root / "references.bib");
  const bool has_toml = is_there(state.book.config.root / "references.toml");
  std::vector<std::string> notes =
      suggestion(key, map_each(state.book.bibliography, &CitedWork::key));
  if (notes.empty()) {
    notes = {fmt::format("add {} with a `title` to it; for plain text, write `\\[@`",
                         has_bibtex ? "an entry @misc{" + key + ", …}" : "a table [" + key + "]")};
  }
  const char* lack = !has_bibtex ? "references.toml has no"
                     : has_toml  ? "references.bib and references.toml have no"
                                 : "references.bib has no";
  state.error(span, "unknown-citation", fmt::format("{} source `{}`", lack, key), notes);
}

}  // namespace

std::vector<Node> read_citations(ParseState& state, const Excerpt& text) {
  const std::string_view all = text.text();
  const auto mark_size = [&](std::size_t at, char plain, std::string_view wide) -> std::size_t {
    return byte_at(all, at) == plain ? 1 : has_at(all, at, wide) ? wide.size() : 0;
  };
  std::vector<Node> nodes;
  for (std::size_t begin = 0; begin < all.size();) {
    std::size_t end = begin + 1;
    std::size_t next = all.size();
    for (; end < all.size(); ++end) {
      const std::size_t size = mark_size(end, ';', "；");
      if (size > 0 && byte_at(all, skip_spaces(all, end + size)) == '@') {
        next = skip_spaces(all, end + size);
        break;
      }
    }
    std::size_t key_end = begin + 1;
    while (key_end < end && mark_size(key_end, ',', "，") == 0 && !is_one_of(all[key_end], " \n"))
      ++key_end;
    const std::string key(part_of(all, {begin + 1, key_end}));
    check_key(state, key, text.origin(begin, key_end));
    const Excerpt locator = trimmed(text.slice(key_end + mark_size(key_end, ',', "，"), end));
    if (locator.text().starts_with('@') || contains(locator.text(), " @")) {
      state.warn(locator.origin(), "foreign-markup",
                 "this is shown as a page or remark, and cites nothing", {"write `[@one; @two]`"});
    }
    nodes.push_back({node::Citation{key, locator}, text.origin(begin, end), {}});
    begin = next;
  }
  return nodes;
}

}  // namespace galley
