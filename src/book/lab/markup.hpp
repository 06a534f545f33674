// The pieces of HTML, SVG and JSON that the lab runtime writes.
#pragma once

#include <string>
#include <string_view>

#include "../lab_scene.hpp"

namespace book::lab {

/// Text that is appended to. A `Words` is escaped; a plain string is taken as markup.
class Markup {
 public:
  struct Words {
    std::string_view text;
  };
  /// A fraction of the picture's width or height, so that one drawing fits any screen.
  struct Percent {
    double fraction;
  };
  struct Json {
    std::string_view text;
  };

  Markup& operator<<(std::string_view markup);
  Markup& operator<<(long long number);
  Markup& operator<<(Words words);
  Markup& operator<<(Percent percent);
  Markup& operator<<(Json json);

  /// Opens an element, with the classes of its pen, and leaves the tag open for attributes.
  Markup& open(std::string_view tag, std::string_view kind, pen style);
  /// Adds ` x1='…%' y1='…%'`, given "x1" and "y1".
  Markup& at(std::string_view x_name, std::string_view y_name, point fractions);
  /// Adds a point in the units of `open_outline`.
  Markup& vertex(point fractions);
  /// Paths cannot be given in percentages, so they stand in a picture that is stretched to fit.
  Markup& open_outline(bool clipped = true);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

using Words = Markup::Words;
using Percent = Markup::Percent;
using Json = Markup::Json;

constexpr pen colour_of(pen style) { return static_cast<pen>(style & 15U); }

int characters_in(const std::string& text);
bool is_finite(point where);
/// Shortens a segment to what lies in or just around the unit square. False if nothing does.
bool clip(point& from, point& to);
/// "2.5 m", but "45°" and "44%".
std::string with_unit(std::string text, std::string_view unit);
/// "Time [s]", as on a chart, and translated.
std::string heading(std::string_view label, std::string_view unit);

}  // namespace book::lab
