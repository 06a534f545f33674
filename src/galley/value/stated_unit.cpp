#include "galley/value/stated_unit.hpp"

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/value/unit_table.hpp"

namespace galley {
namespace {

bool is_known(const Unit::Term& term) { return is_unit(term.symbol); }

bool has_known_term(const Unit& unit) { return std::ranges::any_of(unit.terms(), is_known); }

/// The "frames" of frames/s.
const Unit::Term* counted_noun(const Unit& unit) {
  if (unit.terms().size() < 2) return nullptr;
  const Unit::Term& head = unit.terms().front();
  return head.exponent == 1 && !is_known(head) && unit.terms().back().exponent < 0 ? &head
                                                                                   : nullptr;
}

Unit without(Unit unit, const Unit::Term* noun) {
  if (noun != nullptr) unit.multiply(Unit(noun->symbol), -1);
  return unit;
}

/// Where the published spelling ends, if it stands here.
std::optional<Cursor> past_spelling(Cursor at, const Unit& published) {
  if (published.empty()) return std::nullopt;
  for (const Glyph& glyph : read_glyphs(published.text())) {
    if (at.peek(0, glyph.level) != glyph.character) return std::nullopt;
    at.advance();
  }
  if (is_word_letter(at.peek(-1)) && is_word_letter(at.peek())) return std::nullopt;
  return at;
}

/// "CM" or "kpc" beside a value in m or pc is a unit gone wrong, not a plain word.
bool resembles_unit(const std::string& word, const Unit& published) {
  if (published.empty()) return false;
  const std::string lower = ascii_lower(word);
  if (lower != word && lower.size() > 1 && is_unit(lower) && !is_also_a_word(lower)) return true;
  if (word.size() == 3 && word.ends_with('s') && is_unit(word.substr(0, 2))) {
    return !is_also_a_word(word.substr(0, 2));  // kms
  }
  const auto stem = [](const std::string& symbol) {
    const auto rest = without_prefix(symbol);
    const bool giga_or_tera = symbol.starts_with('g') || symbol.starts_with('t');
    return ascii_lower(rest ? *rest : std::string_view(symbol).substr(giga_or_tera ? 1 : 0));
  };
  const std::string& own = published.terms().front().symbol;
  const std::string own_lower = ascii_lower(own);
  if (lower == own_lower || stem(word) == own_lower || stem(lower) == own_lower) return true;
  // Between everyday nouns, such as "cases" and "bases", a shared ending is chance.
  const bool is_symbol = own != own_lower || own.size() <= 3;
  return is_symbol && stem(own).size() > 1 &&
         (lower == stem(own) || stem(word) == stem(own) || stem(lower) == stem(own));
}

bool states_unit(const Unit& unit, const Unit& published, bool glued, Cursor after) {
  const Unit::Term& head = unit.terms().front();
  const bool converts = !published.empty() && stated_conversion(unit, published);
  const bool lone = unit.terms().size() == 1 && head.exponent == 1;
  if (!is_known(head)) {
    return converts || resembles_unit(head.symbol, published) ||
           (!lone && has_known_term(published));
  }
  if (head.exponent < 0 && !after.glyph(-1).in_math && after.glyph(-1).level == Level::base) {
    return converts || has_known_term(published);  // "per second"
  }
  if (!lone || !is_also_a_word(head.symbol)) return true;
  if (glued && !is_cjk(after.peek(-1))) return true;
  after.skip_spaces();
  const bool words_go_on = is_word_letter(after.peek()) || is_digit(after.peek());
  if (head.symbol == "in") {
    return converts && (after.at_end() || after.at_any(U".,;:)") ||
                        after.at_phrase({U"high", U"tall", U"wide", U"long", U"deep", U"thick"}));
  }
  const bool is_name = head.symbol.size() > 2 && words_go_on;  // "turns out", "degrees of"
  return converts || (has_known_term(published) && !is_name);
}

/// "ms per step" is one unit if the value was published in ms/step.
void take_counted_divisor(Cursor& cursor, Unit& unit, const Unit& published) {
  Cursor at = cursor;
  if (!at.take_phrase({U" per "})) return;
  const std::string noun = at.take_word();
  if (noun.empty()) return;
  Unit longer = unit;
  longer.multiply(Unit(noun), -1);
  if (!longer.conversion_to(published)) return;
  unit = longer;
  cursor = at;
}

}  // namespace

std::optional<Rational> stated_conversion(const Unit& stated, const Unit& published) {
  if (auto direct = stated.conversion_to(published)) return direct;
  const Unit::Term* first = counted_noun(stated);
  const Unit::Term* second = counted_noun(published);
  const auto chinese = [](const Unit::Term* noun) {
    return is_cjk(code_point_at(noun->symbol, 0).value);
  };
  // Two different nouns count different things, unless one translates the other.
  if (first != nullptr && second != nullptr && (chinese(first) == chinese(second))) {
    return std::nullopt;
  }
  return without(stated, first).conversion_to(without(published, second));
}

std::optional<Unit> take_stated_unit(Cursor& cursor, const Unit& published) {
  Cursor at = cursor;
  at.skip_spaces();
  bool glued = at.position() == cursor.position();
  if (glued && is_word_letter(at.peek(1)) && at.take('-')) glued = false;  // a 5-second wait

  const std::optional<Cursor> spelt = past_spelling(at, published);
  std::optional<Unit> unit = take_unit(at);
  if (unit && !published.empty()) take_counted_divisor(at, *unit, published);
  const bool stated = unit && !unit->empty() && states_unit(*unit, published, glued, at);
  if (spelt && (!stated || at.position() <= spelt->position())) {
    cursor = *spelt;
    return published;
  }
  if (!stated) return std::nullopt;
  cursor = at;
  return unit;
}

}  // namespace galley
