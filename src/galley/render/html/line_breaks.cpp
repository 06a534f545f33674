#include "galley/render/html/line_breaks.hpp"

#include "galley/base/text.hpp"
#include "galley/typeset/typesetting.hpp"

namespace galley {
namespace {

/// Roughly how many symbols a formula shows: a command counts as one.
std::size_t symbols_in(std::string_view tex) {
  constexpr std::string_view unseen = " \n{}^_";
  std::size_t count = 0;
  bool in_command = false;
  for (const char byte : tex) {
    if (in_command && is_letter(static_cast<unsigned char>(byte))) continue;
    in_command = byte == '\\';
    if (in_command || !contains(unseen, byte)) ++count;
  }
  return count;
}

}  // namespace

bool is_short_quantity(std::string_view text) {
  constexpr std::size_t max_characters = 26;
  return text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789.,%") != std::string_view::npos &&
         count_characters(text) <= max_characters;
}

bool is_short_formula(const Node& item) {
  constexpr std::size_t max_symbols = 20;
  if (const auto* math = item.as<node::Math>())
    return !math->display && symbols_in(plain_tex(*math)) <= max_symbols;
  const bool wraps = item.as<node::Claim>() || item.as<node::Emphasis>() || item.as<node::Strong>();
  return wraps && item.children.size() == 1 && is_short_formula(item.children.front());
}

std::size_t closing_punctuation_size(std::string_view text) {
  constexpr std::u32string_view closing = U",.;:!?)]%’”，。、；：！？）】》」』";
  std::size_t size = 0;
  while (closing.find(code_point_at(text, size).value) != std::u32string_view::npos)
    size += code_point_at(text, size).size;
  return size;
}

std::size_t opening_punctuation_size(std::string_view text) {
  constexpr std::u32string_view opening = U"([‘“（【《「『";
  std::size_t begin = text.size();
  while (opening.find(code_point_before(text, begin).value) != std::u32string_view::npos)
    begin -= code_point_before(text, begin).size;
  return text.size() - begin;
}

}  // namespace galley
