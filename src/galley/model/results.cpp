#include "galley/model/results.hpp"

namespace galley {

Scope scope_of(std::size_t chapter, const Book& book, const Results& results) {
  Scope scope{&results.chapters[chapter].published};
  for (std::size_t i = 0; i < book.chapters.size(); ++i) {
    const Chapter& other = book.chapters[i];
    scope.chapters.push_back({other.name, other.runs ? &results.chapters[i].published : nullptr});
  }
  return scope;
}

}  // namespace galley
