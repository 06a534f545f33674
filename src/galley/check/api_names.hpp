#pragma once

#include "galley/api/reference.hpp"
#include "galley/model/book.hpp"

namespace galley {

/// Reports inline code that names a symbol which its documented namespace does not have.
Diagnostics check_symbols(const Page& page, const Reference& reference);

}  // namespace galley
