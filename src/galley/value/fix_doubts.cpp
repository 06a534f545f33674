#include "galley/value/fix_doubts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/value/bounds.hpp"
#include "galley/value/nearby_units.hpp"
#include "galley/value/number_words.hpp"
#include "galley/value/rewrite.hpp"
#include "galley/value/stated_unit.hpp"
#include "galley/value/unit_table.hpp"

namespace galley {
namespace {

constexpr int largest_usual_power = 18;
/// A multiplier is ten or more, so a number that is off by less than this has none.
constexpr int least_jump = 7;
/// Off by more than this, "3 megs" is no stale count of megs.
constexpr int most_jump_of_count = 10'000;

class FixReview {
 public:
  FixReview(std::string_view text, const std::string& fix, const NumericClaim& claim,
            const ClaimContext& context, const Computed& result)
      : text_(text),
        fix_(fix),
        claim_(claim),
        context_(context),
        result_(result),
        around_(context) {}

  /// Whether the words or signs beside the link make its number something other than the value.
  [[nodiscard]] std::optional<std::string> doubt_about_form() const {
    Cursor before(around_.before(), claim_.written.starts_text ? around_.before().size() : 0);
    Cursor after = claim_.written.ends_text ? Cursor(around_.after()) : after_number();
    if (const std::string suffix = outer_ordinal_suffix(after); !suffix.empty()) {
      if (suffix != ordinal_suffix(round_nearest(claim_.value)) || !is_whole(claim_.value))
        return fmt::format("move the `{}` inside the brackets, so that it changes with the number",
                           suffix);
    }
    if (is_part_of_value(before, after))
      return "the number may be only a part of the value; write the whole number inside the brackets";
    const Orders order{claim_.value<written_, false, claim_.value> written_};
    const auto bound = bound_around(before, after, order);
    before.skip_spaces_back();
    after.skip_spaces();
    if (claim_.value < 0 && !numeral_.negative &&
        (before.after_phrase({U"by", U"falls", U"fell", U"drops", U"dropped", U"sinks", U"sank",
                              U"loses", U"lost", U"了", U"降", U"低", U"少", U"下"}) ||
         after.at_phrase(
             {U"below", U"down", U"deep", U"less", U"fewer", U"lower", U"shorter", U"earlier"}))) {
      return fmt::format(
          "the words may give the sign; if so, write abs({}) as the expression; if not, write {}",
          result_.expression, fix_);
    }
    if (!bound) return std::nullopt;
    if (!bound->meets(order))
      return fmt::format(
          "the words make it a bound, which is false; reword the sentence, and write {}", fix_);
    const char* sign = bound->less ? (bound->equal ? "≤" : "<") : (bound->equal ? "≥" : ">");
    return fmt::format(
        "as a bound the sentence is true; to claim that, remove the words and write {} {} inside the brackets; if the number is the value itself, write {}",
        sign, trim(text_), fix_);
  }

  [[nodiscard]] std::optional<std::string> doubt_about_unit() const {
    if (const auto& unit = claim_.written.quantity.unit) {
      const bool is_ratio_already =
          published_.empty() && is_nearer(written_, result_.exact->value, claim_.value);
      if (!is_ratio_already) return std::nullopt;
      return fmt::format(
          "{} may be in {} already; if so, publish it with that unit; if not, write {}",
          result_.expression, unit->text(), fix_);
    }
    if (is_measure_ && claim_.written.ends_text && around_.states_unit(published_))
      return std::nullopt;
    if (const std::string word = doubtful_word(); !word.empty())
      return hint(fmt::format("`{}` may be a unit or multiplier", word));

    const auto next = claim_.written.ends_text ? around_.next_number(published_) : std::nullopt;
    if (next && next->quantity.unit && is_measure_) {
      const auto conversion = stated_conversion(*next->quantity.unit, published_);
      if (conversion && *conversion != 1) return hint("the number may share the unit of the next");
      if (conversion && next->link != JoinedNumber::Link::list &&
          next->quantity.numeral.multiplier == 1)
        return std::nullopt;
    }
    std::vector<NearbyUnit> units = units_in_headings(context_, published_);
    if (!units.empty() && units.front().declared && units.front().factor == Rational(1))
      return std::nullopt;
    // What stands before the number does not end there, as the unit of "height, cm" does.
    Glyphs before = around_.before();
    before.push_back({U'#'});
    for (const Glyphs& side : {claim_.text, around_.after(), before})
      append(units, units_in(side, published_));
    for (NearbyUnit& unit : units_in(read_glyphs(context_.table_lead), published_)) {
      if (unit.declared && unit.factor) units.push_back(std::move(unit));
    }
    for (const NearbyUnit& unit : units) {
      if (may_be_in(unit)) return hint(fmt::format("the number may be in `{}`", unit.name));
    }
    if (!is_usual_multiple()) return std::nullopt;
    return hint("the number may be right in another unit");
  }

