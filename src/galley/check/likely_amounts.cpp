#include "galley/check/likely_amounts.hpp"

#include "galley/base/text.hpp"
#include "galley/check/patterns.hpp"
#include "galley/check/vocabulary.hpp"
#include "galley/value/stated_unit.hpp"
#include "galley/value/unit_table.hpp"

namespace galley {
namespace {

/// "3.5 Times Faster", "2 Hours Later", "60 Frames", unlike "2.1 Tests" or "3 Newton's Method".
bool opens_heading_as_amount(std::string_view from_digits) {
  static const Pattern measured(
      R"(^[\d.]*\d\s+(?i:)" + any_of(vocabulary::heading_measures) +
      R"((?:$|[^\w-])|[a-z]+s (?:per|faster|slower|later|earlier|more|less|fewer|apart)\b))");
  static const Pattern counted(R"(^\d\d\s+(?i:)" + any_of(vocabulary::counted_nouns) + R"()\b)");
  static const Pattern plural(R"(^[\d.]*\d\s+([A-Za-z]{3,}s)(?:$|[^\w'’]))");
  const std::string word = ascii_lower(plural.capture(from_digits));
  return measured.found_in(from_digits) || counted.found_in(from_digits) ||
         (is_unit(word) && !is_also_a_word(word));
}

/// "cross section 3.2", "a sphere of volume 4.2", "has volume 5".
bool follows_name_of_quantity(std::string_view before) {
  static const Pattern quantity(R"((?:\b(?i:)" + any_of(vocabulary::measuring_words) +
                                R"([-\s](?:section|volume|line|figure)s?))"
                                R"(|\b(?:has|have|had|with|its|their|an? \w+ of) volume)\s+$)");
  return quantity.found_in(before);
}

/// `7\,\mathrm{m}`, `7\%`, `7^\circ`, `7\text{ steps}` or `3\times`, where `rest` follows the
/// digit.
bool has_unit_in_tex(std::string_view rest, const FoundNumber& number) {
  const std::string gap = R"(^(?:[\s~]|\\[,;:! ])*)";
  static const Pattern sign(gap +
                            R"((?:\\?%|°|\^\{?\\circ|\\degree|(?:\\times|×)\s*(?:$|[.,]|\\text)))");
  static const Pattern upright(
      gap + R"((?:\\mu\s*)?\{?\\(?:mathrm|text|textrm|rm|mbox)\b\{?(?:[\s~]|\\[,;: ])*([^{}]*))");
  static const Pattern noun("^(?:" + any_of(vocabulary::counted_nouns) + R"(\b|)" +
                            any_of(vocabulary::measure_words) + ")");
  const std::string_view words = upright.capture(rest);
  const bool reads_unit = number.whole.end > number.digits.end && words != "d";
  return sign.found_in(rest) || (!words.empty() && (reads_unit || noun.found_in(words)));
}

/// `$5$ s` or `$5$ balls`: the formula is the digit alone, and the prose after it says of what.
bool has_unit_in_prose(std::string_view tex, std::string_view following) {
  static const Pattern lone(R"(^\s*(?:[-+]|\\approx|\\sim)?\s*\d\s*$)");
  static const Pattern rest(R"(^\s*\$([^$]*))");
  static const Pattern noun(R"(^\s?(?:[a-z]{2,}[^aeiosu]s\b|×|)" +
                            any_of(vocabulary::counted_nouns) + R"(\b|)" +
                            any_of(vocabulary::measure_words) + ")");
  if (!lone.found_in(tex)) return false;
  const std::string_view prose = rest.capture(text_after(following, 0));
  const Glyphs glyphs = read_glyphs(prose);
  Cursor at(glyphs);
  return noun.found_in(prose) || take_stated_unit(at, Unit());
}

/// A matrix that holds only 0, 1 and symbols states a structure, such as the identity.
bool is_cell_of_data(std::string_view tex, Span digit) {
  static const Pattern cell_start(R"((?:\\begin\{\w+\*?\}(?:\{[lcr|]*\})?|&|\\\\)\s*[-+]?\s*$)");
  static const Pattern cell_end(R"(^\s*(?:&|\\\\|\\end\b))");
  static const Pattern matrix(R"(^\\begin\{(?:[pbBvV]?(?:small)?matrix|array))");
  static const Pattern datum(
      R"((?:[}&]|\\\\)\s*[-+]?\s*(?:[2-9]|\d[\d.]+|\x{FFFC})\s*(?:&|\\\\|$))");
  if (!cell_start.found_in(text_before(tex, digit.begin)) ||
      !cell_end.found_in(text_after(tex, digit.end)))
    return false;
  const std::size_t begin = tex.rfind("\\begin{", digit.begin);
  if (begin == std::string_view::npos) return false;
  const std::size_t end = tex.find("\\end{", begin);
  const std::string_view body = tex.substr(begin, end - begin);
  return digit.begin < end && matrix.found_in(body) && datum.found_in(body);
}

}  // namespace

bool is_likely_amount(std::string_view text, Passage::Kind kind, const FoundNumber& number,
                      std::string_view following) {
  const std::string_view before = text_before(text, number.digits.begin);
  if (kind != Passage::Kind::math) {
    if (kind == Passage::Kind::heading && trim(before).empty())
      return opens_heading_as_amount(text_after(text, number.digits.begin));
    return follows_name_of_quantity(before);
  }
  static const Pattern not_on_its_own(R"((?:[_^]\s*|[_^]\{[^{}]*|\\[tdc]?frac ?\d?|\\sqrt ?|\d)$)");
  if (number.digits.size() != 1 || not_on_its_own.found_in(before)) return false;
  return has_unit_in_tex(text_after(text, number.digits.end), number) ||
         has_unit_in_prose(text, following) || is_cell_of_data(text, number.digits);
}

}  // namespace galley
