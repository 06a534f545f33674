#include "galley/value/nearby_units.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/value/number_words.hpp"
#include "galley/value/plain_words.hpp"
#include "galley/value/stated_unit.hpp"
#include "galley/value/unit_table.hpp"

namespace galley {
namespace {

/// Takes a word, or a run of Chinese characters.
std::string take_letters(Cursor& at) {
  const Cursor start = at;
  while (is_letter(at.peek()) && is_cjk(at.peek()) == is_cjk(start.peek())) at.advance();
  return start.text_to(at);
}

bool is_declared(Cursor start, Cursor end) {
  start.skip_spaces_back();
  end.skip_spaces();
  if (start.at_any(U"([", -1)) return end.at_any(U")]");
  if (start.at_any(U"/,，", -1)) return end.at_end();
  return start.after_phrase({U"in", U"单位:", U"单位为", U"单位是"}) &&
         (!is_letter(end.peek()) || end.at_phrase({U"is", U"are", U"was", U"were", U"it", U"the"}));
}

}  // namespace

std::vector<NearbyUnit> units_in(const Glyphs& text, const Unit& published) {
  std::vector<NearbyUnit> units;
  for (Cursor at(text); !at.at_end();) {
    const Cursor start = at;
    std::optional<Rational> factor;
    // Brackets are passed over, so that they can tell a declared unit, as is the word "in".
    const bool may_start = !at.at_any(U" (/-") && (!at.at_phrase({U"in"}) || at.at_any(U")]", 2));
    if (!may_start) {
      at.advance(is_letter(at.peek()) ? 2 : 1);
      continue;
    }
    if (const auto unit = take_stated_unit(at, published)) {
      factor = stated_conversion(*unit, published);
      // "t / ms" and "time/min" are a name and its unit, although they read as one unit.
      if (!factor && !start.at_start() && is_unit(unit->terms().front().symbol)) continue;
      if (!factor) at = start;
    } else if (at.peek(1) != '-' &&
               (is_digit(at.peek(-1)) || is_word_letter(at.peek(1)) || is_cjk(at.peek()))) {
      factor = take_multiplier(at);
    }
    if (!factor) take_letters(at);
    const bool declared = at.position() != start.position() && is_declared(start, at);
    if (factor || (declared && !at_function_word(start))) {
      units.push_back({start.text_to(at), factor, declared});
    } else if (!is_word_letter(start.peek())) {
      at = Cursor(text, start.position() + 1);
    }
  }
  return units;
}

std::vector<NearbyUnit> units_in_headings(const ClaimContext& context, const Unit& published) {
  std::vector<NearbyUnit> units = units_in(read_glyphs(context.column_heading), published);
  for (NearbyUnit& unit : units_in(read_glyphs(context.row_heading), published))
    units.push_back(std::move(unit));
  return units;
}

std::string possible_unit_at(Cursor at, const Unit& published) {
  at.skip_spaces();
  at.take_any(U"-(");
  if (at.glyph().italic || at.at_phrase({U"x"}) || take_ordinal_suffix(at)) return "";
  // 时 is "when", but for a duration it may be hours.
  const bool hours = at.peek() == U'时' && Unit("h").conversion_to(published);
  if (at.take_phrase({U"in "})) return at_function_word(at) ? "" : take_letters(at);
  return at_function_word(at) && !hours ? "" : take_letters(at);
}

std::optional<TextFault> unchecked_unit(const NumericClaim& claim, const ClaimContext& context,
                                        const Computed& result) {
  const Unit& published = result.exact->unit;
  if (claim.written.quantity.unit || published.empty()) return std::nullopt;
  const auto is_own = [](const NearbyUnit& unit) { return unit.factor == Rational(1); };
  const std::string word =
      possible_unit_at(Cursor(claim.text, claim.written.quantity.last), published);
  if (!word.empty() && std::ranges::none_of(units_in(claim.text, published), is_own)) {
    return TextFault{
        "claim-unit-unchecked",
        fmt::format("`{}` is no unit that Galley knows, so the number is compared in {}", word,
                    result.unit),
        fmt::format(
            "write {}, or a unit that converts to it; if the word is no unit, move it out of the link",
            result.unit)};
  }
  if (result.exact->rescaled || claim.value == 0) return std::nullopt;
  for (const NearbyUnit& unit : units_in_headings(context, published)) {
    if (!unit.declared || !unit.factor) continue;
    if (is_own(unit) || Surroundings(context).states_unit(published)) break;
    return TextFault{"claim-unit-unchecked",
                     fmt::format("the table's heading says {}, but the number is compared in {}",
                                 unit.name, result.unit),
                     "write the number's unit inside the brackets"};
  }
  return std::nullopt;
}

}  // namespace galley
