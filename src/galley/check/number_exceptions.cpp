#include "galley/check/number_exceptions.hpp"

#include <algorithm>
#include <string>

#include "galley/base/text.hpp"
#include "galley/check/patterns.hpp"
#include "galley/check/vocabulary.hpp"

namespace galley {
namespace {

/// A number with the text around its digits.
struct NumberInText {
  std::string_view before;
  std::string_view digits;
  std::string_view after;
  std::string_view from_digits;  ///< `digits` and what follows.
  std::string_view suffix;       ///< Its exponent, multiplier and unit.
  bool is_signed = false;

  NumberInText(std::string_view text, const FoundNumber& number)
      : before(text_before(text, number.digits.begin)),
        digits(text.substr(number.digits.begin, number.digits.size())),
        after(text_after(text, number.digits.end)),
        from_digits(text_after(text, number.digits.begin)),
        suffix(text.substr(number.digits.end, number.whole.end - number.digits.end)),
        is_signed(number.whole.begin < number.digits.begin) {}

  [[nodiscard]] bool is_whole() const { return std::ranges::all_of(digits, is_digit); }
};

/// The length, from the first digit, of what a rule excepts; zero if the rule does not apply.
using Rule = std::size_t (*)(const NumberInText&);

std::size_t digits_if(bool applies, const NumberInText& at) {
  return applies ? at.digits.size() : 0;
}

const std::string space = R"([\s\x{a0}\x{2009}\x{202f}\x{3000}])";
const std::string letter = R"([A-Za-zÀ-ÖØ-öø-ɏͰ-ϿЀ-ӿ])";
const std::string dotted = R"([\d０-９]{1,4}(?:\.\d{1,3})*[a-z]?)";

/// Whether a unit or a counted noun follows, which no name or label has.
bool is_measured(const NumberInText& at) {
  static const Pattern unit("^" + space + R"(*(?:[%％°×]|[eE][-+]?\d|[A-Za-zµμΩ]))");
  static const Pattern noun("^" + space + "*(?:" + any_of(vocabulary::measure_words) + "|" +
                            any_of(vocabulary::counted_nouns) + R"(\b))");
  static const Pattern no_measure("^" + space + "*" + any_of(vocabulary::false_measure_words));
  return unit.found_in(at.suffix) || (noun.found_in(at.after) && !no_measure.found_in(at.after));
}

/// RK4, Box2D, C++20, H.264, v1.2.3, Fig.2.
std::size_t name_ending_in_digits(const NumberInText& at) {
  static const Pattern attached("((?:" + letter + "|[\\d_])*" + letter +
                                R"(_*(?:\+\+|#)?|\b[A-Z]\.)$)");
  static const Pattern rest(R"(^(\d+(?:\.\d+)*\w*(?:/\d\d\b)*))");
  static const Pattern product("^(?i:v|ver|" + any_of(vocabulary::products) + ")$");
  static const Pattern architecture("^(?:\\d|86|87|32|64|11|26[45])$");
  const std::string_view word = attached.capture(at.before);
  if (word.empty() || is_digit(code_point_at(word, 0).value)) return 0;
  const bool is_factor = word == "x" && !architecture.found_in(at.digits);
  const bool lacks_space =
      word == ascii_lower(word) && !word.ends_with('_') && contains(at.digits, '.');
  if (is_factor || (lacks_space && !product.found_in(word))) return 0;
  const std::string_view name = rest.capture(at.from_digits);
  return word.ends_with("++") ? name.size() : std::min(name.size(), name.find('/'));
}

/// UTF-8, Apache-2.0, base-10, i7-9700K.
std::size_t hyphenated_name(const NumberInText& at) {
  static const Pattern hyphenated("(?:^|[^\\w])(" + letter + R"([\w+]*(?:-\d+)*)[-‑]$)");
  const std::string_view word = hyphenated.capture(at.before);
  const bool is_model = std::ranges::any_of(word, is_digit) && at.suffix.size() <= 1 &&
                        at.is_whole() && at.digits.size() >= 4;
  return digits_if(is_model || (!word.empty() && !is_measured(at) &&
                                (at.is_whole() || word != ascii_lower(word))),
                   at);
}

/// 3D, 32-bit, 4th-order, 1-based, and a commit's hash.
std::size_t name_starting_with_digits(const NumberInText& at) {
  static const Pattern name(
      R"(^((?:[1-4]|2\.5)-?[dD]\b|\d+[-‑](?:bits?|[Cc]lause|vector|tuple)\b|\d\d? ?进制)"
      R"(|(?:[78]|16|32|64|128)(?: ?bit\b|-?(?:,| and| or) \d+-(?:bit|,| )| ?位(?:数据|整数|浮点|系统|格式)))"
      R"(|(?:32|64|128) ?位(?:$|[^小有数]))"
      R"(|[01]-(?:based|indexed)|\d\d?(?:st|nd|rd|th)[- ](?i:)" +
      any_of(vocabulary::ranked_nouns) + R"()\b|[1-4] ?[维阶]))");
  static const Pattern hash(R"(^(\d+(?:[a-f]+\d+){2,}[a-f]*)\b)");
  const std::string_view commit = hash.capture(at.from_digits);
  return commit.size() >= 7 ? commit.size() : name.capture(at.from_digits).size();
}

/// GCC 13, Python 3.11 or 3.12, IEEE 754, and any 1.2.3.
std::size_t version(const NumberInText& at) {
  static const Pattern three_parts(
      R"(^((?:\d+\.\d{1,2}\.(?:\d+|x)(?:\.\d+)*|\d+\.x|\d+(?:\.\d+){3})\b(?:[-+~][\w.+~-]*\w)?))");
  static const Pattern says_so(R"(^\d+\.\d\d?(?:\+(?:$|[\s,.)])| ?版))");
  static const Pattern standard_parts(R"(^(\d+(?:[-:.]\d+)*))");
  static const Pattern product("(?:^|[^\\w])(?:(?i:" + any_of(vocabulary::products) + ")|" +
                               any_of(vocabulary::capitalised_products) + ")(?:" + space + "+|-|" +
                               space + "*(?:>=|≥)" + space + "*)$");
  static const Pattern standard(R"(\b)" + any_of(vocabulary::standards) + space + "*-?$");
  static const Pattern release(R"(^\d{1,4}(?:\.\d{1,2})?$)");
  const auto same_shape = [](const std::string& shape) {
    return shape + "(?:, " + shape + ")*(?:,? (?:and|or|to|through) | ?[-–和或至、/] ?)" + shape +
           R"(\b)";
  };
  static const Pattern releases("^(" + same_shape(R"(20\d\d)") + "|" +
                                same_shape(R"([1-9]\d?\.\d\d?)") + "|" + same_shape(R"([1-9]\d?)") +
                                R"(|\d+(?:\.\d+)?))");
  if (const std::size_t size = three_parts.capture(at.from_digits).size()) return size;
  if (says_so.found_in(at.from_digits)) return at.digits.size();
  if (standard.found_in(at.before) && at.suffix.empty())
    return standard_parts.capture(at.from_digits).size();
  if (!product.found_in(at.before) || !release.found_in(at.digits) || is_measured(at)) {
    return 0;
  }
  // "GCC 12 and 13" names two versions, and "GCC 12 and 13 errors" only one.
  const std::size_t size = releases.capture(at.from_digits).size();
  static const Pattern amount("^(?:[%％]|[.,]\\d|" + space +
                              "*(?:" + any_of(vocabulary::counted_nouns) + "|" +
                              any_of(vocabulary::measure_words) + "))");
  return amount.found_in(at.from_digits.substr(size)) ? at.digits.size() : size;
}

/// Chapter 3, Figures 2.1 and 2.2, Eq. (4), §2, #12, Step 1, 2.5 "Priorities".
std::size_t english_label(const NumberInText& at) {
  const auto labelled = [](const std::string& words) {
    return Pattern(words + space + R"(*\(?(?:[A-Z]\.?)?$)");
  };
  static const Pattern label = labelled(R"((?:§|¶|\b(?i:)" + any_of(vocabulary::labels) + "))");
  static const Pattern labels =
      labelled(R"((?:§§|\b(?i:pp\.|figs\.|eqs\.|appendices|)" + any_of(vocabulary::labels) + "s))");
  static const Pattern small_label = labelled(R"(\b)" + any_of(vocabulary::small_labels) + "s?");
  static const Pattern plain_noun(
      R"(\b(?:[Tt]h(?:e|is|at)|[Ee]ach|[Ee]very|[Aa]|per) [a-z]+ \(?$)");
  static const Pattern one("^(" + dotted + "(?:[-–]" + dotted + R"()?)(?:$|[^\w]))");
  static const Pattern list("^(" + dotted + R"((?:\)?(?:,? (?:and|or|to|through|&) |, ?|[-–])\(?)" +
                            dotted + R"()*)(?:$|[^\w]))");
  static const Pattern small(R"(^(?:\d\d?|[1-9]\d?\.\d\d?)$)");
  static const Pattern panel("^[a-h]$");
  static const Pattern titled(R"(^[1-9]\d?\.\d\d?\.? ["“][A-Z])");
  if (titled.found_in(at.from_digits) || (at.before.ends_with('#') && at.is_whole()))
    return at.digits.size();
  if (at.is_signed && !at.before.ends_with('.')) return 0;
  if (at.digits.starts_with("0.") && at.digits.size() > 3) return 0;
  const bool many = labels.found_in(at.before);
  const bool applies = many || label.found_in(at.before) ||
                       (small_label.found_in(at.before) && small.found_in(at.digits));
  if (!applies || plain_noun.found_in(at.before)) return 0;
  if (!at.suffix.empty() && is_measured(at) && !panel.found_in(at.suffix)) return 0;
  const std::size_t size = (many ? list : one).capture(at.from_digits).size();
  static const Pattern verb(R"(\b)" + any_of(vocabulary::counting_labels) + " $");
  static const Pattern quantity(R"(\b)" + any_of(vocabulary::quantity_labels) + " $");
  const bool is_amount =
      size == at.digits.size() && (at.is_whole() ? verb : quantity).found_in(at.before);
  return is_amount ? 0 : size;
}

/// 第 3 章, 第 2、3 节, 图 2.1, 式（4）, 2.1 节.
std::size_t chinese_label(const NumberInText& at) {
  static const Pattern ordinal("第" + space + "*$");
  static const Pattern division("^(" + dotted + "(?: ?[-–~～、，和与及或至到] ?第? ?" + dotted +
                                ")*)" + space + "*" + any_of(vocabulary::chinese_divisions));
  static const Pattern opening_step(R"(^第 ?$)");
  static const Pattern step(R"(^\d ?步[：:，、 ])");
  static const Pattern section(R"(^\d+\.\d+ ?小?节)");
  static const Pattern label(any_of(vocabulary::chinese_labels) + space + "*[(（]?$");
  static const Pattern other_word(any_of(vocabulary::false_chinese_labels) + space + "*[(（]?$");
  static const Pattern numbers("^(" + dotted + "(?:[-–、]" + dotted + ")*)");
  if (ordinal.found_in(at.before)) {
    if (opening_step.found_in(at.before) && step.found_in(at.from_digits)) return 1;
    return division.capture(at.from_digits).size();
  }
  if (section.found_in(at.from_digits)) return at.digits.size();
  if (!label.found_in(at.before) || other_word.found_in(at.before) || is_measured(at)) {
    return 0;
  }
  return numbers.capture(at.from_digits).size();
}

/// [12], [3, 5–7], (Catto 2005), Verlet (1967), © 2020, and a manual page: `ls`(1).
std::size_t citation(const NumberInText& at) {
  static const Pattern interval(
      R"((?:\b(?:in|range|interval|of|to|is)|[∈=]|区间|范围|[在为是]) ?\[$)");
  static const Pattern numbered(R"(^([1-9]\d?(?:(?:, ?|[-–，])[1-9]\d?)*)\])");
  static const Pattern year(R"(^((?:1[5-9]|20)\d\d[a-z]?) ?(?:[)）\];；]|[,:] ?(?:p|ch|§)))");
  static const Pattern author(
      R"((?:\b[A-ZÀ-Þ][a-zß-ɏ]+(?:'s|’s)?|et al\.?|等人?) ?[(（]$)"
      R"(|[(（\[;；](?:[^()（）]* )?(?:[A-ZÀ-Þ][A-Za-zß-ɏ'’-]+,? |et al\.?,? |\p{Han}{2,4}[,，] ?)$)");
  static const Pattern copyright(R"((?:©|\([cC]\)|Copyright)\s*$)");
  static const Pattern years(R"(^(\d{4}(?:[-–]\d{4})?)\b)");
  static const Pattern manual_section(R"(^([1-8][a-z]*)\))");
  if (copyright.found_in(at.before)) return years.capture(at.from_digits).size();
  if (at.before.ends_with(std::string(opaque_mark) + "("))
    return manual_section.capture(at.from_digits).size();
  if (at.before.ends_with('[') && !interval.found_in(at.before)) {
    if (const std::size_t size = numbered.capture(at.from_digits).size()) return size;
  }
  const std::size_t size = year.capture(at.from_digits).size();
  return size > 0 && author.found_in(at.before) ? size : 0;
}

/// A formula's single digit in plain text: O(1), n+1, m^2, a[0], ½mv².
std::size_t plain_formula(const NumberInText& at) {
  static const Pattern operand(R"((?:[A-Za-z][(\[]|\b[a-z][+−]|[^\d]\^[({]?[-−]?)$)");
  static const Pattern coefficient("^(?:[¼½¾⅓⅔][a-zA-Z]|\\dπ)");
  const bool is_operand = at.digits.size() == 1 && at.suffix.empty() && operand.found_in(at.before);
  return digits_if(is_operand || coefficient.found_in(at.from_digits), at);
}

/// "2.1 Contact", "3. Contact", "3 接触".
bool is_heading_number(const NumberInText& at) {
  static const Pattern numbering(R"(^(?:0|0\.\d|0?[1-9]\d?(?:\.\d\d?)*)(?:[.):、：．](?:$|\D)|)" +
                                 space + R"(*(?:[-–—·|] |[A-Z\p{Han}\x{FFFC}“"])))");
  static const Pattern only_like_a_unit(
      R"(^\s(?:[A-Z][a-z]{2,}(?:['’]s |-[A-Za-z])|Degrees of [Ff]reedom))");
  return trim(at.before).empty() && numbering.found_in(at.from_digits) &&
         (!is_measured(at) || only_like_a_unit.found_in(at.after));
}

