#pragma once

#include <string_view>

#include "galley/base/html_scanner.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Whether `text` starts with `<!-- galley`.
bool is_own_comment(std::string_view text);

/// Whether a browser hides what stands inside this element, or shows it as something else.
bool hides_its_content(std::string_view element);

/// Notes the ids and links in the author's HTML, and the code and comments in it.
node::Html read_html(ParseState& state, Excerpt html);

/// Reports each element that is still open at the end of the page, and hides what follows it.
void report_open_elements(ParseState& state);

}  // namespace galley
