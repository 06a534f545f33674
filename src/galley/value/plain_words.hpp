#pragma once

#include <cstddef>
#include <vector>

#include "galley/value/written_number.hpp"

// What a claim's text holds besides its number must be no more than words. Each check throws
// TextFault for anything that could change what the number means.

namespace galley {

[[noreturn]] void uncompared(const Cursor& at);
[[noreturn]] void bound_in_words(const Cursor& start, const Cursor& end);

/// Whether the word here is known to be neither a unit nor a multiplier: "above", "的".
bool at_function_word(Cursor at);

/// Takes what a reader may or may not scale the number by: "e3" after a space, "mil", "grand".
bool take_doubtful_multiplier(Cursor& cursor);

/// Checks what ends at `at`, where the number starts; or its mark, if it is `marked`.
void check_head(Cursor at, bool marked);

/// Checks what starts at `at`, where the number and any unit end.
void check_tail(Cursor at, bool has_unit);

/// Outside the quantities, only letters and punctuation may stand from `first` to `last`.
void check_symbols(const Glyphs& glyphs, std::size_t first, std::size_t last,
                   const std::vector<WrittenQuantity>& quantities);

/// "5 long miles" must not pass for 5 m on the ground that the rest is plain words.
void check_stray_units(Cursor at, const Unit& published,
                       const std::vector<WrittenQuantity>& quantities);

}  // namespace galley