/// Inside math: a single digit, an index, or an argument that sets the layout.
std::size_t formula_part(const NumberInText& at) {
  static const Pattern layout(
      R"((?:\\(?:tag\*?|label|eqref|ref|[hv]space\*?|m?kern|[hm]skip|rule|raisebox|color|textcolor|)"
      R"(colorbox|begin\{alignedat\})\{?[^{}\s]*|\\rule\{[^{}]*\}\{[^{}]*|\\\\\[-?\.?)$)");
  static const Pattern index(R"(_(?:\{[\w,]*)?$|\\(?:text\w*|mathrm|operatorname)\{[A-Za-z]+$)");
  static const Pattern one_token(R"((?:[_^]|\\[tdc]?frac ?\d?|\\sqrt ?)$)");
  static const Pattern in_script(R"([_^]\{[^{}]*$)");
  static const Pattern equals(
      R"((?:=|≈|\\approx|\\simeq)(?:[\s&{~]|\\[,;: ]|\\(?:math\w+|text\w*|boxed)\{)*[-−+]?\s*$)");
  static const Pattern alone(
      R"(^(?:[\s~]|\\[,;:! ])*(?:$|[.,;}&=≈%°]|\^\{?\\circ|)"
      R"(\\(?:\\|%|q?quad|end|text|mathrm|rm\b|operatorname|approx|pm\b|tag)))");
  static const Pattern longer(
      R"(^\d(?:\s*(?:\\times|\\cdot|×)\s*10|/\d\d|[eE][-+]?\d|(?:\{,\}|\\,|,)\d{3}))");
  if (layout.found_in(at.before) || (at.is_whole() && index.found_in(at.before))) {
    return at.digits.size();
  }
  if (at.is_whole() && at.digits.size() <= 2 && one_token.found_in(at.before)) return 1;
  if (at.digits.size() > 1 || at.before.ends_with('.') || longer.found_in(at.from_digits)) {
    return 0;
  }
  const bool is_result =
      equals.found_in(at.before) && alone.found_in(at.after) && !in_script.found_in(at.before);
  return digits_if(!is_result, at);
}

