#include "galley/figure/picture.hpp"

#include <fmt/format.h>

#include "galley/base/cache.hpp"
#include "galley/base/text.hpp"
#include "galley/figure/chart_layout.hpp"
#include "galley/figure/label_text.hpp"
#include "galley/figure/palette.hpp"

namespace galley::figure {
namespace {

constexpr std::string_view fonts =
    "'Noto Sans', 'Segoe UI', 'Helvetica Neue', Arial, 'Noto Sans CJK SC', 'PingFang SC', "
    "'Microsoft YaHei', sans-serif";
/// A picture that would be shown smaller than this is scrolled instead.
constexpr double least_scale = 0.66;

/// Replaces each attribute that holds a light colour by that colour's custom property.
std::string with_theme_colors(std::string_view body) {
  constexpr std::size_t hex_size = 7;
  std::string result;
  for (std::size_t at = 0;;) {
    const auto found = body.find("=\"#", at);
    result += body.substr(at, found - at);
    if (found == std::string_view::npos) return result;
    result += "=\"";
    at = found + 2;
    if (const auto name = color_name(body.substr(at, hex_size))) {
      result += fmt::format("var(--fig-{})", *name);
      at += hex_size;
    }
  }
}

std::string element(const Picture& picture, std::string_view role, std::string_view alt,
                    const std::string& id_prefix) {
  const auto body = replace_all(picture.body, id_mark, id_prefix);
  return fmt::format(R"(<svg class="{0}{1}" role="img" aria-label="{2}" width="{3:g}" )"
                     R"(height="{4:g}" viewBox="0 0 {3:g} {4:g}" style="--fig-least: {5:.0f}px">)"
                     "\n{6}</svg>",
                     role, picture.follows_theme ? "" : " fig-on-white", escape_svg(alt),
                     picture.width, picture.height, picture.width * least_scale,
                     picture.follows_theme ? with_theme_colors(body) : body);
}

}  // namespace

std::string pack(const Picture& picture) {
  return galley::pack({fmt::to_string(picture.width), fmt::to_string(picture.height),
                       picture.follows_theme ? "themed" : "", picture.body});
}

std::optional<Picture> unpack(const std::optional<std::string>& packed) {
  if (!packed) return std::nullopt;
  auto fields = galley::unpack(*packed);
  return Picture{std::stod(fields.at(0)), std::stod(fields.at(1)), !fields.at(2).empty(),
                 std::move(fields.at(3))};
}

std::string standalone_svg(const Picture& picture, std::string_view alt,
                           std::string_view language) {
  constexpr double margin = 10;
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(xml:lang="{0}" role="img" width="{1:g}" height="{2:g}" viewBox="{3} {3} {1:g} {2:g}" )"
      "font-family=\"{4}\">\n<title>{5}</title>\n"
      "<rect x=\"{3}\" y=\"{3}\" width=\"{1:g}\" height=\"{2:g}\" fill=\"#ffffff\"/>\n{6}</svg>\n",
      escape_svg(language), picture.width + 2 * margin, picture.height + 2 * margin, -margin, fonts,
      escape_svg(alt), replace_all(picture.body, id_mark, ""));
}

std::string inline_svg(const Picture& wide, const std::optional<Picture>& narrow,
                       std::string_view alt, std::string_view unique) {
  const auto prefix = "fig" + digest(unique).substr(0, 8);
  // What may scroll has to be reachable by keyboard.
  const bool scrolls = (narrow ? narrow->width : wide.width) * least_scale > narrow_width - 30 ||
                       wide.width > wide_width;
  auto html = fmt::format(R"(<div class="fig"{}>)", scrolls ? R"( tabindex="0")" : "");
  html += element(wide, narrow ? "fig-wide" : "fig-only", alt, prefix + "-");
  if (narrow) html += element(*narrow, "fig-narrow", alt, prefix + "n-");
  return html + "</div>";
}

}  // namespace galley::figure
