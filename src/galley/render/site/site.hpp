#pragma once

#include "galley/render/checked_book.hpp"

namespace galley {

/// index.html, <key>.html, <language>/…, api/…
FileSet render_site(const CheckedBook& checked, BuildContext& context);

}  // namespace galley
