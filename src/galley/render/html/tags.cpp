#include "galley/render/html/tags.hpp"

#include <fmt/format.h>

#include "galley/base/text.hpp"

namespace galley {

std::string attribute(std::string_view name, std::string_view value) {
  return value.empty() ? std::string() : fmt::format(" {}=\"{}\"", name, escape_html(value));
}

std::string hyperlink(std::string_view address, std::string_view html) {
  if (address.empty()) return std::string(html);
  return fmt::format("<a href=\"{}\">{}</a>", escape_html(address), html);
}

std::string stylesheet_link(std::string_view address) {
  return "<link rel=\"stylesheet\"" + attribute("href", address) + ">\n";
}

}  // namespace galley
