#include "galley/value/unit_text.hpp"

#include <utility>

#include "galley/base/text.hpp"
#include "galley/value/unit_table.hpp"

namespace galley {
namespace {

constexpr int max_unit_depth = 2;
constexpr int max_unit_terms = 12;
constexpr std::ptrdiff_t longest_chinese_name = 5;

/// A published unit is read whole, so any symbols may stand side by side in it. In prose, a unit
/// ends where the words go on.
enum class UnitPlace { published, prose };

class UnitReader {
 public:
  explicit UnitReader(UnitPlace place) : published_(place == UnitPlace::published) {}

  std::optional<Unit> take_product(Cursor& cursor, int depth = 0) {
    Cursor at = cursor;
    Unit unit;
    if (at.peek() == '1' && at.peek(1) == '/') {
      at.advance();
    } else if (!at_division(at)) {
      auto first = take_factor(at, depth);
      if (!first) return std::nullopt;
      unit = std::move(*first);
    }
    int exponent = 1;
    for (int count = 0; count < max_unit_terms; ++count) {
      if (!take_further_factor(at, unit, exponent, depth)) break;
    }
    if (unit.empty()) return std::nullopt;
    cursor = at;
    return unit;
  }

 private:
  static bool take_division(Cursor& at) {
    return !at.at_phrase({U"per cent", U"per mille", U"per thousand", U"per million"}) &&
           at.take_phrase({U"/", U"per", U"每"});
  }
  static bool at_division(Cursor at) { return take_division(at); }

  /// All that follows a division is below the line: J/kg·K is J/(kg·K).
  bool take_further_factor(Cursor& cursor, Unit& unit, int& exponent, int depth) {
    Cursor at = cursor;
    const bool spaced = at.take(' ');
    const bool slash = at.peek() == '/';
    const bool divides = take_division(at);
    const bool multiplies = !divides && at.take_any(U"·*");
    at.skip_spaces();
    const Cursor start = at;
    if (!published_ && !divides && !multiplies && !stands_beside(unit, at)) return false;
    const auto factor = take_factor(at, depth);
    if (!factor) return false;
    if (!published_ && !multiplies && !(slash && !spaced)) {
      const std::string& symbol = factor->terms().front().symbol;
      if (!is_unit(symbol) || start.peek() == '(') return false;
    }
    if (divides) exponent = -1;
    unit.multiply(*factor, exponent);
    cursor = at;
    return true;
  }

  /// "N m" is one unit, but "steps in" and "m in" are not.
  static bool stands_beside(const Unit& unit, Cursor next) {
    const std::string symbol = is_cjk(next.peek()) ? take_chinese(next) : next.take_word();
    return is_unit(symbol) && !unit.is_ratio() && is_unit(unit.terms().back().symbol) &&
           !is_also_a_word(symbol) && symbol != "min" && unit.terms().back().symbol != "in";
  }

  std::optional<Unit> take_factor(Cursor& cursor, int depth) {
    Cursor at = cursor;
    int exponent = 1;
    if (at.take_phrase({U"square ", U"sq. ", U"sq ", U"平方", U"二次方"})) exponent = 2;
    if (at.take_phrase({U"cubic ", U"立方", U"三次方"})) exponent = 3;
    std::optional<Unit> unit;
    if (at.take('(')) {
      if (depth < max_unit_depth) unit = take_product(at, depth + 1);
      if (!at.take(')')) return std::nullopt;
    } else if (std::string symbol = take_symbol(at); !symbol.empty()) {
      if (exponent != 1 && !is_unit(symbol)) return std::nullopt;
      unit = Unit(std::move(symbol));
    }
    if (!unit) return std::nullopt;
    exponent *= take_exponent(at, *unit);
    cursor = at;
    if (exponent == 1) return unit;
    Unit raised;
    raised.multiply(*unit, exponent);
    return raised;
  }

