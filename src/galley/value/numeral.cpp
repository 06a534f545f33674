#include "galley/value/numeral.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr std::size_t max_power_bits = 1U << 15U;

bool is_minus(char32_t character) { return is_among(character, std::u32string_view(U"-−–")); }

Span range_of(const Glyph& glyph) { return {glyph.begin, glyph.end}; }

/// All the source between the glyphs on either side of this one, such as `{,}`.
Span separator_at(const Cursor& cursor) { return {cursor.glyph(-1).end, cursor.glyph(1).begin}; }

std::string take_run(Cursor& cursor, Level level = Level::base) {
  std::string digits;
  for (; is_digit(cursor.peek(0, level)); cursor.advance()) {
    digits += static_cast<char>(cursor.peek(0, level));
  }
  return digits;
}

[[noreturn]] void ambiguous(const Cursor& start, Cursor at, bool decimal_comma) {
  while (at.at_any(U".,") && is_digit(at.peek(1))) at.advance(1 + digit_run(at, 1));
  throw TextFault{
      "claim-ambiguous",
      fmt::format(
          "`{}` is ambiguous: in this language a {} parts thousands, and a {} marks decimals",
          start.text_to(at), decimal_comma ? "point" : "comma", decimal_comma ? "comma" : "point"),
      decimal_comma ? "write one and a half as 1,5" : "write one and a half as 1.5"};
}

std::string take_integer(Cursor& at, NumeralParts& parts, bool decimal_comma) {
  std::string digits = take_run(at);
  const char32_t separator = at.peek();
  const bool can_group = !digits.empty() && digits.size() <= 3 && digits.front() != '0';
  // The full-width comma parts thousands only among full-width digits.
  const bool wide = separator == U'，' && at.glyph(-1).end - at.glyph(-1).begin > 1;
  if (!can_group || !(wide || at.at_any(decimal_comma ? U". '’_" : U", '’_"))) return digits;
  while (at.peek() == separator && digit_run(at, 1) == 3) {
    parts.group = separator_at(at);
    at.advance();
    digits += take_run(at);
  }
  return digits;
}

std::string take_decimals(Cursor& at, NumeralParts& parts) {
  std::string digits = take_run(at);
  std::size_t last = digits.size();
  while (last == 3 && at.peek() == ' ' && digit_run(at, 1) >= 1 && digit_run(at, 1) <= 3) {
    parts.fraction_group = separator_at(at);
    at.advance();
    const std::string group = take_run(at);
    digits += group;
    last = group.size();
  }
  return digits;
}

Numeral take_mantissa(Cursor& at, bool decimal_comma) {
  const Cursor start = at;
  Numeral numeral;
  NumeralParts& parts = numeral.parts;
  parts.in_math = at.glyph().in_math;
  std::string text = take_integer(at, parts, decimal_comma);
  if (at.peek() == (decimal_comma ? U',' : U'.') && is_digit(at.peek(1))) {
    parts.bare_point = text.empty();
    parts.point = text.empty() ? range_of(at.glyph()) : separator_at(at);
    at.advance();
    text += '.' + take_decimals(at, parts);
    numeral.form = Numeral::Form::decimal;
  }
  if (at.at_any(U".,") && is_digit(at.peek(1))) ambiguous(start, at, decimal_comma);
  parts.digits = {start.glyph().begin, at.glyph(-1).end};
  numeral.mantissa = parse_decimal(text);
  numeral.value = to_rational(numeral.mantissa);
  numeral.step = power_of_ten(numeral.mantissa.exponent);
  return numeral;
}

/// A signed whole number on the given level.
std::optional<int> take_power(Cursor& cursor, Level level, NumeralParts& parts) {
  Cursor at = cursor;
  const char32_t first = at.peek(0, level);
  const bool has_sign = is_minus(first) || first == '+';
  if (has_sign) at.advance();
  const std::string digits = take_run(at, level);
  if (digits.empty()) return std::nullopt;
  if (digits.size() > 4 || std::stoi(digits) > max_exponent) {
    throw TextFault{"claim-limit", fmt::format("an exponent may be at most {}", max_exponent), ""};
  }
  parts.exponent = {cursor.glyph().begin, at.glyph(-1).end};
  if (has_sign) parts.exponent_sign = range_of(cursor.glyph());
  if (digits.front() == '0') parts.exponent_width = static_cast<int>(digits.size());
  cursor = at;
  return is_minus(first) ? -std::stoi(digits) : std::stoi(digits);
}

