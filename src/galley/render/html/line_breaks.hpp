#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "galley/model/document.hpp"

// What belongs on one line. Only short things are kept together, since they must fit a phone.
namespace galley {

/// "0.75 m", "0.05秒", "Figure 2.1": a number with something that a line could break before.
bool is_short_quantity(std::string_view text);

/// Whether a node is a short formula within a line, or a claim or emphasis around just that.
/// Browsers break beside a formula whatever stands there, even before a comma.
bool is_short_formula(const Node& item);

/// KaTeX's HTML for a formula within a line, which may break after any operator. The pieces
/// between two brackets become one, which breaks only if it is longer than a line.
std::string with_brackets_whole(std::string_view katex);
/// The same for all the pieces.
std::string with_pieces_joined(std::string_view katex);

/// The bytes at the start of `text` that must not start a line.
std::size_t closing_punctuation_size(std::string_view text);
/// The bytes at the end of `text` that must not end a line.
std::size_t opening_punctuation_size(std::string_view text);

}  // namespace galley
