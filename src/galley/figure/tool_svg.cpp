#include "galley/figure/tool_svg.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <pugixml.hpp>
#include <set>
#include <string>
#include <utility>

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"
#include "galley/figure/label_text.hpp"
#include "galley/figure/palette.hpp"
#include "galley/model/figure_spec.hpp"

namespace galley::figure {
namespace {

using Attributes = std::map<std::string, std::string, std::less<>>;

bool is_inherited(std::string_view attribute) {
  return is_among(attribute, {"fill", "color", "stroke", "stroke-width", "stroke-linecap",
                              "stroke-linejoin", "font-size", "text-anchor"});
}

/// The id that an attribute refers to, if any.
std::string_view id_in(const pugi::xml_attribute& attribute) {
  const std::string_view value = attribute.value();
  if (value.starts_with("url(#")) return value.substr(5, value.size() - 6);
  const bool is_link = std::string_view(attribute.name()).ends_with("href");
  return is_link && value.starts_with('#') ? value.substr(1) : "";
}

/// Writes a tool's document out again, tidily.
class Tidier {
 public:
  explicit Tidier(pugi::xml_node root) : root_(root) {
    note_ids(root);
    note_references(root);
  }

  /// `around` is set on a group that holds everything.
  Picture tidy(const Attributes& around) {
    Picture picture;
    std::sscanf(root_.attribute("viewBox").value(), "%*f %*f %lf %lf", &picture.width,
                &picture.height);
    picture.body = tag("g", around, children(root_, around));
    picture.follows_theme = follows_theme_;
    return picture;
  }

 private:
  void note_ids(pugi::xml_node node) {
    for (const auto child : node.children()) {
      if (const auto id = child.attribute("id")) node_of_id_.emplace(id.value(), child);
      note_ids(child);
    }
  }

  void note_references(pugi::xml_node node) {
    for (const auto& attribute : node.attributes()) {
      const std::string id(id_in(attribute));
      if (id.empty() || !used_ids_.insert(id).second) continue;
      note_references(value_in(node_of_id_, id, pugi::xml_node()));
    }
    for (const auto child : node.children()) {
      if (std::string_view(child.name()) != "defs") note_references(child);
    }
  }

  static std::string tag(std::string_view name, const Attributes& attributes,
                         const std::string& content) {
    const bool in_text = name == "tspan";
    std::string text = "<" + std::string(name);
    for (const auto& [key, value] : attributes) text += fmt::format(" {}=\"{}\"", key, value);
    text += content.empty()
                ? "/>"
                : fmt::format(">{}{}</{}>", in_text || name == "text" ? "" : "\n", content, name);
    return in_text ? text : text + "\n";
  }

  static std::string color_of(std::string_view value) {
    auto color = ascii_lower(value);
    unsigned red = 0;
    unsigned green = 0;
    unsigned blue = 0;
    if (std::sscanf(color.c_str(), "rgb(%u,%u,%u)", &red, &green, &blue) == 3) {
      color = fmt::format("#{:02x}{:02x}{:02x}", red, green, blue);
    }
    if (color == "currentcolor") return "currentColor";
    if (color == "transparent") return "none";
    return escape_svg(themed_color(color == "black" ? "text" : color).value_or(color));
  }

  [[nodiscard]] Attributes attributes_of(pugi::xml_node node) const {
    Attributes attributes;
    for (const auto& attribute : node.attributes()) {
      const std::string name = attribute.name();
      const std::string_view value = attribute.value();
      // A link may lead out of the picture, to an id of the page.
      if (const auto id = id_in(attribute); !id.empty() && node_of_id_.contains(std::string(id))) {
        const auto marked = fmt::format("#{}{}", id_mark, escape_svg(id));
        attributes[name] = value.starts_with('#') ? marked : "url(" + marked + ")";
      } else if (name == "id") {
        if (used_ids_.contains(value)) attributes[name] = std::string(id_mark) + escape_svg(value);
      } else if (is_among(name, {"fill", "stroke", "color", "flood-color"})) {
        attributes[name] = color_of(value);
      } else if (name == "font-family") {
        // Of the font, only its being monospaced is kept, since widths were worked out for that.
        const auto family = ascii_lower(value);
        if (contains(family, "mono") || family.starts_with("courier")) {
          attributes[name] = "monospace";
        }
      } else if (!is_among(name, {"class", "xlink:title"}) && !name.starts_with("on")) {
        attributes[name] = escape_svg(collapse_spaces(value));
      }
    }
    return attributes;
  }

