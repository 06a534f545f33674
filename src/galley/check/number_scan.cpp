#include "galley/check/number_scan.hpp"

#include <algorithm>
#include <optional>

#include "galley/base/text.hpp"
#include "galley/check/likely_amounts.hpp"
#include "galley/check/number_exceptions.hpp"
#include "galley/check/patterns.hpp"
#include "galley/value/claim_text.hpp"

namespace galley {
namespace {

bool is_any_digit(char32_t character) {
  return is_digit(character) || (character >= U'０' && character <= U'９');
}

bool is_fraction_sign(char32_t character) {
  return (character >= U'¼' && character <= U'¾') || (character >= U'⅐' && character <= U'⅞');
}

/// The digits that start at `begin`, with the points, commas and colons between them.
Span digits_at(std::string_view text, std::size_t begin, bool in_math) {
  std::size_t end = begin + code_point_at(text, begin).size;
  for (;;) {
    const CodePoint next = code_point_at(text, end);
    const bool separates = next.value == '.' || next.value == U'．' ||
                           (!in_math && (next.value == ',' || next.value == ':'));
    if (!is_any_digit(separates ? code_point_at(text, end + next.size).value : next.value)) break;
    end += next.size;
  }
  return {begin, end};
}

/// Where a sign or a leading point starts the number whose first digit is at `digit`.
std::size_t start_of_number(std::string_view text, std::size_t digit, std::size_t earliest) {
  static const Pattern sign(R"((?:^|[\s(（\[{=≈<>~,:\p{Han}，：])([-−+]?\.?)$)");
  const std::size_t begin = digit - sign.capture(text_before(text, digit)).size();
  return begin < earliest ? digit : begin;
}

/// How far a number goes that is no quantity in the usual form: a date, a mask, a size.
std::size_t end_of_odd_number(std::string_view text, Span digits) {
  static const Pattern odd(
      R"(^(0[xX][\da-fA-F']+|0[bB][01']+|\d{4}-\d\d-\d\d\b|\d+(?:st|nd|rd|th)\b))");
  // 6x16 is one size, but 3x1.5 is a product.
  static const Pattern size(R"(^(\d+(?:x\d+)+)(?:$|[^\d.x]|\.(?:$|\D)))");
  const std::string_view rest = text_after(text, digits.begin);
  return digits.begin + std::max(odd.capture(rest).size(), size.capture(rest).size());
}

}  // namespace

std::vector<FoundNumber> find_numbers(std::string_view text, Passage::Kind kind,
                                      std::string_view language, std::string_view following) {
  const bool in_math = kind == Passage::Kind::math;
  std::optional<NumberExceptions> exceptions;
  std::vector<FoundNumber> found;
  for (std::size_t at = 0, scanned = 0; at < text.size();) {
    const CodePoint here = code_point_at(text, at);
    if (!is_any_digit(here.value) && !is_fraction_sign(here.value)) {
      at += here.size;
      continue;
    }

    FoundNumber number{digits_at(text, at, in_math)};
    number.whole = {start_of_number(text, at, scanned),
                    std::max(number.digits.end, end_of_odd_number(text, number.digits))};
    const auto quoted = read_quoted_number(text, number.whole.begin, language, in_math);
    if (quoted) number.whole.end = std::max(number.whole.end, quoted->end);

    if (!exceptions) exceptions.emplace(text, kind);
    const auto end = exceptions->end_of_exception(number);
    number.certain = !end;
    if (end && !is_likely_amount(text, kind, number, following)) {
      at = *end;
    } else {
      found.push_back(number);
      at = number.whole.end;
    }
    scanned = at;
  }
  return found;
}

}  // namespace galley
