#pragma once

#include <string>
#include <string_view>

namespace galley {

/// ` name="value"`, escaped; nothing if the value is empty.
std::string attribute(std::string_view name, std::string_view value);
/// `<a href="address">html</a>`, or the HTML alone if there is no address.
std::string hyperlink(std::string_view address, std::string_view html);
std::string stylesheet_link(std::string_view address);

}  // namespace galley