  void note_colors(const Attributes& attributes) {
    for (const auto* name : {"fill", "stroke", "color"}) {
      const auto found = attributes.find(name);
      if (found != attributes.end() && !color_name(found->second) &&
          !is_among(found->second, {"none", "currentColor"})) {
        follows_theme_ = false;
      }
    }
  }

  std::string children(pugi::xml_node parent, const Attributes& inherited) {
    const bool in_text = is_among(parent.name(), {"text", "tspan"});
    std::string content;
    for (auto node = parent.first_child(); node; node = node.next_sibling()) {
      if (is_dot(node)) {
        content += dots(node);
      } else if (node.type() == pugi::node_element) {
        content += element(node, inherited);
      } else if (in_text) {
        content += escape_svg(node.value());
      }
    }
    return content;
  }

  std::string element(pugi::xml_node node, Attributes inherited) {
    const std::string_view name = node.name();
    if (is_among(name, {"title", "desc", "script"})) return "";
    const bool defined = std::string_view(node.parent().name()) == "defs";
    if (defined && !used_ids_.contains(node.attribute("id").value())) return "";
    auto attributes = attributes_of(node);
    if (name == "path" && attributes["d"].find_first_of("LlCcHhVvAaQq") == std::string::npos)
      return "";
    if (name == "rect" && attributes.contains("fill") && attributes["fill"] == "none") return "";

    // A definition inherits from wherever it is used, so nothing in it is redundant.
    if (name == "defs") inherited.clear();
    for (auto attribute = attributes.begin(); attribute != attributes.end();) {
      const auto& [key, value] = *attribute;
      const bool redundant = is_inherited(key) && std::exchange(inherited[key], value) == value;
      attribute = redundant ? attributes.erase(attribute) : std::next(attribute);
    }
    auto content = children(node, inherited);
    if (content.empty() && is_among(name, {"g", "defs", "text"})) return "";
    if (name == "g" && attributes.empty()) return content;
    note_colors(attributes);
    return tag(name, attributes, content);
  }

  static bool is_dot(pugi::xml_node node) {
    return std::string_view(node.attribute("xlink:href").value()) == "#gpPt6" &&
           node.attribute("transform") && node.attribute("color");
  }

  /// A run of gnuplot's round markers as one path, which takes a sixth of the bytes. Leaves `node`
  /// at the last of them.
  std::string dots(pugi::xml_node& node) {
    const auto look_of = [](pugi::xml_node dot) {
      const std::string_view transform = dot.attribute("transform").value();
      return std::pair(transform.substr(transform.rfind('(') + 1),
                       std::string_view(dot.attribute("color").value()));
    };
    const auto look = look_of(node);
    std::string path;
    for (auto dot = node; dot; dot = dot.next_sibling()) {
      if (dot.type() != pugi::node_element) continue;
      if (!is_dot(dot) || look_of(dot) != look) break;
      const std::string_view transform = dot.attribute("transform").value();
      const auto open = transform.find('(') + 1;
      path += fmt::format("M{}h0", transform.substr(open, transform.find(')') - open));
      node = dot;
    }
    const Attributes attributes{
        {"d", escape_svg(path)},
        {"stroke", color_of(look.second)},
        {"stroke-linecap", "round"},
        {"stroke-width", fmt::format("{:g}", 2 * std::strtod(look.first.data(), nullptr))}};
    note_colors(attributes);
    return tag("path", attributes, "");
  }

