#pragma once

#include <string_view>
#include <vector>

#include "galley/base/source_text.hpp"
#include "galley/check/passages.hpp"

namespace galley {

/// Both spans are offsets into the text that was scanned.
struct FoundNumber {
  Span digits;          ///< The first digits, with the points and commas between them.
  Span whole;           ///< With its sign, exponent, multiplier and unit.
  bool certain = true;  ///< False if it may also be a label or a formula's own digit.
};

/// The numbers written in digits that state an amount, as opposed to naming or numbering a thing.
/// `following` is the source after the passage.
std::vector<FoundNumber> find_numbers(std::string_view text, Passage::Kind kind,
                                      std::string_view language, std::string_view following = {});

}  // namespace galley
