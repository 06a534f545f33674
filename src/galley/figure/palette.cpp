#include "galley/figure/palette.hpp"

#include <utility>

#include "galley/base/lists.hpp"

namespace galley::figure {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr Pair light_theme[]{
    {"blue", "#2468c8"},        {"orange", "#db8200"},    {"green", "#1f9160"},
    {"red", "#cf3440"},         {"purple", "#8757c9"},    {"teal", "#0e93a6"},
    {"pink", "#d1559f"},        {"brown", "#93652f"},     {"gray", "#7d8590"},
    {"black", "#20242a"},       {"text", "#24292f"},      {"muted", "#59616b"},
    {"axis", "#8b939d"},        {"grid", "#e4e7eb"},      {"fill", "#f3f5f8"},
    {"paper", "#ffffff"},       {"lightblue", "#dce9fb"}, {"lightgreen", "#d9f2e4"},
    {"lightyellow", "#fdf1cf"}, {"lightpink", "#fbdfe1"},
};

// The colours that the tools use by default or give to the plain names.
constexpr Pair synonyms[]{
    {"#000000", "text"},   {"white", "paper"},     {"grey", "gray"},      {"lightgrey", "grid"},
    {"lightgray", "grid"}, {"#d3d3d3", "grid"},    {"#0000ff", "blue"},   {"#ffa500", "orange"},
    {"#00ff00", "green"},  {"#ff0000", "red"},     {"#c080ff", "purple"}, {"#ffc0c0", "pink"},
    {"#a52a2a", "brown"},  {"#c0c0c0", "gray"},    {"#bebebe", "gray"},   {"#a0a0a0", "gray"},
    {"#808080", "gray"},   {"darkgreen", "green"}, {"#006400", "green"},
};

}  // namespace

std::optional<std::string_view> light_color(std::string_view name) {
  const Pair* found = find_by(light_theme, name, &Pair::first);
  return found != nullptr ? std::optional(found->second) : std::nullopt;
}

std::optional<std::string_view> color_name(std::string_view hex) {
  const Pair* found = find_by(light_theme, hex, &Pair::second);
  return found != nullptr ? std::optional(found->first) : std::nullopt;
}

std::optional<std::string_view> themed_color(std::string_view color) {
  const Pair* synonym = find_by(synonyms, color, &Pair::first);
  return light_color(synonym != nullptr ? synonym->second : color_name(color).value_or(color));
}

}  // namespace galley::figure
