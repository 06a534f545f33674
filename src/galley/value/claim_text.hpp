#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "galley/base/source_text.hpp"
#include "galley/value/expression.hpp"

namespace galley {

inline constexpr std::size_t max_claim_text_bytes = 2000;
inline constexpr std::size_t max_array_text_bytes = 3900;

/// Where a claim stands. All text is as the reader sees it, without Markdown's marks; a formula is
/// TeX between `$` signs.
struct ClaimContext {
  std::string_view language = "en";  ///< The edition's, which decides the separators.
  bool in_math = false;              ///< The claim is `\href{=…}{TEXT}`, with TeX around it.
  /// A few words on each side, within the block. A neighbouring claim gives its text.
  std::string_view before;
  std::string_view after;
  /// The number on that side is a claim of its own, and so no group of this one's digits.
  bool apart_from_before = false;
  bool apart_from_after = false;
  /// Of the Markdown table's cell that holds the claim.
  std::string_view column_heading;
  std::string_view row_heading;
  std::string_view table_lead;  ///< The paragraph before that table.
  int least_decimals = 0;       ///< For a fix, since another in the sentence needed so many.
  bool unit_is_sure = false;    ///< For a fix: the number cannot be meant in another unit.
};

/// What is wrong with a claim's text. Thrown, it ends the reading of the text.
struct TextFault {
  std::string code;     ///< "claim-mismatch", "claim-empty", "claim-unit", …
  std::string message;  ///< "the text says 0.76 m, but end.y is 0.75 m"
  std::string hint;     ///< May be empty.
};

/// The fault of a claim, with an empty code if there is none.
struct Judgement : TextFault {
  std::optional<std::string> fix;    ///< What `galley fix` writes in place of the whole TEXT.
  int decimals_needed = 0;           ///< The fix's decimals, if it has more than the text had.
  std::string unit;                  ///< The unit of the fix's number.
  std::optional<TextFault> warning;  ///< It holds, but its unit or bound is not checked.
  std::optional<Span> cell;          ///< In the text of a vector or matrix, the first at fault.

  [[nodiscard]] bool holds() const { return code.empty(); }
};

/// Whether `text`, the TEXT of `[TEXT](=…)`, says what was computed. The text becomes glyphs, the
/// glyphs a WrittenNumber, and that is compared with the result as a rational number.
Judgement judge(std::string_view text, const ClaimContext& context, const Computed& result);

struct Agreement {
  int digits = 0;    ///< Significant digits to which all results round alike.
  std::string text;  ///< The result to that many, with its unit; empty for none.
};

/// How far the results of one expression under several builds agree.
Agreement agreement(const std::vector<Computed>& results);

struct WrittenNumber;

/// A number in running prose, with its sign, exponent, multiplier and any known unit.
struct QuotedNumber {
  std::size_t begin = 0;  ///< Byte range in the prose.
  std::size_t end = 0;
  std::shared_ptr<const WrittenNumber> written;
};

/// Reads the number whose first digit, or sign, is at `offset`.
std::optional<QuotedNumber> read_quoted_number(std::string_view prose, std::size_t offset,
                                               std::string_view language = "en",
                                               bool in_math = false);

/// Leading zeros do not count, nor do those that end a whole number. A fraction or bare power has
/// none.
std::size_t significant_digits(const QuotedNumber& number);

/// The least and the most that a datum in this unit can be, if it matches.
std::optional<std::pair<double, double>> range_to_match(const QuotedNumber& number,
                                                        std::string_view unit);
/// Whether the number would hold as a claim of this datum.
bool matches(const QuotedNumber& number, const Scalar& scalar, std::string_view unit);

}  // namespace galley
