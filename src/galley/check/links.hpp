#pragma once

#include <string_view>

#include "galley/model/book.hpp"

namespace galley {

/// Finds where each link of each page leads, and reports those of checked chapters that are broken.
void resolve_links(Book& book);

/// Whether the site keeps this path, from its root, for files of its own.
bool is_reserved_in_site(std::string_view path, const Config& config);

}  // namespace galley
