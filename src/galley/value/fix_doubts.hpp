#pragma once

#include "galley/value/numeric_claim.hpp"

namespace galley {

/// A number that differs from the value need not be stale: it may be right in a unit or a form that
/// stands outside the link, and rewriting it would then make a true sentence false. Gives the hint
/// for such a claim, and nothing if `fix`, its text with the value's own digits, is safe to write.
std::optional<std::string> doubt_about_fix(std::string_view text, const std::string& fix,
                                           const NumericClaim& claim, const ClaimContext& context,
                                           const Computed& result);

}  // namespace galley
