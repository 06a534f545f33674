#pragma once

#include <string>
#include <string_view>

namespace galley {

/// Whether all of `text` is a `[label]: destination "title"`.
bool is_link_definition(std::string_view text);

/// A label in the form in which two spellings of it are equal.
std::string link_label(std::string_view label);

}  // namespace galley