 private:
  [[nodiscard]] Cursor after_number() const {
    return Cursor(claim_.text, claim_.written.quantity.last);
  }

  [[nodiscard]] std::string outer_ordinal_suffix(Cursor at) const {
    if (!claim_.written.ends_text || claim_.written.quantity.unit) return "";
    at.take('^');
    std::string word;
    for (; is_word_letter(at.glyph().character); at.advance())
      word += to_utf8(at.glyph().character);
    return is_among(word, {"st", "nd", "rd", "th"}) ? word : "";
  }

  /// The 120 of 1/120, the 3 of 3/4, the 2 of 2π or the −6 of 10⁻⁶.
  [[nodiscard]] bool is_part_of_value(const Cursor& before, const Cursor& after) const {
    const Rational& value = claim_.value;
    if (value == 0) return false;
    if (around_.in_script()) return is_nearer(written_, leading_exponent(value), value);
    const auto next = around_.next_number(published_);
    if (is_whole(value) || (next && next->quantity.unit && next->quantity.unit->is_ratio()))
      return false;
    return (before.peek(-1) == '/' && is_digit(before.peek(-2)) && abs(written_) > 1 &&
            abs(value) < 1) ||
           (after.peek() == '/' && is_digit(after.peek(1)) && numeral_.is_exact()) ||
           (after.peek() == U'π' && is_nearer(written_, value / Rational(22, 7), value));
  }

  /// After a measure, any word that is not known may be a unit. After a count, only one that may
  /// scale it matters, and only if the number is far off.
  [[nodiscard]] std::string doubtful_word() const {
    Cursor at = claim_.written.ends_text ? Cursor(around_.after()) : after_number();
    const std::string word = possible_unit_at(at, published_);
    if (word.empty() || is_measure_) return word;
    if (!is_far_off()) return "";
    at.skip_spaces();
    const bool measure_word = at.at_any(U"个次步帧倍行列种条项轮");
    const bool may_count =
        numeral_.is_exact() && times_apart(written_, claim_.value) < most_jump_of_count;
    if (!measure_word && !(may_count && is_english_noun(word))) return word;
    // "2 core hours", "2 个小时"
    if (!measure_word) at.take_word();
    return take_stated_unit(at, Unit("s")) ? word : "";
  }

  [[nodiscard]] bool is_english_noun(std::string_view word) const {
    const auto starts_it = [&](std::string_view stem) { return word.starts_with(stem); };
    constexpr std::string_view multipliers[] = {"mil",  "mio", "mrd",  "bil", "tril",   "cent",
                                                "proc", "por", "pour", "pct", "myriad", "score"};
    const bool is_process = word.starts_with("process");
    return context_.language.starts_with("en") && !is_unit(word) &&
           (is_process || std::ranges::none_of(multipliers, starts_it)) &&
           std::ranges::all_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  }

  [[nodiscard]] bool is_far_off() const {
    return times_apart(written_, claim_.value) >= least_jump;
  }

