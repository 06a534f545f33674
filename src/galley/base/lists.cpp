#include "galley/base/lists.hpp"

namespace galley {

Texts concat(std::initializer_list<Texts> lists) {
  Texts all;
  for (const auto& list : lists) append(all, list);
  return all;
}

// Parsers ask this of each token, so the first byte spares most words a call of memcmp.
bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [word](std::string_view each) {
    return each.size() == word.size() && (word.empty() || (each[0] == word[0] && each == word));
  });
}

}  // namespace galley