std::vector<Span> addresses_in(std::string_view text) {
  static const Pattern address(
      R"((?:\b[a-zA-Z][\w+.-]*://|\bwww\.|\b(?i:doi|arxiv|isbn):? ?\d|\b10\.\d{4,}/)[!#-;=?-~]*)"
      R"(|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
      R"(|[\w./\\~+-]*[\w\p{Han}]\.)" +
      any_of(vocabulary::file_endings) +
      R"(\b(?:[/.]\w[\w./#?=&%-]*)?)"
      R"(|(?:^|[\s(])(?:\.{0,2}|~)/[A-Za-z_.][\w.-]*/[\w./-]*|\bU\+[\dA-F]{4,6}\b)");
  return address.find_all(text);
}

}  // namespace

NumberExceptions::NumberExceptions(std::string_view text, Passage::Kind kind)
    : text_(text), kind_(kind) {
  if (kind != Passage::Kind::math) addresses_ = addresses_in(text);
}

/// "1. Input" at the start; further on, "(1) … (2) …" only while the numbers count up.
bool NumberExceptions::is_list_number(const FoundNumber& number) {
  static const Pattern line_start(R"((?:^|\n)[ \t]*$)");
  static const Pattern bracketed(R"(^[)）] ?[^\s.,;:。，；])");
  static const Pattern dotted_item(R"(^(?:\.\s+\S|[.．、] ?\p{Han}))");
  const NumberInText at(text_, number);
  if (at.digits.size() > 2 || !at.is_whole() || at.is_signed) return false;
  const bool is_bracketed = bracketed.found_in(at.after);
  if (!is_bracketed && !(line_start.found_in(at.before) && dotted_item.found_in(at.after))) {
    return false;
  }

  const int value = std::stoi(std::string(at.digits));
  const std::string_view lead = trim(at.before);
  const bool opens = lead.empty() || (is_bracketed && (lead == "(" || lead == "（"));
  const std::string second = "2" + to_utf8(code_point_at(at.after, 0).value);
  const bool counts_up = value == 1 ? text_.find(second, number.digits.end) != std::string::npos
                                    : value == last_list_number_ + 1;
  if (opens || counts_up) last_list_number_ = value;
  return opens || counts_up;
}

std::optional<std::size_t> NumberExceptions::end_of_exception(const FoundNumber& number) {
  const std::size_t begin = number.digits.begin;
  const NumberInText at(text_, number);
  if (kind_ == Passage::Kind::math) {
    const std::size_t size = formula_part(at);
    return size > 0 ? std::optional(begin + size) : std::nullopt;
  }

  const auto address = std::ranges::upper_bound(addresses_, begin, {}, &Span::end);
  if (address != addresses_.end() && address->begin <= begin) return address->end;
  if ((kind_ == Passage::Kind::heading && is_heading_number(at)) || is_list_number(number)) {
    return number.digits.end;
  }
  for (const Rule rule : {name_ending_in_digits, name_starting_with_digits, english_label,
                          chinese_label, version, hyphenated_name, citation, plain_formula}) {
    if (const std::size_t size = rule(at)) return begin + size;
  }
  return std::nullopt;
}

}  // namespace galley
