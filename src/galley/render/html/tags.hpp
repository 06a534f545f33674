#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "galley/model/interface_words.hpp"

namespace galley {

/// One of the HTML files in assets. In it, {{name}} stands for a field and {{word:key}} for one of
/// the site's words.
class Template {
 public:
  using Fields = std::map<std::string, std::string, std::less<>>;

  explicit Template(std::string_view resource_name);

  /// Fields are HTML, and are not searched for further names.
  [[nodiscard]] std::string fill(const Words& words, const Fields& fields) const;

 private:
  std::string text_;
};

/// ` name="value"`, escaped; nothing if the value is empty.
std::string attribute(std::string_view name, std::string_view value);
/// `<a href="address">html</a>`, or the HTML alone if there is no address.
std::string hyperlink(std::string_view address, std::string_view html);
std::string stylesheet_link(std::string_view address);

}  // namespace galley
