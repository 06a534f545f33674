#include "galley/value/number_words.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "galley/base/text.hpp"

namespace galley {
namespace {

using WordTable = std::map<std::string_view, long>;

// clang-format off
const WordTable cardinals = {
    {"zero", 0}, {"one", 1}, {"two", 2}, {"three", 3}, {"four", 4}, {"five", 5}, {"six", 6},
    {"seven", 7}, {"eight", 8}, {"nine", 9}, {"ten", 10}, {"eleven", 11}, {"twelve", 12},
    {"thirteen", 13}, {"fourteen", 14}, {"fifteen", 15}, {"sixteen", 16}, {"seventeen", 17},
    {"eighteen", 18}, {"nineteen", 19}, {"twenty", 20}, {"thirty", 30}, {"forty", 40},
    {"fifty", 50}, {"sixty", 60}, {"seventy", 70}, {"eighty", 80}, {"ninety", 90}};
const WordTable ordinals = {
    {"first", 1}, {"second", 2}, {"third", 3}, {"fourth", 4}, {"fifth", 5}, {"sixth", 6},
    {"seventh", 7}, {"eighth", 8}, {"ninth", 9}, {"tenth", 10}, {"eleventh", 11}, {"twelfth", 12},
    {"thirteenth", 13}, {"fourteenth", 14}, {"fifteenth", 15}, {"sixteenth", 16},
    {"seventeenth", 17}, {"eighteenth", 18}, {"nineteenth", 19}, {"twentieth", 20},
    {"thirtieth", 30}, {"fortieth", 40}, {"fiftieth", 50}, {"sixtieth", 60}, {"seventieth", 70},
    {"eightieth", 80}, {"ninetieth", 90}, {"hundredth", 100}, {"thousandth", 1'000},
    {"millionth", 1'000'000}, {"billionth", 1'000'000'000}, {"trillionth", 1'000'000'000'000}};
const WordTable repetitions = {{"once", 1}, {"twice", 2}, {"double", 2}, {"thrice", 3}, {"triple", 3}};
const WordTable scales = {
    {"dozen", 12}, {"hundred", 100}, {"thousand", 1'000}, {"lakh", 100'000}, {"million", 1'000'000},
    {"mln", 1'000'000}, {"crore", 10'000'000}, {"billion", 1'000'000'000}, {"bn", 1'000'000'000},
    {"trillion", 1'000'000'000'000}, {"tn", 1'000'000'000'000},
    {"quadrillion", 1'000'000'000'000'000}};
const WordTable part_words = {{"half", 2}, {"halves", 2}, {"quarter", 4}, {"quarters", 4}};
const WordTable scale_letters = {{"k", 1'000}, {"M", 1'000'000}, {"G", 1'000'000'000}};
const std::map<char32_t, long> chinese_scales = {
    {U'拾', 10}, {U'佰', 100}, {U'仟', 1'000},
    {U'十', 10}, {U'百', 100}, {U'千', 1'000}, {U'万', 10'000}, {U'萬', 10'000},
    {U'亿', 100'000'000}, {U'億', 100'000'000}};
// clang-format on

std::optional<long> look_up_word(const WordTable& table, std::string_view word) {
  const auto found = table.find(word);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::string_view without_plural(std::string_view word) {
  return word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
}

/// Takes the next word, after a space or hyphen, if it is in the table and within the limits.
std::optional<long> take_next(Cursor& cursor, const WordTable& table, long least, long most) {
  Cursor at = cursor;
  at.take_any(U" -");
  const auto value = look_up_word(table, ascii_lower(at.take_word()));
  if (!value || *value < least || *value > most) return std::nullopt;
  cursor = at;
  return value;
}

std::optional<long> take_below_hundred(Cursor& at) {
  auto value = take_next(at, cardinals, 1, 90);
  if (value && *value >= 20) *value += take_next(at, cardinals, 1, 9).value_or(0);
  return value;
}

std::optional<long> take_and_below_hundred(Cursor& cursor) {
  Cursor at = cursor;
  at.take_phrase({U" and"});
  const auto value = take_below_hundred(at);
  if (value) cursor = at;
  return value;
}

/// Goes on from a first group below a hundred: "(two) thousand three hundred and five".
Rational take_large_english(Cursor& at, long group) {
  Rational total = 0;
  for (long most = scales.at("quadrillion");;) {
    if (take_next(at, scales, 100, 100))
      group = group * 100 + take_and_below_hundred(at).value_or(0);
    const auto scale = take_next(at, scales, 1'000, most);
    if (!scale) return total + group;
    total += Rational(group) * *scale;
    most = *scale - 1;
    const auto next = take_and_below_hundred(at);
    if (!next) return total;
    group = *next;
  }
}

Numeral in_words(const Rational& value, bool everyday = false) {
  Numeral numeral;
  numeral.value = value;
  numeral.in_words = true;
  numeral.everyday = everyday;
  return numeral;
}

void divide(Numeral& numeral, const Rational& denominator) {
  numeral.form = Numeral::Form::fraction;
  numeral.value /= denominator;
  numeral.step /= denominator;
  numeral.everyday = false;
}

/// "half" or "third" after "one"; plurals are multipliers.
std::optional<long> take_denominator_word(Cursor& at) {
  if (const auto part = take_next(at, part_words, 2, 4)) return part;
  return take_next(at, ordinals, 3, ordinals.at("billionth"));
}

std::optional<Numeral> take_english(Cursor& cursor) {
  Cursor at = cursor;
  const std::string word = ascii_lower(at.take_word());
  std::optional<Numeral> numeral;
  if (word == "a" || word == "an") {
    Cursor ahead = at;
    if (!take_denominator_word(ahead) && !take_next(ahead, scales, 12, scales.at("quadrillion")))
      return std::nullopt;
    numeral = in_words(take_large_english(at, 1));
  } else if (word == "zero") {
    numeral = in_words(0);
  } else if (cardinals.contains(word)) {
    at = cursor;
    const Rational value = take_large_english(at, *take_below_hundred(at));
    numeral = in_words(value, value == 1);
  } else if (word == "half" || word == "quarter") {
    if (at.peek() == '-') return std::nullopt;  // half-steps
    at = cursor;
    numeral = in_words(1);
  } else if (const auto single =
                 look_up_word(repetitions.contains(word) ? repetitions : ordinals, word)) {
    cursor = at;
    return in_words(*single, word != "twice");
  } else if (const auto scale = look_up_word(scales, word)) {
    numeral = in_words(*scale);
  } else {
    return std::nullopt;
  }
  if (numeral->value == 1) {
    if (const auto denominator = take_denominator_word(at)) {
      divide(*numeral, *denominator);
      at.take_phrase({U" of an", U" of a", U" an", U" a"});
    }
  } else if (Cursor rest = at; numeral->value >= 100 && rest.take_phrase({U" and"})) {
    if (const auto last = take_next(rest, ordinals, 1, 90)) {
      numeral->value += *last;
      at = rest;
    }
  } else if (numeral->value >= 20 && numeral->value.get_num() % 10 == 0 && at.peek() == '-') {
    numeral->value += take_next(at, ordinals, 1, 9).value_or(0);
  }
  cursor = at;
  return numeral;
}

int chinese_digit(char32_t character) {
  constexpr std::u32string_view digits = U"零一二三四五六七八九〇壹两";
  const std::size_t index = digits.find(character);
  return index == std::u32string_view::npos ? -1 : static_cast<int>(index % 10);
}

long chinese_scale(char32_t character) { return value_in(chinese_scales, character); }

/// Reads a number whose scales are all below `limit`: "三千" within "三千万", for one.
std::optional<Rational> take_chinese_below(Cursor& at, long limit) {
  constexpr std::array<long, 5> descending = {100'000'000, 10'000, 1'000, 100, 10};
  const auto* scale = std::ranges::find_if(descending, [&](long each) { return each < limit; });
  if (scale == descending.end()) {
    if (chinese_digit(at.peek()) < 1) return std::nullopt;
    at.advance();
    return chinese_digit(at.peek(-1));
  }
  // Only 万 and 亿 multiply more than one digit.
  Cursor after = at;
  const auto count = take_chinese_below(after, *scale >= 10'000 ? *scale : 1);
  if (chinese_scale(after.peek()) != *scale || (!count && *scale != 10)) {
    return take_chinese_below(at, *scale);
  }
  after.advance();
  at = after;
  const bool gap = after.take_any(U"零〇");
  const std::size_t start = after.position();
  Rational rest = take_chinese_below(after, *scale).value_or(0);
  if (rest != 0) at = after;
  if (!gap && rest < 10 && after.position() == start + 1) rest *= *scale / 10;  // 一万五 is 15000.
  return Rational(count.value_or(1) * *scale + rest);
}

std::optional<Numeral> take_chinese_decimal(Cursor& at) {
  const auto whole = at.take_any(U"零〇") ? Rational(0) : take_chinese_below(at, 1'000'000'000);
  if (!whole) return std::nullopt;
  Numeral numeral = in_words(*whole, *whole == 1);
  if (at.peek() != U'点' || chinese_digit(at.peek(1)) < 0) return numeral;
  numeral.form = Numeral::Form::decimal;
  numeral.everyday = false;
  for (at.advance(); chinese_digit(at.peek()) >= 0; at.advance()) {
    numeral.step /= 10;
    numeral.value += numeral.step * chinese_digit(at.peek());
  }
  return numeral;
}

std::optional<Numeral> take_chinese(Cursor& cursor) {
  Cursor at = cursor;
  if (at.at_phrase({U"半径", U"百分点", U"百分比"})) return std::nullopt;
  if (at.take_phrase({U"一半", U"半"})) {
    Numeral half = in_words(1);
    divide(half, 2);
    cursor = at;
    return half;
  }
  std::optional<Numeral> numeral;
  if (const long scale = chinese_scale(at.peek());
      scale != 0 && at.peek(1) == U'分' && at.peek(2) == U'之') {
    numeral = in_words(scale);
    at.advance();
  } else {
    numeral = take_chinese_decimal(at);
  }
  if (numeral && at.take_phrase({U"分之"})) {
    const Rational denominator = numeral->value;
    numeral = take_chinese_decimal(at);
    if (!numeral || denominator == 0) return std::nullopt;
    const bool decimal = numeral->form == Numeral::Form::decimal;
    divide(*numeral, denominator);
    if (decimal) numeral->form = Numeral::Form::decimal;
    if (!decimal && denominator == 100) numeral->form = Numeral::Form::whole;
  }
  if (numeral) cursor = at;
  return numeral;
}

}  // namespace

std::optional<Numeral> take_number_words(Cursor& cursor) {
  const Cursor start = cursor;
  std::optional<Numeral> numeral;
  if (is_word_letter(cursor.peek())) {
    if (!is_word_letter(cursor.peek(-1))) numeral = take_english(cursor);
  } else if (is_cjk(cursor.peek())) {
    numeral = take_chinese(cursor);
  }
  if (!numeral) return std::nullopt;
  numeral->parts.all = numeral->parts.digits = {start.glyph().begin, cursor.glyph(-1).end};
  numeral->parts.sign = {start.glyph().begin, start.glyph().begin};
  return numeral;
}

bool take_ordinal_suffix(Cursor& cursor) {
  return cursor.take_phrase({U"st", U"nd", U"rd", U"th"});
}

std::string_view ordinal_suffix(const mpz_class& number) {
  constexpr std::array<std::string_view, 4> suffixes = {"th", "st", "nd", "rd"};
  const unsigned long last_two = mpz_class(abs(number) % 100).get_ui();
  return suffixes[last_two / 10 == 1 || last_two % 10 > 3 ? 0 : last_two % 10];
}

std::optional<Rational> take_multiplier(Cursor& cursor) {
  Cursor at = cursor;
  at.take_any(U" -");
  if (at.at_phrase({U"十分", U"万一", U"千万不", U"千万别", U"千万要", U"百分比"}))
    return std::nullopt;
  if (chinese_scale(at.peek(1)) >= 10'000) at.take_any(U"个多余几");
  std::optional<Rational> factor;
  if (const long scale = chinese_scale(at.peek()); scale != 0) {
    factor = scale;
    at.advance();
  } else if (at.take(U'兆')) {
    factor = 1'000'000;
  } else if (at.peek() == U'成' && !is_letter(at.peek(1))) {
    factor = Rational(1, 10);
    at.advance();
  } else {
    const std::string word = at.take_word();
    const std::string lower = ascii_lower(word);
    const auto denominator = look_up_word(ordinals, without_plural(lower));
    if (const auto letter = look_up_word(scale_letters, word); letter && at.peek() != '-')
      factor = *letter;
    if (const auto named = look_up_word(scales, without_plural(lower))) factor = *named;
    if (lower.ends_with('s') && part_words.contains(lower))
      factor = Rational(1, part_words.at(lower));
    if (denominator && *denominator > 2 && (lower.ends_with('s') || *denominator >= 100)) {
      factor = Rational(1, *denominator);
    }
  }
  if (factor) cursor = at;
  return factor;
}

}  // namespace galley
