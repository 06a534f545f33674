#include "galley/value/plain_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "galley/base/text.hpp"
#include "galley/value/stated_unit.hpp"

namespace galley {
namespace {

constexpr std::u32string_view punctuation = U" .,;:!?'\"()[]-–—/…&@#=+_×→‘’“”«»，$€£¥￥\u2063";

bool is_variable(const Glyph& glyph) {
  return glyph.character == U'π' || (glyph.italic && is_letter(glyph.character));
}

bool in_any(const std::vector<WrittenQuantity>& quantities, const Cursor& at) {
  return std::ranges::any_of(quantities, [&](const WrittenQuantity& quantity) {
    return at.position() >= quantity.first && at.position() < quantity.last;
  });
}

}  // namespace

void uncompared(const Cursor& at) {
  Cursor end = at;
  if (end.take_word().empty()) end.advance();
  const bool unknown = at.glyph().character == unknown_glyph;
  throw TextFault{
      "claim-malformed",
      fmt::format("{} in this claim's text may change the number, and cannot be compared",
                  unknown ? "a symbol or TeX command" : '`' + at.text_to(end) + '`'),
      "keep only the number, its unit and plain words inside the link"};
}

void bound_in_words(const Cursor& start, const Cursor& end) {
  throw TextFault{
      "claim-malformed",
      fmt::format("`{}` inside the link leaves open what is claimed", start.text_to(end)),
      "to claim a bound, write it with <, ≤, > or ≥; if the number is the value itself, move the words out of the link"};
}

bool at_function_word(Cursor at) {
  // clang-format off
  static const std::set<std::string_view> words{
      "a", "above", "across", "after", "again", "against", "ago", "ahead", "all", "along", "already",
      "also", "an", "and", "apart", "are", "around", "as", "at", "away", "back", "because", "before",
      "behind", "below", "between", "beyond", "both", "but", "by", "deep", "down", "during", "each",
      "earlier", "either", "even", "every", "exactly", "for", "from", "has", "here", "high", "higher",
      "if", "in", "instead", "into", "is", "it", "its", "late", "later", "left", "less", "long",
      "longer", "lower", "more", "not", "now", "of", "off", "on", "once", "only", "onto", "or", "out",
      "over", "past", "rather", "respectively", "short", "since", "so", "tall", "than", "that", "the",
      "then", "there", "these", "thick", "this", "through", "to", "today", "too", "total", "toward",
      "towards", "under", "until", "up", "versus", "vs", "was", "were", "when", "where", "whereas",
      "which", "while", "wide", "with", "within", "without"};
  // clang-format on
  return at.at_any(U"的和与及或是为到至而就才在了呢处后前时高远深宽长左以之比") ||
         words.contains(ascii_lower(at.take_word()));
}

bool take_doubtful_multiplier(Cursor& cursor) {
  static const std::set<std::string> abbreviations{"mil", "mn", "mio", "bil", "bln", "thou"};
  static const std::set<std::string> also_words{"grand", "gross", "tens"};  // "5 gross errors"
  Cursor at = cursor;
  at.skip_spaces();
  if (Numeral scratch; at.at_any(U"eE") && take_exponent(at, scratch)) {
    if (is_word_letter(at.peek())) return false;
  } else {
    const std::string word = at.take_word();
    const bool words_go_on = at.at_any(U" -") && is_word_letter(at.peek(1));
    if (!abbreviations.contains(word) && (words_go_on || !also_words.contains(word))) return false;
  }
  cursor = at;
  return true;
}

void check_head(Cursor at, bool marked) {
  const bool glued = at.peek(-1) != ' ';
  at.skip_spaces_back();
  const Cursor end = at;
  if (at.take_phrase_back({U"than",  U"at least", U"at most", U"up to",  U"over", U"above",
                           U"under", U"below",    U"within",  U"beyond", U"小于", U"大于",
                           U"少于",  U"多于",     U"低于",    U"高于",   U"超过", U"不到",
                           U"不足",  U"至少",     U"至多",    U"最多",   U"最少", U"或等于"})) {
    bound_in_words(at, end);
  }
  if (at.take_phrase_back({U"not", U"!=", U"plus or minus", U"不是", U"不等于", U"分之", U"正负",
                           U"根号", U"log", U"ln", U"sqrt", U"root of", U"double", U"triple"})) {
    throw TextFault{
        "claim-malformed",
        fmt::format("`{}` inside the link leaves open what is claimed", at.text_to(end)),
        "write the value itself, or say the same in the expression and move the words out of the link"};
  }
  if (at.at_start() || marked) return;
  at.advance(-1);
  const Glyph& last = at.glyph();
  if (last.character == '(' && (at.at_any(U"-−–", -1) || is_word_letter(at.peek(-1))))
    uncompared(at);
  const bool hyphen =
      glued && last.character == '-' && !last.in_math && is_word_letter(at.peek(-1));
  const bool word = (is_letter(last.character) || is_cjk(last.character)) && !is_variable(last);
  if (!word && !hyphen && !at.at_any(U"=:,;(#×\"'‘“«，$€£¥￥")) uncompared(at);
}

void check_tail(Cursor at, bool has_unit) {
  const bool glued = at.peek() != ' ' && is_digit(at.glyph(-1).character);
  if (glued && at.take_phrase({U"st", U"nd", U"rd", U"th", U"x", U"×"})) {
    if (is_digit(at.peek())) return;  // A second number.
  } else if (glued && (is_word_letter(at.peek()) || at.at_any(U"!'\"’"))) {
    uncompared(at);
  }
  if (has_unit && (is_digit(at.peek()) || (at.peek() == '.' && is_word_letter(at.peek(1)))))
    uncompared(at);
  at.skip_spaces();
  const Cursor start = at;
  if (!at.at_phrase({U"多边形", U"多项式"}) &&
      at.take_phrase({U"or more", U"or less", U"or fewer", U"or above", U"or below", U"and up",
                      U"plus", U"以上", U"以下", U"以内", U"多", U"余"})) {
    bound_in_words(start, at);
  }
  if (at.at_end()) return;
  if (Cursor end = at; !has_unit && take_doubtful_multiplier(end)) uncompared(at);
  if (at.at_phrase({U"squared", U"cubed", U"factorial", U"pi", U"分之", U"的平方", U"的立方",
                    U"to the", U"折"}))
    uncompared(at);
  if (at.glyph().level != Level::base || at.at_any(U"+")) uncompared(at);
  // A unit in brackets, or after a slash, would otherwise pass for words.
  if (at.take_any(U"/×") && has_unit && !at.at_end() && !is_letter(at.peek())) uncompared(start);
  at.skip_spaces();
  if (is_variable(at.glyph())) uncompared(at);
}

void check_symbols(const Glyphs& glyphs, std::size_t first, std::size_t last,
                   const std::vector<WrittenQuantity>& quantities) {
  for (Cursor at(glyphs, first); at.position() < last; at.advance()) {
    const char32_t character = at.glyph().character;
    const bool plain = is_letter(character) || is_digit(character) || is_cjk(character) ||
                       punctuation.find(character) != std::u32string_view::npos;
    if (!plain && !in_any(quantities, at)) uncompared(at);
  }
}

void check_stray_units(Cursor at, const Unit& published,
                       const std::vector<WrittenQuantity>& quantities) {
  // After the link, 时 means "when"; at the end of a duration's text, it is read as hours.
  const auto hours = Unit("h").conversion_to(published);
  Cursor rest = at;
  rest.skip_spaces();
  if (Cursor end = rest; hours && *hours != 1 && end.take(U'时') && end.at_end()) uncompared(rest);
  for (; !at.at_end(); at.advance()) {
    if (in_any(quantities, at) || is_word_letter(at.peek(-1)) || at.peek() == ' ') continue;
    Cursor end = at;
    end.skip_spaces_back();
    const auto unit = take_stated_unit(end, published);
    const auto conversion = unit ? unit->conversion_to(published) : std::nullopt;
    if (conversion && *conversion != 1) uncompared(at);
    if (unit) at.advance(static_cast<std::ptrdiff_t>(end.position() - at.position()) - 1);
  }
}

}  // namespace galley
