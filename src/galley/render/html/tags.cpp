#include "galley/render/html/tags.hpp"

#include <fmt/format.h>

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"

namespace galley {

Template::Template(std::string_view resource_name) : text_(read_file(resource(resource_name))) {}

std::string Template::fill(const Words& words, const Fields& fields) const {
  constexpr std::string_view word_prefix = "word:";
  std::string html;
  std::size_t done = 0;
  for (auto open = text_.find("{{"); open != std::string::npos; open = text_.find("{{", done)) {
    const std::size_t close = text_.find("}}", open);
    const std::string name = text_.substr(open + 2, close - open - 2);
    html.append(text_, done, open - done);
    if (name.starts_with(word_prefix)) {
      html += escape_html(words(name.substr(word_prefix.size())));
    } else {
      html += fields.at(name);
    }
    done = close + 2;
  }
  return html.append(text_, done);
}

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
