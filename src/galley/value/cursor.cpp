#include "galley/value/cursor.hpp"

#include <algorithm>

#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr Glyph no_glyph{};

char32_t lower(char32_t character) {
  return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

}  // namespace

bool is_word_letter(char32_t character) {
  if (character < 0x80) return lower(character) >= 'a' && lower(character) <= 'z';
  return is_letter(character) && !is_cjk(character);
}

const Glyph& Cursor::glyph(std::ptrdiff_t offset) const {
  const std::size_t index = position_ + static_cast<std::size_t>(offset);
  return index < glyphs_->size() ? (*glyphs_)[index] : no_glyph;
}

char32_t Cursor::peek(std::ptrdiff_t offset, Level level) const {
  const Glyph& found = glyph(offset);
  return found.level == level ? found.character : 0;
}

bool Cursor::at_any(std::u32string_view characters, std::ptrdiff_t offset) const {
  return characters.find(peek(offset)) != std::u32string_view::npos;
}

bool Cursor::take(char32_t character) { return take_any({&character, 1}); }

bool Cursor::take_any(std::u32string_view characters) {
  if (!at_any(characters)) return false;
  advance();
  return true;
}

void Cursor::skip_spaces() {
  while (peek() == ' ' || peek() == glyph_break) advance();
}

void Cursor::skip_spaces_back() {
  while (peek(-1) == ' ' || peek(-1) == glyph_break) advance(-1);
}

bool Cursor::matches(std::u32string_view phrase, std::ptrdiff_t offset) const {
  std::ptrdiff_t next = offset;
  for (const char32_t character : phrase) {
    if (lower(peek(next++)) != character) return false;
  }
  return !(is_word_letter(phrase.front()) && is_word_letter(peek(offset - 1))) &&
         !(is_word_letter(phrase.back()) && is_word_letter(peek(next)));
}

bool Cursor::take_phrase(std::initializer_list<std::u32string_view> phrases) {
  const auto* found =
      std::ranges::find_if(phrases, [&](std::u32string_view phrase) { return matches(phrase, 0); });
  if (found == phrases.end()) return false;
  advance(std::ssize(*found));
  return true;
}

bool Cursor::take_phrase_back(std::initializer_list<std::u32string_view> phrases) {
  const auto* found = std::ranges::find_if(
      phrases, [&](std::u32string_view phrase) { return matches(phrase, -std::ssize(phrase)); });
  if (found == phrases.end()) return false;
  advance(-std::ssize(*found));
  return true;
}

bool Cursor::at_phrase(std::initializer_list<std::u32string_view> phrases) const {
  return Cursor(*this).take_phrase(phrases);
}

bool Cursor::after_phrase(std::initializer_list<std::u32string_view> phrases) const {
  return Cursor(*this).take_phrase_back(phrases);
}

std::string Cursor::take_word() {
  std::string word;
  for (; is_word_letter(peek()); advance()) word += to_utf8(peek());
  return word;
}

std::string Cursor::text_to(const Cursor& end) const {
  std::string text;
  for (Cursor at = *this; at.position_ < end.position_; at.advance()) {
    const Glyph& each = at.glyph();
    if (each.character == glyph_break) continue;
    text += to_utf8(each.level == Level::raised ? superscript(each.character) : each.character);
  }
  return std::string(trim(text));
}

}  // namespace galley
