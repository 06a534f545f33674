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

std::string code_line(std::string_view tag, std::string_view html, std::string_view attributes) {
  return fmt::format("<{0} class=\"line\"{2}>{1}\n</{0}>", tag, html, attributes);
}

std::string code_block(const Texts& lines, std::string_view language) {
  // In print, code of no more lines is kept on one page.
  constexpr std::size_t short_code_lines = 18;
  return fmt::format(
      "<pre{} tabindex=\"0\"><code{}>{}</code></pre>\n",
      lines.size() <= short_code_lines ? " class=\"short\"" : "",
      attribute("class", language.empty() ? "" : "language-" + std::string(language)),
      join(lines, ""));
}

bool is_marked(std::string_view line, std::span<const std::string> marks) {
  return std::ranges::any_of(marks, [&](const std::string& mark) { return contains(line, mark); });
}

std::string section_number_html(std::string_view number) {
  return number.empty() ? "" : "<span class=\"section-number\">" + escape_html(number) + "</span> ";
}

std::string stylesheet_link(std::string_view address) {
  return "<link rel=\"stylesheet\"" + attribute("href", address) + ">\n";
}

}  // namespace galley
