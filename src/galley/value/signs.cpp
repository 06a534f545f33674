#include "galley/value/signs.hpp"

#include "galley/base/text.hpp"
#include "galley/value/unit_table.hpp"
#include "galley/value/unit_text.hpp"

namespace galley {
namespace {

constexpr int longest_unit = 12;

/// Whether a number, with any unit, ends here.
bool after_number(const Cursor& end) {
  if (is_digit(end.glyph(-1).character) || end.at_any(U"%‰°…万亿", -1)) return true;
  Cursor start = end;
  for (int length = 0; !is_digit(start.peek(-1)); ++length) {
    if (start.at_start() || length == longest_unit) return false;
    start.advance(-1);
  }
  start.skip_spaces();
  if (start.position() + 1 == end.position() && start.at_any(U"个次步帧倍")) return true;
  const auto unit = take_unit(start);
  if (!unit || start.position() != end.position()) return false;
  const std::string& symbol = unit->terms().front().symbol;
  return is_unit(symbol) && symbol != "in";
}

bool after_variable(const Cursor& end) {
  return is_word_letter(end.peek(-1)) && !is_word_letter(end.peek(-2));
}

/// Whether the sign that starts here has something on its left to be subtracted from.
bool is_binary_in_math(const Cursor& sign) {
  Cursor before = sign;
  before.skip_spaces_back();
  const Glyph& last = before.glyph(-1);
  if (sign.glyph().level != Level::base && last.level != sign.glyph().level) return false;
  if (!last.in_math) return sign.peek(-1) != ' ' && after_number(before);
  if (is_letter(last.character) && !last.italic)
    return after_number(before) || last.level != Level::base;
  return is_digit(last.character) || is_letter(last.character) || before.at_any(U")]|%°'!", -1) ||
         last.level != sign.glyph().level;
}

bool is_sign_in_prose(const Cursor& sign, bool space_after) {
  const char32_t mark = sign.glyph().character;
  Cursor before = sign;
  if (mark == '-') before.take_phrase_back({U"-"});
  const bool space_before = before.peek(-1) == ' ';
  before.skip_spaces_back();
  if (after_number(before) && (space_after || !space_before)) return false;
  if (space_after) return (mark == U'−' && !after_variable(before)) || before.at_any(U"=≈(", -1);
  return !(mark == '-' && !space_before && is_word_letter(before.peek(-1)));
}

}  // namespace

char32_t take_sign_back(Cursor& cursor) {
  Cursor at = cursor;
  const bool space_after = at.peek(-1) == ' ';
  at.skip_spaces_back();
  at.take_phrase_back({U"$", U"€", U"£", U"¥", U"￥"});
  if (at.take_phrase_back({U"minus", U"negative", U"负", U"负的", U"零下"})) {
    Cursor before = at;
    before.skip_spaces_back();
    const bool subtracts = at.at_phrase({U"minus"}) && after_number(before);
    if (subtracts || before.after_phrase({U"plus or", U"正"})) return 0;
    cursor = at;
    return '-';
  }
  const Glyph& sign = at.glyph(-1);
  if (std::u32string_view(U"-−–+").find(sign.character) == std::u32string_view::npos) return 0;
  at.advance(-1);
  if (at.after_phrase({U"+/", U"c+"})) return 0;
  if (sign.in_math ? is_binary_in_math(at) : !is_sign_in_prose(at, space_after)) return 0;
  cursor = at;
  return sign.character == '+' ? '+' : '-';
}

bool take_approximation_back(Cursor& cursor) {
  Cursor at = cursor;
  at.skip_spaces_back();
  if (at.after_phrase(
          {U"节约", U"预约", U"合约", U"契约", U"制约", U"条约", U"归约", U"规约", U"公约"})) {
    return false;
  }
  if (at.take_phrase_back({U"~", U"∼"})) {
    Cursor before = at;
    const bool glued = before.peek(-1) != ' ';
    before.skip_spaces_back();
    if (after_number(before) && (glued || cursor.peek(-1) == ' ')) return false;  // 3~5 is a range.
  } else if (!at.take_phrase_back({U"≈", U"≃", U"about", U"approximately", U"approx.", U"approx",
                                   U"roughly", U"around", U"circa", U"大约", U"约", U"约为",
                                   U"约是", U"约有", U"约等于", U"大概"})) {
    return false;
  }
  cursor = at;
  return true;
}

}  // namespace galley
