#include "galley/check/patterns.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr std::size_t nearby_bytes = 120;

re2::StringPiece piece(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Pattern::Pattern(const std::string& expression)
    : compiled_(std::make_shared<const RE2>(expression, RE2::Quiet)) {
  if (!compiled_->ok()) throw std::invalid_argument(compiled_->error());
}

bool Pattern::found_in(std::string_view text) const {
  return RE2::PartialMatch(piece(text), *compiled_);
}

std::string_view Pattern::capture(std::string_view text) const {
  std::array<re2::StringPiece, 2> groups;
  if (!compiled_->Match(piece(text), 0, text.size(), RE2::UNANCHORED, groups.data(), 2)) return {};
  return {groups[1].data(), groups[1].size()};
}

std::vector<Span> Pattern::find_all(std::string_view text) const {
  std::vector<Span> spans;
  re2::StringPiece match;
  for (std::size_t at = 0; at < text.size() && compiled_->Match(piece(text), at, text.size(),
                                                                RE2::UNANCHORED, &match, 1);) {
    const auto begin = static_cast<std::size_t>(match.data() - text.data());
    if (!match.empty()) spans.push_back({begin, begin + match.size()});
    at = begin + std::max({match.size(), code_point_at(text, begin).size, std::size_t{1}});
  }
  return spans;
}

std::string any_of(std::string_view words) {
  std::vector<std::string> list;
  const std::string line = replace_all(words, "\n", " ");
  for (const std::string_view word : split(line, ' ')) {
    if (!word.empty()) list.emplace_back(word);
  }
  return "(?:" + join(list, "|") + ")";
}

std::string_view text_before(std::string_view text, std::size_t offset) {
  std::size_t begin = offset - std::min(offset, nearby_bytes);
  while (begin < offset && continues_character(text[begin])) ++begin;
  return text.substr(begin, offset - begin);
}

std::string_view text_after(std::string_view text, std::size_t offset) {
  std::size_t end = std::min(offset + nearby_bytes, text.size());
  while (end < text.size() && continues_character(text[end])) ++end;
  return text.substr(offset, end - offset);
}

}  // namespace galley
