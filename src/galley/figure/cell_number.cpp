#include "galley/figure/cell_number.hpp"

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/value/glyphs.hpp"

namespace galley::figure {
namespace {

/// Takes "e-07" off the front of `text`, and gives "×10⁻⁷". Empty if no exponent is there.
std::string take_power_of_ten(std::string_view& text) {
  if (!starts_with_any(text, {"e+", "e-", "E+", "E-"})) return {};
  std::string_view rest = text.substr(2);
  const auto exponent = take_number<unsigned>(rest);
  if (!exponent) return {};
  std::string power = text[1] == '-' ? "×10⁻" : "×10";
  for (const char digit : std::to_string(*exponent))
    power += to_utf8(superscript(static_cast<char32_t>(digit)));
  text = rest;
  return power;
}

std::string field_as_in_prose(std::string_view field) {
  std::string text;
  while (!field.empty()) {
    if (const std::string power = take_power_of_ten(field); !power.empty()) {
      text += power;
    } else if (take_prefix(field, "inf") || take_prefix(field, "INF")) {
      text += "∞";
    } else if (take_prefix(field, "nan") || take_prefix(field, "-nan") ||
               take_prefix(field, "NAN") || take_prefix(field, "-NAN")) {
      text += "NaN";
    } else if (take_prefix(field, "-")) {
      text += "−";
    } else {
      text += field.front();
      field.remove_prefix(1);
    }
  }
  return text;
}

}  // namespace

std::string as_in_prose(std::string_view number, std::string_view format) {
  if (!contains(format, '{')) return field_as_in_prose(number);
  const std::string_view before(number.begin(), std::ranges::mismatch(number, format).in1);
  number.remove_prefix(before.size());
  const std::string_view after(
      std::mismatch(number.rbegin(), number.rend(), format.rbegin(), format.rend()).first.base(),
      number.end());
  number.remove_suffix(after.size());
  return std::string(before).append(field_as_in_prose(number)).append(after);
}

}  // namespace galley::figure
