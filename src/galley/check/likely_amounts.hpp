#pragma once

#include <string_view>

#include "galley/check/number_scan.hpp"

namespace galley {

/// Whether a number that looks like a label, a heading's number or a formula's own digit is more
/// likely an amount, by its unit or its place. `following` is the source after a formula's TeX.
bool is_likely_amount(std::string_view text, Passage::Kind kind, const FoundNumber& number,
                      std::string_view following);

}  // namespace galley
