#pragma once

#include "galley/value/claim_text.hpp"
#include "galley/value/written_number.hpp"

namespace galley {

inline constexpr std::string_view range_hint =
    "give this end of the range its own unit, inside the brackets";

/// The number that a word or sign joins to a claim's, as the 80 cm of "75 to 80 cm".
struct JoinedNumber {
  enum class Link {
    range,  ///< "75–80", "from 75 to 80", "between 75 and 80".
    loose,  ///< "75 to 80", "75 or 80": most likely a range.
    list,   ///< "75 and 80", "75 × 80".
  };
  Link link;
  WrittenQuantity quantity;
};

/// The text on either side of a claim, as the reader sees it.
class Surroundings {
 public:
  explicit Surroundings(const ClaimContext& context);

  [[nodiscard]] const Glyphs& before() const { return before_; }
  [[nodiscard]] const Glyphs& after() const { return after_; }
  [[nodiscard]] bool in_script() const { return in_script_; }
  [[nodiscard]] std::optional<JoinedNumber> next_number(const Unit& published) const;

  /// Whether "about", "≈" or the like stands just before the link.
  [[nodiscard]] bool approximates() const;
  /// Whether a unit follows the link.
  [[nodiscard]] bool states_unit(const Unit& published) const;

  /// These throw TextFault if a part of the number that starts or ends the text lies outside it.
  void check_sign_before() const;
  void check_before(const WrittenQuantity& quantity) const;
  void check_after(const WrittenQuantity& quantity, const Unit& published) const;

 private:
  [[nodiscard]] bool digits_go_on(const Numeral& numeral) const;
  void check_outer_unit(const Unit& published) const;
  void check_after_unit(const Unit& unit, const Unit& published) const;

  ClaimContext context_;
  Glyphs before_;
  Glyphs after_;
  bool in_script_;    ///< The link is itself an exponent or an index, as in 10^{…}.
  bool after_space_;  ///< In the source; glyphs have no spaces in math.
};

}  // namespace galley
