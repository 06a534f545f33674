#pragma once

#include <vector>

#include "galley/model/document.hpp"

namespace galley {

/// A stretch of a formula: plain TeX, or the text of one of its claims.
struct TexPart {
  Span span;  ///< Offsets into the formula's text.
  const node::MathClaim* claim = nullptr;
};

/// The formula in order, without the `\href{=EXPRESSION}{` and `}` around each claim's text.
inline std::vector<TexPart> tex_parts(const node::Math& math) {
  std::vector<TexPart> parts;
  std::size_t done = 0;
  for (const node::MathClaim& claim : math.claims) {
    parts.push_back({{done, claim.whole.begin}});
    parts.push_back({claim.text, &claim});
    done = claim.whole.end;
  }
  parts.push_back({{done, math.tex.text().size()}});
  return parts;
}

}  // namespace galley