  pugi::xml_node root_;
  std::map<std::string, pugi::xml_node> node_of_id_;
  std::set<std::string, std::less<>> used_ids_;
  bool follows_theme_ = true;
};

/// Null unless the text is one SVG document.
pugi::xml_node load(pugi::xml_document& document, std::string_view svg) {
  const auto options = pugi::parse_default | pugi::parse_ws_pcdata;
  if (!document.load_buffer(svg.data(), svg.size(), options, pugi::encoding_utf8)) return {};
  const auto root = document.child("svg");
  return root.next_sibling("svg") ? pugi::xml_node{} : root;
}

/// A shape filled with a strong colour becomes a tint of it, so that its text stays legible.
void tint_fills(pugi::xml_node root) {
  for (const auto& found : root.select_nodes("//g[text][not(@class='edge')]/*[@stroke]")) {
    auto shape = found.node();
    const auto fill = color_name(themed_color(shape.attribute("fill").value()).value_or(""));
    const bool strong = fill && *fill != "black" && is_among(*fill, chart_colors);
    const auto text = themed_color(shape.parent().child("text").attribute("fill").value());
    if (strong && text != light_color("paper") && !shape.attribute("fill-opacity")) {
      shape.append_attribute("fill-opacity") = "0.2";
    }
  }
}

/// Graphviz places each run of `<b>bold</b> text` by its own guess at the widths, so runs overlap
/// in the page's font. As parts of one text, the browser spaces them.
void join_text_runs(pugi::xml_node root) {
  std::vector<std::vector<pugi::xml_node>> lines;
  for (const auto& found : root.select_nodes("//text[@text-anchor='start']")) {
    const pugi::xml_node run = found.node();
    const pugi::xml_node last = lines.empty() ? pugi::xml_node() : lines.back().back();
    const std::string_view before = last.child_value();
    const double gap = run.attribute("x").as_double() - last.attribute("x").as_double();
    // The next cell of a table stands further off, and is not parted by a space.
    const bool goes_on =
        run.parent() == last.parent() &&
        run.attribute("y").as_double() == last.attribute("y").as_double() &&
        (trim_right(before) != before || is_space(code_point_at(run.child_value(), 0).value)) &&
        gap > 0 && gap <= 1.1 * text_width(before, last.attribute("font-size").as_double()) + 2;
    (goes_on ? lines.back() : lines.emplace_back()).push_back(run);
  }
  for (const auto& runs : lines) {
    if (runs.size() < 2) continue;
    pugi::xml_node line = runs[0].parent().insert_child_before("text", runs[0]);
    for (const char* place : {"x", "y", "text-anchor"}) {
      line.append_copy(runs[0].attribute(place));
      for (pugi::xml_node run : runs) run.remove_attribute(place);
    }
    for (const pugi::xml_node run : runs) line.append_move(run).set_name("tspan");
  }
}

void embed_images(pugi::xml_node root, const fs::path& folder) {
  for (const auto& found : root.select_nodes("//image/@xlink:href")) {
    const fs::path file = folder / found.attribute().value();
    const auto extension = ascii_lower(file.extension().string());
    const auto* type = extension == ".svg"   ? "svg+xml"
                       : extension == ".png" ? "png"
                       : extension == ".gif" ? "gif"
                                             : "jpeg";
    std::string url = fmt::format("data:image/{},", type);
    for (const char byte : try_read_file(file).value_or("")) {
      url += fmt::format("%{:02x}", static_cast<unsigned char>(byte));
    }
    found.attribute() = url.c_str();
  }
}

}  // namespace

std::optional<Picture> read_gnuplot_svg(std::string_view svg) {
  pugi::xml_document document;
  const auto root = load(document, svg);
  if (!root) return std::nullopt;
  return Tidier(root).tidy({{"fill", "none"},
                            {"color", std::string(*light_color("text"))},
                            {"stroke", "currentColor"},
                            {"stroke-width", "1.00"},
                            {"stroke-linecap", "round"},
                            {"stroke-linejoin", "round"}});
}

std::optional<Picture> read_graphviz_svg(std::string_view svg, const fs::path& folder) {
  pugi::xml_document document;
  const auto root = load(document, svg);
  if (!root) return std::nullopt;
  tint_fills(root);
  join_text_runs(root);
  embed_images(root, folder);
  return Tidier(root).tidy(
      {{"fill", std::string(*light_color("text"))}, {"stroke-linejoin", "round"}});
}

}  // namespace galley::figure