  /// One digit at most, and never zero; anything else is left for the caller to refuse.
  static int take_exponent(Cursor& at, const Unit& unit) {
    if (at.take_phrase({U" squared", U"的平方", U"平方"})) return 2;
    if (at.take_phrase({U" cubed", U"的立方"})) return 3;
    const bool negative = at.peek(0, Level::raised) == '-' || at.peek(0, Level::raised) == U'−';
    const std::ptrdiff_t sign = negative ? 1 : 0;
    char32_t digit = at.peek(sign, Level::raised);
    if (digit == 0 && at.at_any(U"23") && is_word_letter(at.peek(-1)) &&
        is_unit(unit.terms().back().symbol)) {
      digit = at.peek();  // m/s2
    }
    if (digit < '1' || digit > '9' || is_digit(at.glyph(sign + 1).character)) return 1;
    at.advance(sign + 1);
    return static_cast<int>(digit - '0') * (negative ? -1 : 1);
  }

  std::string take_symbol(Cursor& at) const {
    if (at.take_phrase({U"per cent", U"percentage points", U"percentage point"})) return "%";
    if (at.take_phrase({U"per mille", U"per thousand"})) return "‰";
    if (at.take_phrase({U"per million", U"parts per million"})) return "ppm";
    if (at.take_phrase({U"light-years", U"light-year", U"light years", U"light year"})) return "ly";
    if (at.take_phrase({U"nautical miles", U"nautical mile"})) return "nmi";
    if (at.take_phrase({U"°c", U"° c", U"degrees celsius", U"degrees c"})) return "°C";
    if (at.take_phrase({U"°f", U"° f", U"degrees fahrenheit", U"degrees f"})) return "°F";
    if (at.at_any(U"%‰°℃℉")) {
      at.advance();
      return to_utf8(at.peek(-1));
    }
    if (!is_cjk(at.peek())) return at.take_word();
    return published_ ? take_published_chinese(at) : take_chinese(at);
  }

  static std::string take_published_chinese(Cursor& at) {
    const Cursor start = at;
    while (is_cjk(at.peek()) && is_letter(at.peek()) && at.peek() != U'每') at.advance();
    return start.text_to(at);
  }

  /// The longest known name; or a measure word before a division, as in 帧/秒.
  static std::string take_chinese(Cursor& at) {
    if (at.at_phrase({U"克服",   U"度过", U"度量", U"升高", U"升至",   U"升到",
                      U"升为",   U"天然", U"焦点", U"瓦解", U"牛顿法", U"牛顿迭代",
                      U"天花板", U"分别", U"分成", U"分为", U"分析",   U"分量",
                      U"分布",   U"分之", U"分配", U"分开", U"分段",   U"分数",
                      U"周期",   U"周围", U"里面", U"里的", U"尺寸",   U"尺度"})) {
      return "";
    }
    std::ptrdiff_t run = 0;
    while (run < longest_chinese_name && is_cjk(at.peek(run))) ++run;
    for (; run > 0; --run) {
      Cursor end = at;
      end.advance(run);
      std::string name = at.text_to(end);
      const bool measure_word = run == 1 && is_letter(at.peek()) && end.at_any(U"/每");
      if (!is_unit(name) && !measure_word) continue;
      at = end;
      return name;
    }
    return "";
  }

  bool published_;
};

}  // namespace

Unit parse_unit(std::string_view spelling) {
  spelling = trim(spelling);
  if (spelling.empty()) return {};
  const Glyphs glyphs = read_glyphs(spelling);
  Cursor cursor(glyphs);
  auto unit = UnitReader(UnitPlace::published).take_product(cursor);
  if (!unit || !cursor.at_end()) unit = Unit(std::string(spelling));
  unit->spell(spelling);
  return std::move(*unit);
}

bool at_plain_word(Cursor cursor) {
  if (cursor.at_phrase({U"per", U"square", U"sq", U"cubic", U"percentage"})) return false;
  const std::string word = cursor.take_word();
  return !word.empty() && !is_unit(word);
}

std::optional<Unit> take_unit(Cursor& cursor) {
  const Cursor start = cursor;
  auto unit = UnitReader(UnitPlace::prose).take_product(cursor);
  if (unit) unit->spell(start.text_to(cursor));
  return unit;
}

}  // namespace galley
