#include "galley/value/surroundings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/value/number_words.hpp"
#include "galley/value/plain_words.hpp"
#include "galley/value/signs.hpp"
#include "galley/value/stated_unit.hpp"
#include "galley/value/unit_table.hpp"

namespace galley {
namespace {

constexpr std::size_t window_bytes = 64;

/// The window may begin inside a formula. Its end is known to be in math or not, so counting `$`
/// signs back from there says how it begins.
Glyphs read_before(const ClaimContext& context) {
  const std::size_t size = context.before.size();
  std::string window(context.before.substr(size - std::min(size, window_bytes)));
  if (context.in_math) window += '$';
  return read_glyphs(window, std::ranges::count(window, '$') % 2 == 1);
}

bool opens_script(std::string_view before) {
  before = trim_right(before);
  return before.ends_with("^{") || before.ends_with("_{") || before.ends_with('^');
}

[[noreturn]] void adjoins(std::string_view what, const Cursor& start, const Cursor& end) {
  // Inside the link, "and a half", "squared" or "mil" would be refused too.
  Cursor first = start;
  first.skip_spaces();
  const bool is_power =
      what == "exponent" && is_digit(end.glyph(-1).character) && !first.at_phrase({U"times"});
  const bool can_move = is_power || (what == "multiplier" && take_multiplier(first)) ||
                        is_among(what, {"sign", "digit", "point", "mantissa", "prefix", "numeral"});
  throw TextFault{
      "claim-adjoining",
      fmt::format("the {} `{}` is part of the number but outside the link, where nothing checks it",
                  what, start.text_to(end)),
      can_move ? "move it inside the brackets"
               : "remove it, and write the whole number inside the brackets, in digits"};
}

[[noreturn]] void adjoins(std::string_view what, const Cursor& start, std::ptrdiff_t length) {
  Cursor end = start;
  end.advance(length);
  if (length < 0) adjoins(what, end, start);
  adjoins(what, start, end);
}

void refuse_unknown_symbol(const Glyph& neighbour) {
  if (neighbour.character != unknown_glyph || neighbour.in_math) return;
  throw TextFault{"claim-adjoining", "a symbol that may be part of the number adjoins the link",
                  "write it in plain characters, inside the brackets"};
}

int integer_digits(const Numeral& numeral) {
  return std::max(leading_exponent(numeral.mantissa) + 1, 1);
}

/// In math, a lone italic letter is a variable.
bool at_variable(Cursor at) {
  at.skip_spaces();
  at.take_any(U"/·");
  return at.glyph().italic && is_letter(at.peek()) && !is_word_letter(at.peek(1));
}

/// Skips the breaks that close a \frac, since a unit after the fraction belongs to its number.
Cursor start_of(const Glyphs& glyphs) {
  Cursor at(glyphs);
  while (at.take(glyph_break)) {
  }
  return at;
}

}  // namespace

Surroundings::Surroundings(const ClaimContext& context)
    : context_(context),
      before_(read_before(context)),
      after_(read_glyphs(context.after.substr(0, window_bytes), context.in_math)),
      in_script_(opens_script(context.before)),
      after_space_(context.before.ends_with(' ')) {}

std::optional<JoinedNumber> Surroundings::next_number(const Unit& published) const {
  using Link = JoinedNumber::Link;
  Cursor lead(before_, before_.size());
  take_approximation_back(lead);
  lead.skip_spaces_back();
  const bool opened = lead.after_phrase(
      {U"between", U"from", U"zwischen", U"von", U"entre", U"从", U"在", U"介于"});
  Cursor at = start_of(after_);
  const bool spaced = at.take(' ');
  const bool is_minus = at.glyph().italic && at.peek() == '-';
  Link link = opened ? Link::range : Link::list;
  if (!is_minus && (at.take_phrase({U"--"}) || at.take_any(U"-–~∼±到至"))) {
    link = spaced && !opened ? Link::loose : Link::range;
  } else if (at.take_phrase({U"to", U"or", U"through", U"或", U"bis", U"à", U"до"})) {
    link = opened ? Link::range : Link::loose;
  } else if (at.take_phrase({U",", U"、", U"/", U"×", U"x", U"by", U"vs.", U"vs", U"versus"})) {
    link = Link::list;
  } else if (!at.take_phrase({U"and", U"和", U"与", U"und", U"et", U"y"})) {
    return std::nullopt;
  }
  at.skip_spaces();
  at.take_any(U"-−+");
  try {
    if (auto quantity = take_quantity(at, context_.language, published))
      return {{link, std::move(*quantity)}};
  } catch (const TextFault&) {
    // That number is reported where it stands.
  }
  return std::nullopt;
}

bool Surroundings::approximates() const {
  Cursor at(before_, before_.size());
  return take_approximation_back(at);
}

bool Surroundings::states_unit(const Unit& published) const {
  Cursor at(after_);
  return !at_variable(at) && take_stated_unit(at, published);
}

void Surroundings::check_sign_before() const {
  const Cursor end(before_, before_.size());
  if (Cursor at = end; take_sign_back(at) != 0) adjoins("sign", at, end);
  refuse_unknown_symbol(end.glyph(-1));
}

void Surroundings::check_before(const WrittenQuantity& quantity) const {
  const Cursor end(before_, before_.size());
  const bool in_math = end.glyph(-1).in_math;
  const bool is_signed = quantity.numeral.parts.sign.size() > 0;
  Cursor at = end;
  at.take_phrase_back({U"-", U"−", U"+"});
  if (at.at_any(U"eE", -1) && is_digit(at.peek(-2))) {
    at.advance(-2);
    adjoins("mantissa", at, end);
  }
  check_sign_before();
  at = end;
  at.skip_spaces_back();
  if (at.take_phrase_back({U"百分之", U"千分之", U"万分之"})) adjoins("prefix", at, end);
  if (is_signed || quantity.numeral.in_words) return;

  if (is_digit(end.peek(-1)) && !in_script_) adjoins("digit", end, -1);
  const bool a_group = integer_digits(quantity.numeral) == 3;
  const bool ends_sentence = !is_digit(end.peek(-2)) && end.peek(-2) != ' ' && end.peek(-2) != 0 &&
                             !end.at_any(U"(=-−", -2);
  if (end.peek(-1) == '.' && !ends_sentence) adjoins("point", end, -1);
  if (!is_digit(end.peek(-2)) || context_.apart_from_before) return;
  if (end.peek(-1) == ',' && (!in_math || (a_group && !after_space_))) adjoins("digit", end, -2);
  const bool after_few_digits =
      !is_digit(end.peek(-3)) || !is_digit(end.peek(-4)) || !is_digit(end.peek(-5));
  Cursor number = end;
  for (number.advance(-1); is_digit(number.peek(-1));) number.advance(-1);
  if (end.peek(-1) == ' ' && in_math == quantity.numeral.parts.in_math && a_group &&
      after_few_digits && at_digits(number, context_.language) && number.peek(-1) != '.') {
    adjoins("digit", end, -2);
  }
}

bool Surroundings::digits_go_on(const Numeral& numeral) const {
  const Cursor at(after_);
  if (is_digit(at.peek()) || (at.peek() == '.' && is_digit(at.peek(1)))) return true;
  const bool a_group = digit_run(at, 1) == 3 && numeral.form == Numeral::Form::whole;
  if (at.peek() == ',' && is_digit(at.peek(1))) {
    return !at.glyph().in_math ||
           (a_group && (at.glyph().begin > 0 || at.glyph(1).begin == at.glyph().end));
  }
  const bool can_group = integer_digits(numeral) <= 3 || numeral.parts.group.size() > 0;
  return at.at_any(U" '’") && a_group && can_group;
}

void Surroundings::check_outer_unit(const Unit& published) const {
  Cursor start = start_of(after_);
  // In a range such as 3–5 cm, the unit belongs to both ends.
  Cursor range = start;
  range.take(' ');
  const bool dash = range.take_any(U"-–~±到至或") || range.take_phrase({U"to", U"or"});
  range.take(' ');
  const bool in_range =
      dash && !published.empty() && !range.glyph().in_math && is_digit(range.peek());
  if (in_range) {
    while (is_digit(range.peek()) || (range.at_any(U".,") && is_digit(range.peek(1))))
      range.advance();
    start = range;
  }
  if (at_variable(start)) return;

  Cursor at = start;
  const auto unit = take_stated_unit(at, published);
  const bool kilo = start.peek() == 'K' && published.empty() && !is_word_letter(start.peek(1));
  if (kilo) adjoins("multiplier", start, 1);
  if (!unit) {
    if (!in_range && (take_multiplier(at) || take_doubtful_multiplier(at)))
      adjoins("multiplier", start, at);
    return;
  }
  if (unit->is_ratio() && !in_range) adjoins("sign", start, at);
  if (published.empty() || stated_conversion(*unit, published) == Rational(1)) return;
  throw TextFault{"claim-adjoining",
                  fmt::format("the unit `{}` follows the link, but the value is in {}",
                              start.text_to(at), published.text()),
                  !stated_conversion(*unit, published)
                      ? fmt::format("write {}, or a unit that converts to it, inside the brackets",
                                    published.text())
                  : in_range ? std::string(range_hint)
                             : "move the unit inside the brackets, where it is converted"};
}

void Surroundings::check_after_unit(const Unit& unit, const Unit& published) const {
  const Cursor start(after_);
  if (is_digit(start.peek()) && !start.glyph().in_math) adjoins("digit", start, 1);
  if (at_variable(start)) return;
  Cursor at = start;
  const bool spaced = at.take(' ');
  const bool multiplied = at.take(U'·');
  // In "height at 60 Hz (m)", the brackets hold the unit of something else.
  if (spaced && (at_plain_word(at) || at.peek() == '(')) return;
  const auto more = take_unit(at);
  if (!more) return;
  const Unit::Term& head = more->terms().front();
  const bool glued =
      !spaced && !multiplied && is_word_letter(start.peek()) && !start.glyph().italic;
  const bool known = is_unit(head.symbol) && (head.exponent < 0 || !is_also_a_word(head.symbol));
  // "5% per second" and "600 ticks per second" do not change what was counted.
  const bool rate_of_count =
      head.exponent < 0 &&
      (unit.is_ratio() ||
       !is_unit(published.terms().empty() ? "" : published.terms().front().symbol));
  if (glued || (known && !rate_of_count)) adjoins("unit", start, at);
}

void Surroundings::check_after(const WrittenQuantity& quantity, const Unit& published) const {
  const Cursor start = start_of(after_);
  refuse_unknown_symbol(start.glyph());
  Cursor at = start;
  while (at.glyph().level == Level::raised) at.advance();
  // A caret that stays a glyph is a superscript in prose that is not a plain number.
  if (at.take('^')) at.take_word();
  const std::string raised = start.text_to(at);
  const bool ordinal = raised.ends_with("st") || raised.ends_with("nd") || raised.ends_with("rd") ||
                       raised.ends_with("th");
  if (!raised.empty() && !ordinal) adjoins("exponent", start, at);
  at = start;
  if (Numeral scratch; take_exponent(at, scratch)) adjoins("exponent", start, at);
  // The exponent may itself be a claim, or not a plain number.
  at.skip_spaces();
  if (at.take_any(U"×·*") || at.take_phrase({U"times"})) {
    at.skip_spaces();
    const bool power =
        at.take_phrase({U"10"}) && (at.glyph().level == Level::raised || at.peek() == '^');
    if (power || (at.peek() == '1' && at.at_any(U"eE", 1))) adjoins("exponent", start, at);
  }
  at = start;
  at.skip_spaces();
  if (at.take_phrase({U"squared", U"cubed", U"的平方", U"的立方"})) adjoins("exponent", start, at);
  if (!at.at_phrase({U"半径", U"个半径"}) &&
      at.take_phrase({U"and a half", U"and a quarter", U"个半", U"半"})) {
    adjoins("fraction", start, at);
  }
  const bool vulgar = start.position() != 0 && after_.front().begin == start.glyph().begin &&
                      is_digit(start.peek());
  if (vulgar) adjoins("fraction", start, 3);

  if (quantity.unit) return check_after_unit(*quantity.unit, published);
  if (!quantity.numeral.in_words && !context_.apart_from_after && digits_go_on(quantity.numeral)) {
    adjoins("digit", start, is_digit(start.peek()) ? digit_run(start) : 1 + digit_run(start, 1));
  }
  at = start;
  if (quantity.numeral.in_words) {
    at.take_any(U"-点");
    if (const auto more = take_number_words(at); more && (!more->everyday || start.peek() == '-')) {
      adjoins("numeral", start, at);
    }
  }
  check_outer_unit(published);
}

}  // namespace galley
