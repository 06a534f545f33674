#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "galley/render/edition.hpp"

// What the index lists, in any format.
namespace galley {

/// A place at which a term is marked.
struct TermUse {
  std::size_t chapter = 0;
  const Node* term = nullptr;
  std::string id;
  const Node* section =
      nullptr;  ///< Its heading; null above the chapter's first, and in a footnote.
};

struct IndexEntry {
  TermUse wording;  ///< The use whose spelling is listed.
  std::vector<TermUse> uses;
};

struct IndexGroup {
  std::string heading;  ///< A letter, or "Symbols".
  std::vector<IndexEntry> entries;
};

/// Every edition has an index or none does, as each links to the others.
bool has_index(const Book& book);
std::vector<IndexGroup> index_of(const Edition& edition);
/// Of its page. index.html is the front page.
std::string index_path(const Edition& edition, std::string_view extension);

std::string term_id(const Page& page, const node::IndexTerm& term);
/// The inlines of a term, without emphasis around all of it.
const std::vector<Node>& wording_of(const Node& term);
/// The first use in each section.
std::vector<TermUse> one_for_each_section(const IndexEntry& entry);

}  // namespace galley