  [[nodiscard]] bool may_be_in(const NearbyUnit& unit) const {
    if (unit.factor == Rational(1) || unit.factor == numeral_.multiplier) return false;
    if (unit.declared && is_measure_) return true;
    if (!unit.factor) return is_far_off();
    // A count beside a percentage is none itself.
    if (!unit.declared && *unit.factor < 1 && published_.empty() && abs(claim_.value) >= 1)
      return false;
    return is_nearer(written_, claim_.value / *unit.factor, claim_.value);
  }

  /// Whether the number is the value divided by `factor`, but for rounding.
  [[nodiscard]] bool is_right_in(const Rational& factor) const {
    WrittenNumber rounded = claim_.written;
    const bool is_count = !is_measure_ && is_whole(claim_.value) && abs(claim_.value) < 1000;
    if (!is_count) rounded.relation = Relation::approximate;
    const Rational scaled = claim_.value / factor;
    return written_ != 0 && is_true_of(rounded, scaled, claim_.precision) &&
           20 * abs(scaled - written_) <= abs(written_);
  }

  /// Whether the number is the value in a usual unit, even if it has also gone a little stale.
  [[nodiscard]] bool is_usual_multiple() const {
    for (const std::string_view name : usual_units) {
      const auto factor = parse_unit(name).conversion_to(published_);
      if (!factor || *factor == 1 || (published_.empty() && abs(claim_.value) > 1)) continue;
      const Rational apart = times_apart(written_, claim_.value / *factor);
      const Rational drift = name == "%" ? 2 : Rational(6, 5);
      if (is_right_in(*factor) || (is_far_off() && apart != 0 && apart < drift)) return true;
    }
    // A number with an exponent states its own power of ten.
    if (numeral_.form == Numeral::Form::power || numeral_.form == Numeral::Form::scientific)
      return false;
    std::vector<Rational> factors{60, 3600, 86400};
    for (int count = 1; count <= largest_usual_power; ++count)
      factors.push_back(power_of_ten(count));
    for (int count = 1; count <= largest_usual_power / 3; ++count)
      factors.push_back(power(1024, count));
    return std::ranges::any_of(factors, [&](const Rational& factor) {
      return is_right_in(factor) || is_right_in(1 / factor);
    });
  }

  /// The text's own number with a usual unit in which it holds, if there is one.
  [[nodiscard]] std::optional<std::string> with_right_unit() const {
    for (const std::string_view name : usual_units) {
      const auto factor = parse_unit(name).conversion_to(published_);
      if (!factor || numeral_.multiplier != 1 ||
          !is_true_of(claim_.written, claim_.value / *factor, claim_.precision))
        continue;
      const Span number{numeral_.parts.sign.begin, numeral_.parts.all.end};
      return with_unit(std::string(part_of(text_, number)), name, context_);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string hint(std::string_view reason) const {
    if (const auto example = with_right_unit())
      return fmt::format("{}; state the unit inside the brackets, as in {}", reason, *example);
    if (is_measure_) {
      return fmt::format(
          "{}; state the unit inside the brackets ({}, or one that converts to it), or scale the expression",
          reason, result_.unit);
    }
    return fmt::format(
        "{}; if so, state the unit or multiplier inside the brackets, or scale the expression; if not, write {}",
        reason, fix_);
  }

  std::string_view text_;
  const std::string& fix_;
  const NumericClaim& claim_;
  const ClaimContext& context_;
  const Computed& result_;
  Surroundings around_;
  const Numeral& numeral_ = claim_.written.quantity.numeral;
  const Rational& written_ = numeral_.value;
  const Unit& published_ = result_.exact->unit;
  /// The value is in a unit that has others beside it, unlike a count of "steps".
  bool is_measure_ = !published_.empty() && !result_.exact->rescaled &&
                     (claim_.precision != Precision::exact ||
                      std::ranges::any_of(published_.terms(), is_unit, &Unit::Term::symbol));
};

}  // namespace

std::optional<std::string> doubt_about_fix(std::string_view text, const std::string& fix,
                                           const NumericClaim& claim, const ClaimContext& context,
                                           const Computed& result) {
  const FixReview review(text, fix, claim, context, result);
  const auto doubt = review.doubt_about_form();
  return doubt ? doubt : review.doubt_about_unit();
}

}  // namespace galley
