#pragma once

#include <span>
#include <string>
#include <string_view>
#include "galley/base/lists.hpp"

namespace galley {

/// ` name="value"`, escaped; nothing if the value is empty.
std::string attribute(std::string_view name, std::string_view value);
/// `<a href="address">html</a>`, or the HTML alone if there is no address.
std::string hyperlink(std::string_view address, std::string_view html);
/// One line of a listing, as an element of this name.
std::string code_line(std::string_view tag, std::string_view html,
                      std::string_view attributes = {});
/// The <pre> around such lines.
std::string code_block(const Texts& lines, std::string_view language);
/// Whether a line of code holds the text of a `mark=`.
bool is_marked(std::string_view line, std::span<const std::string> marks);
/// What stands before a numbered heading's words, with a space; empty for no number.
std::string section_number_html(std::string_view number);
std::string stylesheet_link(std::string_view address);

}  // namespace galley
