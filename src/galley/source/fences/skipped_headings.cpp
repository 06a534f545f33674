#include "galley/source/fences/skipped_headings.hpp"

#include <algorithm>

#include "galley/base/text.hpp"

namespace galley {
namespace {

std::string plain_heading(std::string_view text) {
  std::string plain;
  append_single_spaced(plain, ascii_lower(replace_all(text, "`", "")));
  plain.erase(plain.find_last_not_of(" :#") + 1);
  return plain;
}

}  // namespace

void OpenHeadings::enter(std::size_t level, std::string_view text) {
  leave(level);
  by_level_.emplace(level, text);
}

Texts OpenHeadings::texts() const {
  return map_each(by_level_, [](const auto& heading) { return heading.second; });
}

bool is_skipped(const Texts& headings, const Texts& skipped) {
  const Texts names = map_each(skipped, plain_heading);
  return std::ranges::any_of(headings, [&](const std::string& heading) {
    return is_among(plain_heading(heading), names);
  });
}

}  // namespace galley
