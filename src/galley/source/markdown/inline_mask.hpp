#pragma once

#include "galley/source/markdown/inline_scan.hpp"

namespace galley {

/// A copy of `text`, of equal length, from which md4c reads emphasis, links and breaks only.
std::string mask_inlines(std::string_view text, const InlineScan& scan);

}  // namespace galley
