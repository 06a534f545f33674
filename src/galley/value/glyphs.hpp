#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace galley {

enum class Level : unsigned char { base, raised, lowered };

/// A character as the reader sees it, and the bytes of source that gave it.
struct Glyph {
  char32_t character = 0;
  Level level = Level::base;
  bool in_math = false;
  bool italic = false;  ///< In math, outside \text and \mathrm: a letter here is a variable.
  std::size_t begin = 0;
  std::size_t end = 0;
};

using Glyphs = std::vector<Glyph>;

/// Stands where unseen structure, such as the edge of a fraction, parts two characters.
inline constexpr char32_t glyph_break = U'\u2063';
/// Stands for a TeX command, entity or symbol that means nothing here.
inline constexpr char32_t unknown_glyph = U'\uFFFD';

/// Reads prose with TeX between `$` signs. Commands are resolved, each run of spaces is
/// one, and full-width and superscript forms become plain ones.
Glyphs read_glyphs(std::string_view source, bool in_math = false);

/// The superscript form of a digit or sign; any other character is returned as it is.
char32_t superscript(char32_t character);

}  // namespace galley
