#include "markup.hpp"

#include <cmath>

namespace book::lab {
namespace {

/// Far enough off the picture not to be seen, and near enough for any renderer.
long long ten_thousandths(double fraction) {
  return std::llround(std::fmin(std::fmax(fraction, -1000), 1000) * 10000);
}

/// Moves `end` along the segment to where `coordinate` is within the margin.
void pull_in(point& end, point other, double point::*coordinate, double point::*across) {
  const double limit = std::fmin(std::fmax(end.*coordinate, -0.1), 1.1);
  if (limit == end.*coordinate) return;
  // Measured from the other end, which keeps its digits when this one has run away.
  const double part = (limit - other.*coordinate) / (end.*coordinate - other.*coordinate);
  end.*across = other.*across + part * (end.*across - other.*across);
  end.*coordinate = limit;
}

bool clip_along(point& from, point& to, double point::*coordinate, double point::*across) {
  if (from.*coordinate < -0.1 && to.*coordinate < -0.1) return false;
  if (from.*coordinate > 1.1 && to.*coordinate > 1.1) return false;
  pull_in(from, to, coordinate, across);
  pull_in(to, from, coordinate, across);
  return true;
}

}  // namespace

Markup& Markup::operator<<(std::string_view markup) {
  text_.append(markup);
  return *this;
}

Markup& Markup::operator<<(long long number) {
  char digits[24];
  char* first = digits + sizeof digits;
  auto rest = static_cast<unsigned long long>(number);
  if (number < 0) rest = 0 - rest;
  do *--first = static_cast<char>('0' + rest % 10);
  while ((rest /= 10) != 0);
  if (number < 0) *--first = '-';
  text_.append(first, static_cast<std::size_t>(digits + sizeof digits - first));
  return *this;
}

Markup& Markup::operator<<(Words words) {
  for (const char c : words.text) {
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
      *this << "&#" << static_cast<long long>(c) << ";";
    } else {
      text_ += c >= 0 && c < ' ' ? ' ' : c;
    }
  }
  return *this;
}

Markup& Markup::operator<<(Percent percent) {
  const long long amount = ten_thousandths(percent.fraction);
  const long long size = amount < 0 ? -amount : amount;
  return *this << (amount < 0 ? "-" : "") << size / 100 << (size % 100 < 10 ? ".0" : ".")
               << size % 100 << "%";
}

Markup& Markup::operator<<(Json json) {
  text_ += '"';
  std::size_t copied = 0;
  for (std::size_t i = 0; i < json.text.size(); ++i) {
    const auto c = static_cast<unsigned char>(json.text[i]);
    if (c >= ' ' && c != '"' && c != '\\') continue;
    *this << json.text.substr(copied, i - copied) << "\\u00";
    text_ += "0123456789abcdef"[c / 16];
    text_ += "0123456789abcdef"[c % 16];
    copied = i + 1;
  }
  return *this << json.text.substr(copied) << "\"";
}

Markup& Markup::open(std::string_view tag, std::string_view kind, pen style) {
  static constexpr std::string_view colours[] = {
      "",           " lab-ink", " lab-muted", " lab-accent", " lab-blue", " lab-orange",
      " lab-green", " lab-red", " lab-purple"};
  static constexpr std::string_view manners[] = {" lab-dashed", " lab-thin",  " lab-thick",
                                                 " lab-hollow", " lab-faint", " lab-left",
                                                 " lab-right"};
  *this << "<" << tag << " class='lab-" << kind;
  if (colour_of(style) <= purple) *this << colours[colour_of(style)];
  unsigned bit = dashed;
  for (const std::string_view manner : manners) {
    if ((style & bit) != 0) *this << manner;
    bit <<= 1;
  }
  return *this << "'";
}

Markup& Markup::at(std::string_view x_name, std::string_view y_name, point fractions) {
  return *this << " " << x_name << "='" << Percent{fractions.x} << "' " << y_name << "='"
               << Percent{fractions.y} << "'";
}

Markup& Markup::vertex(point fractions) {
  return *this << ten_thousandths(fractions.x) << " " << ten_thousandths(fractions.y) << " ";
}

Markup& Markup::open_outline(bool clipped) {
  return *this << "<svg viewBox='0 0 10000 10000' preserveAspectRatio='none'"
               << (clipped ? ">" : " overflow='visible'>");
}

int characters_in(const std::string& text) {
  int count = 0;
  for (const char c : text) count += (c & 0xC0) == 0x80 ? 0 : 1;
  return count;
}

bool is_finite(point where) { return std::isfinite(where.x) && std::isfinite(where.y); }

bool clip(point& from, point& to) {
  return is_finite(from) && is_finite(to) && clip_along(from, to, &point::x, &point::y) &&
         clip_along(from, to, &point::y, &point::x) && is_finite(from) && is_finite(to);
}

std::string with_unit(std::string text, std::string_view unit) {
  if (unit.empty()) return text;
  if (unit != "%" && unit != "°") text += "\u00A0";
  return text += translate(unit);
}

std::string heading(std::string_view label, std::string_view unit) {
  if (label.empty() || unit.empty()) return translate(label.empty() ? unit : label);
  return translate(label) + " [" + translate(unit) + "]";
}

}  // namespace book::lab
