#include "galley/value/written_number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/value/number_words.hpp"
#include "galley/value/plain_words.hpp"
#include "galley/value/signs.hpp"
#include "galley/value/stated_unit.hpp"

namespace galley {
namespace {

constexpr int max_multipliers = 3;

void take_multipliers_and_unit(Cursor& cursor, WrittenQuantity& quantity, const Unit& published) {
  for (int count = 0; count <= max_multipliers; ++count) {
    quantity.unit = take_stated_unit(cursor, published);
    if (quantity.unit || count == max_multipliers) break;
    const auto factor = take_multiplier(cursor);
    if (!factor) break;
    quantity.numeral.scale(*factor);
    // "Two thirds" is a fraction, while 三成 is a round number of tenths.
    if (*factor < 1 && quantity.numeral.in_words && !is_cjk(cursor.peek(-1)))
      quantity.numeral.form = Numeral::Form::fraction;
  }
  quantity.last = cursor.position();
}

void apply_sign(Cursor& start, Numeral& numeral) {
  const char32_t sign = take_sign_back(start);
  if (sign == 0) return;
  const bool is_word = is_letter(start.peek());
  numeral.parts.sign = {start.glyph().begin, is_word ? numeral.parts.all.begin : start.glyph().end};
  numeral.negative = sign == '-';
  if (numeral.negative) numeral.value = -numeral.value;
}

bool string_has_number(const std::string& text, const Rational& value) {
  const Glyphs glyphs = read_glyphs(text);
  for (Cursor at(glyphs); !at.at_end(); at.advance()) {
    Cursor number = at;
    if (at_digits(at, "en") && take_digits(number, "en").value == value) return true;
    if (number.position() != at.position()) at = Cursor(glyphs, number.position() - 1);
  }
  return false;
}

bool is_literal(const WrittenQuantity& quantity, const ExactResult& result) {
  return std::ranges::any_of(
             result.literals,
             [&](const Literal& literal) { return states_literal(quantity, literal, result); }) ||
         std::ranges::any_of(result.strings, [&](const std::string& text) {
           return string_has_number(text, quantity.numeral.value);
         });
}

void require_literal(const Glyphs& glyphs, const WrittenQuantity& quantity,
                     const ExactResult& result) {
  if (is_literal(quantity, result)) return;
  throw TextFault{
      "claim-second-number",
      fmt::format("nothing checks the {} in this claim's text", quantity.text_in(glyphs)),
      "give each number a claim of its own, or use it in the expression"};
}

std::vector<WrittenQuantity> all_quantities(const Glyphs& glyphs, std::string_view language,
                                            const Unit& published) {
  std::vector<WrittenQuantity> quantities;
  for (Cursor at(glyphs); !at.at_end();) {
    if (auto quantity = take_quantity(at, language, published)) {
      quantities.push_back(std::move(*quantity));
    } else {
      at.advance();
    }
  }
  return quantities;
}

Relation take_relation_back(Cursor& cursor) {
  if (take_approximation_back(cursor)) return Relation::approximate;
  Cursor at = cursor;
  at.skip_spaces_back();
  Relation relation = Relation::equal;
  if (at.take_phrase_back({U"≤", U"<="})) {
    relation = Relation::at_most;
  } else if (at.take_phrase_back({U"≥", U">="})) {
    relation = Relation::at_least;
  } else if (!at.after_phrase({U"->", U"=>"}) && at.take_phrase_back({U"<", U">"})) {
    relation = at.peek() == '<' ? Relation::less : Relation::greater;
  }
  if (relation != Relation::equal) cursor = at;
  return relation;
}

[[noreturn]] void bad_interval(std::string message) {
  throw TextFault{"claim-malformed", std::move(message),
                  "write it as 5.0 ± 0.2 m, or (5.0 ± 0.2)×10⁻³ m"};
}

/// The exponent, multiplier and unit after "(5.0 ± 0.2)" belong to both numbers.
void take_shared_suffix(Cursor& start, Cursor& end, WrittenNumber& written, const Unit& published) {
  if (start.peek(-1) != '(' || !end.take(')')) return;
  start.advance(-1);
  if (written.quantity.unit) return;
  WrittenQuantity suffix;
  suffix.numeral.value = 1;
  take_exponent(end, suffix.numeral);
  take_multipliers_and_unit(end, suffix, published);
  written.quantity.numeral.scale(suffix.numeral.value);
  written.tolerance *= suffix.numeral.value;
  written.quantity.unit = suffix.unit;
}

bool take_interval(Cursor& start, Cursor& end, WrittenNumber& written, std::string_view language,
                   const Unit& published) {
  Cursor at = end;
  at.skip_spaces();
  if (!at.take_phrase({U"±", U"+/-", U"+/−", U"plus or minus"})) return false;
  at.skip_spaces();
  const auto margin = take_quantity(at, language, published);
  if (!margin) bad_interval("no number follows the ± in this claim's text");
  WrittenQuantity& centre = written.quantity;
  if ((margin->numeral.times_ten && centre.numeral.form != Numeral::Form::scientific) ||
      (margin->numeral.multiplier != 1 && centre.numeral.multiplier == 1) ||
      (centre.unit && !margin->unit)) {
    bad_interval("it is unclear whether the exponent, multiplier or unit belongs to both numbers");
  }
  written.tolerance = abs(margin->numeral.value);
  if (!centre.unit) {
    centre.unit = margin->unit;
  } else if (const auto conversion = margin->unit->conversion_to(*centre.unit)) {
    written.tolerance *= *conversion;
  } else if (margin->unit->is_ratio()) {
    written.tolerance *= margin->unit->factor() * abs(centre.numeral.value);
  } else {
    bad_interval("the two numbers of this interval have different dimensions");
  }
  end = at;
  take_shared_suffix(start, end, written, published);
  return true;
}

/// "0.75 (cm)" and "3 whole seconds" have a bracket or word before their unit.
void take_distant_unit(Cursor& end, WrittenQuantity& quantity, const Unit& published) {
  Cursor at = end;
  at.skip_spaces();
  const bool bracketed = at.take('(');
  if (!bracketed && !at.take_phrase({U"more", U"whole", U"full", U"extra", U"further", U"个"}))
    return;
  auto unit = take_stated_unit(at, published);
  if (!unit || (bracketed && !at.take(')'))) return;
  quantity.unit = std::move(unit);
  end = at;
}

/// Number words are often no quantity, in Chinese above all, so only some count as second numbers.
bool is_second_number(const Glyphs& glyphs, const WrittenQuantity& other,
                      const WrittenQuantity& main) {
  if (!other.numeral.in_words) return true;
  const Cursor at(glyphs, other.first);
  Cursor before = at;
  before.skip_spaces_back();
  if (before.position() == main.last && is_cjk(at.peek())) return true;
  if (other.numeral.everyday)
    return before.after_phrase({U"or", U"to", U"point", U"或", U"到", U"至", U"点"});
  return !is_cjk(at.peek()) || main.numeral.in_words || before.at_any(U"或到至又点-–~", -1) ||
         at.at_phrase({U"半", U"一半"}) || other.numeral.form == Numeral::Form::fraction;
}

}  // namespace

bool states_literal(const WrittenQuantity& quantity, const Literal& literal,
                    const ExactResult& result) {
  const Rational& value = quantity.numeral.value;
  if (!quantity.unit) return literal.value == value;
  const bool plainly = literal.unit.empty() && literal.value == value;
  const auto conversion = stated_conversion(*quantity.unit, literal.unit);
  if (!conversion) return plainly;
  // `100 * rate > 40` has 40% as a literal too.
  const auto is_factor = [&](const Literal& other) { return other.value == 1 / *conversion; };
  return literal.value == value * *conversion ||
         (plainly && std::ranges::any_of(result.literals, is_factor));
}

std::optional<WrittenQuantity> take_quantity(Cursor& cursor, std::string_view language,
                                             const Unit& published) {
  Cursor start = cursor;
  WrittenQuantity quantity;
  if (at_digits(cursor, language)) {
    quantity.numeral = take_digits(cursor, language);
  } else if (auto words = take_number_words(cursor)) {
    quantity.numeral = std::move(*words);
  } else {
    return std::nullopt;
  }
  take_multipliers_and_unit(cursor, quantity, published);
  apply_sign(start, quantity.numeral);
  Cursor prefix = start;
  prefix.skip_spaces_back();
  if (!quantity.unit && prefix.take_phrase_back({U"百分之", U"千分之"})) {
    quantity.unit = Unit(prefix.peek() == U'百' ? "%" : "‰");
    start = prefix;
    if (!quantity.numeral.negative) apply_sign(start, quantity.numeral);
  }
  quantity.first = start.position();
  return quantity;
}

WrittenNumber read_written_number(const Glyphs& glyphs, std::string_view language,
                                  const ExactResult& result) {
  const std::vector<WrittenQuantity> quantities = all_quantities(glyphs, language, result.unit);
  if (quantities.empty()) throw TextFault{"claim-no-number", "", ""};
  const auto digits = std::ranges::find_if(
      quantities, [](const WrittenQuantity& each) { return !each.numeral.in_words; });
  WrittenNumber written;
  WrittenQuantity& main = written.quantity =
      digits == quantities.end() ? quantities.front() : *digits;

  Cursor start(glyphs, main.first);
  Cursor end(glyphs, main.last);
  if (take_interval(start, end, written, language, result.unit)) {
    written.relation = Relation::interval;
  } else {
    written.relation = take_relation_back(start);
    if (!main.unit) take_distant_unit(end, main, result.unit);
    if (written.relation == Relation::equal && end.take_phrase({U" or so", U"左右", U" 左右"})) {
      written.relation = Relation::approximate;
    }
  }
  main.last = end.position();
  for (const WrittenQuantity& other : quantities) {
    const bool within = other.last > start.position() && other.first < end.position();
    if (!within && is_second_number(glyphs, other, main)) require_literal(glyphs, other, result);
  }
  check_head(start, written.relation != Relation::equal && written.relation != Relation::interval);
  check_tail(end, main.unit.has_value());
  if (Cursor suffix = end; !main.unit && is_digit(end.peek(-1)) && take_ordinal_suffix(suffix))
    main.numeral.parts.ordinal = {end.glyph().begin, suffix.glyph(-1).end};
  written.first = start.position();
  if (!main.unit && !result.unit.empty()) check_stray_units(end, result.unit, quantities);
  check_symbols(glyphs, 0, start.position(), quantities);
  check_symbols(glyphs, end.position(), glyphs.size(), quantities);
  start.skip_spaces_back();
  end.skip_spaces();
  written.starts_text = start.at_start();
  written.ends_text = end.at_end();
  return written;
}

std::vector<WrittenQuantity> read_literals(const Glyphs& glyphs, std::string_view language,
                                           const ExactResult& result) {
  // Words such as "second" are units only where the expression has a unit at all.
  const auto with_unit = std::ranges::find_if(
      result.literals, [](const Literal& literal) { return !literal.unit.empty(); });
  std::vector<WrittenQuantity> quantities = all_quantities(
      glyphs, language, with_unit == result.literals.end() ? Unit() : with_unit->unit);
  // "all four agree" is only words, but "seven" alone reads as the value.
  std::erase_if(quantities, [&](const WrittenQuantity& quantity) {
    const bool alone =
        quantity.first == 0 && quantity.last == glyphs.size() && !quantity.numeral.everyday;
    return quantity.numeral.in_words && !alone && !is_literal(quantity, result);
  });
  for (const WrittenQuantity& quantity : quantities) {
    require_literal(glyphs, quantity, result);
    const Cursor end(glyphs, quantity.last);
    if (end.glyph().level == Level::raised) uncompared(end);
  }
  return quantities;
}

}  // namespace galley
