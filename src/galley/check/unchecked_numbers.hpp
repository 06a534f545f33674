#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "galley/check/page_check.hpp"
#include "galley/check/patterns.hpp"

namespace galley {

/// The `exempt` list of book.toml's [numbers] table.
class ExemptPatterns {
 public:
  /// Throws Fatal for a pattern that is no regular expression.
  explicit ExemptPatterns(const std::vector<std::string>& expressions);

  [[nodiscard]] std::vector<Span> matches_in(std::string_view text) const;

 private:
  std::vector<Pattern> patterns_;
};

/// One diagnostic for each number of the page that nothing checks or exempts. These, and those
/// that a pattern or `::: given` exempts, are added to the verdicts.
Diagnostics find_unchecked_numbers(const PageCheck& check, const ExemptPatterns& patterns,
                                   PageVerdicts& verdicts);

}  // namespace galley
