#include "galley/render/html/line_breaks.hpp"

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/typeset/typesetting.hpp"

namespace galley {
namespace {

/// What starts each of the pieces between which a line may break. Newer KaTeX prefixes its classes.
std::string_view piece_tag(std::string_view katex) {
  constexpr std::string_view prefixed = "<span class=\"katex-base\">";
  return contains(katex, prefixed) ? prefixed : "<span class=\"base\">";
}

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

/// The end of the <span> that starts at `begin`. KaTeX escapes each "<" that starts no tag.
std::size_t end_of_span(std::string_view html, std::size_t begin) {
  constexpr std::string_view closing = "</span>";
  int depth = 0;
  for (auto at = begin; at != std::string_view::npos; at = html.find('<', at + 1)) {
    if (html.substr(at).starts_with("<span")) ++depth;
    if (html.substr(at).starts_with(closing) && --depth == 0) return at + closing.size();
  }
  return html.size();
}

std::string as_one_piece(std::string_view pieces) {
  return std::string("<span class=\"joined\">").append(pieces).append("</span>");
}

/// Follows a formula's brackets from piece to piece.
class BracketDepth {
 public:
  void pass(std::string_view html) {
    constexpr std::u32string_view opening = U"([{⟨⌊⌈";
    constexpr std::u32string_view closing = U")]}⟩⌋⌉";
    bool in_tag = false;
    for (const char32_t character : to_utf32(html)) {
      in_tag = character == '<' || (in_tag && character != '>');
      if (in_tag) continue;
      if (opening.find(character) != std::u32string_view::npos) ++depth_;
      if (closing.find(character) != std::u32string_view::npos) depth_ = std::max(depth_ - 1, 0);
      // A bar within brackets may stand alone, as in P(A|B).
      if (depth_ == 0 && (character == U'∣' || character == U'∥')) in_bars_ = !in_bars_;
    }
  }

  [[nodiscard]] bool is_inside() const { return depth_ > 0 || in_bars_; }

 private:
  int depth_ = 0;
  bool in_bars_ = false;
};

}  // namespace

std::string with_brackets_whole(std::string_view katex) {
  const std::string_view piece = piece_tag(katex);
  std::string html;
  BracketDepth brackets;
  std::size_t done = 0;
  std::size_t group = 0;
  for (auto at = katex.find(piece); at != std::string_view::npos;) {
    const std::size_t end = end_of_span(katex, at);
    const bool was_inside = brackets.is_inside();
    brackets.pass(katex.substr(at, end - at));
    if (!was_inside) group = at;
    if (was_inside && !brackets.is_inside()) {
      html.append(katex.substr(done, group - done)) +=
          as_one_piece(katex.substr(group, end - group));
      done = end;
    }
    at = katex.find(piece, end);
  }
  return html.append(katex.substr(done));
}

std::string with_pieces_joined(std::string_view katex) {
  const std::string_view piece = piece_tag(katex);
  const std::size_t first = katex.find(piece);
  const std::size_t last = katex.rfind(piece);
  if (first == last) return std::string(katex);
  const std::size_t end = end_of_span(katex, last);
  return std::string(katex.substr(0, first))
      .append(as_one_piece(katex.substr(first, end - first)))
      .append(katex.substr(end));
}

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