bool take_ellipsis(Cursor& at) {
  const std::size_t start = at.position();
  while (at.take_phrase({U"…", U"..."})) {
  }
  return at.position() != start;
}

bool take_bare_power(Cursor& at, Numeral& numeral) {
  const auto exponent = take_power(at, Level::raised, numeral.parts);
  if (!exponent) return false;
  if (numeral.value == 0 ||
      size_in_bits(numeral.value) * static_cast<std::size_t>(std::abs(*exponent)) >
          max_power_bits) {
    throw TextFault{"claim-limit", "this power is out of range", ""};
  }
  numeral.form = Numeral::Form::power;
  numeral.exponent = *exponent;
  numeral.value = power(numeral.value, *exponent);
  numeral.step = numeral.value;
  return true;
}

bool take_denominator(Cursor& cursor, Numeral& numeral, bool decimal_comma) {
  Cursor at = cursor;
  at.take(' ');
  if (!at.take('/')) return false;
  at.take(' ');
  if (!is_digit(at.peek())) return false;
  const Numeral denominator = take_mantissa(at, decimal_comma);
  if (denominator.form != Numeral::Form::whole || denominator.value == 0) {
    throw TextFault{"claim-malformed", "a fraction needs a whole denominator other than zero", ""};
  }
  numeral.form = Numeral::Form::fraction;
  numeral.value /= denominator.value;
  numeral.step /= denominator.value;
  cursor = at;
  return true;
}

}  // namespace

bool uses_decimal_comma(std::string_view language) {
  constexpr std::string_view languages[] = {"bg", "ca", "cs", "da", "de", "el", "es", "et",
                                            "fi", "fr", "hr", "hu", "id", "it", "lt", "lv",
                                            "nb", "nl", "nn", "no", "pl", "pt", "ro", "ru",
                                            "sk", "sl", "sr", "sv", "tr", "uk", "vi"};
  return is_among(primary_language(language), languages);
}

std::ptrdiff_t digit_run(const Cursor& cursor, std::ptrdiff_t offset) {
  std::ptrdiff_t length = 0;
  while (is_digit(cursor.peek(offset + length))) ++length;
  return length;
}

bool at_digits(const Cursor& cursor, std::string_view language) {
  const char32_t before = cursor.peek(-1);
  if (!is_digit(cursor.peek())) {
    return cursor.peek() == '.' && !uses_decimal_comma(language) && is_digit(cursor.peek(1)) &&
           !is_digit(before) && !is_word_letter(before) && before != '.';
  }
  const bool times = before == 'x' && is_digit(cursor.peek(-2));  // 6x16
  const bool in_name = (is_word_letter(before) && !times && !cursor.glyph().in_math) ||
                       cursor.after_phrase({U"c++"});
  return !is_digit(before) && !in_name;
}

bool take_exponent(Cursor& cursor, Numeral& numeral) {
  Cursor at = cursor;
  const bool times_ten = !at.take_any(U"eE");
  if (times_ten) {
    at.take(' ');
    if (!at.take_any(U"×x·*")) return false;
    at.take(' ');
    if (!at.take_phrase({U"10"})) return false;
  }
  const auto exponent = take_power(at, times_ten ? Level::raised : Level::base, numeral.parts);
  if (!exponent) return false;
  numeral.form = Numeral::Form::scientific;
  numeral.times_ten = times_ten;
  numeral.exponent = *exponent;
  numeral.value *= power_of_ten(*exponent);
  numeral.step *= power_of_ten(*exponent);
  cursor = at;
  return true;
}

Numeral take_digits(Cursor& cursor, std::string_view language) {
  const bool decimal_comma = uses_decimal_comma(language);
  const Cursor start = cursor;
  Numeral numeral = take_mantissa(cursor, decimal_comma);
  const bool whole = numeral.form == Numeral::Form::whole;
  if (!whole ||
      !(take_bare_power(cursor, numeral) || take_denominator(cursor, numeral, decimal_comma))) {
    numeral.truncated = !whole && take_ellipsis(cursor);
    take_exponent(cursor, numeral);
    if (!whole && take_ellipsis(cursor)) numeral.truncated = true;
  }
  numeral.parts.all = {start.glyph().begin, cursor.glyph(-1).end};
  if (numeral.form == Numeral::Form::fraction && start.peek(-1) == glyph_break &&
      cursor.take(glyph_break)) {
    numeral.parts.all = {start.glyph(-1).begin, cursor.glyph(-1).end};
  }
  numeral.parts.sign = {numeral.parts.all.begin, numeral.parts.all.begin};
  return numeral;
}

}  // namespace galley
