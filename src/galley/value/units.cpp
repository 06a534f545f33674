#include "galley/value/units.hpp"

#include <algorithm>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/value/glyphs.hpp"
#include "galley/value/unit_table.hpp"

namespace galley {
namespace {

std::string term_text(const std::string& symbol, const Rational& exponent) {
  if (exponent == 1) return symbol;
  if (!is_whole(exponent)) return symbol + "^(" + exponent.get_str() + ')';
  std::string text = symbol;
  for (const char digit : exponent.get_str()) {
    text += to_utf8(superscript(static_cast<char32_t>(digit)));
  }
  return text;
}

/// "1 tick" and "2 ticks" are in one unit.
std::string singular(std::string symbol) {
  if (symbol.size() > 3 && symbol.ends_with('s') && !symbol.ends_with("ss")) symbol.pop_back();
  return symbol;
}

}  // namespace

Unit::Unit(std::string symbol) {
  if (const auto known = find_unit(symbol)) {
    factor_ = known->factor;
    for (std::size_t index = 0; index < base_symbols.size(); ++index) {
      if (known->powers[index] != 0) dimensions_.emplace(base_symbols[index], known->powers[index]);
    }
    if (!known->lone_scale.empty()) dimensions_.emplace(known->lone_scale, 1);
  } else {
    // The mark keeps a processor's "cycles" apart from the cycles of a frequency.
    dimensions_.emplace('#' + singular(symbol), 1);
  }
  terms_.push_back({std::move(symbol), 1});
}

std::string Unit::text() const {
  if (!spelling_.empty()) return spelling_;
  std::vector<std::string> above;
  std::vector<std::string> below;
  const bool any_above =
      std::ranges::any_of(terms_, [](const Term& term) { return term.exponent > 0; });
  for (const Term& term : terms_) {
    if (term.exponent < 0 && any_above) {
      below.push_back(term_text(term.symbol, -term.exponent));
    } else {
      above.push_back(term_text(term.symbol, term.exponent));
    }
  }
  std::string result = join(above, "·");
  if (below.size() == 1) result += '/' + below.front();
  if (below.size() > 1) result += "/(" + join(below, "·") + ')';
  return result;
}

void Unit::multiply(const Unit& other, const Rational& exponent) {
  spelling_.clear();
  // Only base units, whose factor is 1, are raised to fractional powers.
  if (is_whole(exponent)) factor_ *= power(other.factor_, exponent.get_num().get_si());
  for (const Term& term : other.terms_) {
    auto same =
        std::ranges::find_if(terms_, [&](const Term& own) { return own.symbol == term.symbol; });
    if (same == terms_.end()) same = terms_.insert(same, {term.symbol, 0});
    same->exponent += term.exponent * exponent;
    if (same->exponent == 0) terms_.erase(same);
  }
  for (const auto& [name, count] : other.dimensions_) {
    if ((dimensions_[name] += count * exponent) == 0) dimensions_.erase(name);
  }
}

Unit Unit::base() const {
  Unit result;
  for (const auto& [name, count] : dimensions_) {
    if (name != "cycle") result.multiply(Unit(name.substr(name.starts_with('#') ? 1 : 0)), count);
  }
  return result;
}

std::optional<Rational> Unit::conversion_to(const Unit& target) const {
  if (dimensions_ != target.dimensions_) {
    Unit quotient = *this;
    quotient.multiply(target, -1);
    // 1/s may be either rad/s or Hz, but those two differ, and an angle is no percentage.
    const bool angles = quotient.dimensions_.erase("rad") != 0;
    const bool cycles = quotient.dimensions_.erase("cycle") != 0;
    if (!quotient.is_ratio() || (angles && (cycles || is_ratio() || target.is_ratio()))) {
      return std::nullopt;
    }
  }
  return factor_ / target.factor_;
}

ScaledUnit product(const Unit& left, const Unit& right, int exponent) {
  if (right.empty() || (left.empty() && exponent == 1)) return {right.empty() ? left : right, 1};
  ScaledUnit result{left, 1};
  for (const Unit::Term& term : right.terms()) {
    Unit written(term.symbol);
    const Rational count = term.exponent * exponent;
    for (const Unit::Term& own : left.terms()) {
      const Unit like(own.symbol);
      const auto conversion = written.conversion_to(like);
      if (!conversion || !is_whole(count)) continue;
      result.scale *= power(*conversion, count.get_num().get_si());
      written = like;
      break;
    }
    result.unit.multiply(written, count);
  }
  if (result.unit.base().empty()) return {Unit(), result.scale * result.unit.factor()};
  return result;
}

}  // namespace galley
