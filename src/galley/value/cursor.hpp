#pragma once

#include <initializer_list>
#include <string>

#include "galley/value/glyphs.hpp"

namespace galley {

/// A letter of a script that puts spaces between words.
bool is_word_letter(char32_t character);

/// A position in glyphs. Copy it to look ahead; past either end it reads zeros.
class Cursor {
 public:
  explicit Cursor(const Glyphs& glyphs, std::size_t position = 0)
      : glyphs_(&glyphs), position_(position) {}

  [[nodiscard]] const Glyph& glyph(std::ptrdiff_t offset = 0) const;
  /// The character if it is on the given level, else zero.
  [[nodiscard]] char32_t peek(std::ptrdiff_t offset = 0, Level level = Level::base) const;
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] bool at_start() const { return position_ == 0; }
  [[nodiscard]] bool at_end() const { return position_ >= glyphs_->size(); }
  [[nodiscard]] bool at_any(std::u32string_view characters, std::ptrdiff_t offset = 0) const;

  void advance(std::ptrdiff_t count = 1) { position_ += static_cast<std::size_t>(count); }
  bool take(char32_t character);
  bool take_any(std::u32string_view characters);
  /// Also skips breaks.
  void skip_spaces();
  void skip_spaces_back();

  /// Takes the first of the lower-case phrases that stands here as whole words, in any case.
  bool take_phrase(std::initializer_list<std::u32string_view> phrases);
  /// The same for a phrase that ends here; moves to its start.
  bool take_phrase_back(std::initializer_list<std::u32string_view> phrases);
  [[nodiscard]] bool at_phrase(std::initializer_list<std::u32string_view> phrases) const;
  [[nodiscard]] bool after_phrase(std::initializer_list<std::u32string_view> phrases) const;
  /// Takes a run of word letters.
  std::string take_word();

  /// The glyphs from here up to `end`, as text for a message.
  [[nodiscard]] std::string text_to(const Cursor& end) const;

 private:
  [[nodiscard]] bool matches(std::u32string_view phrase, std::ptrdiff_t offset) const;

  const Glyphs* glyphs_;
  std::size_t position_;
};

}  // namespace galley
