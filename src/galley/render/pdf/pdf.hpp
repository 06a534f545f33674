#pragma once

#include "galley/render/checked_book.hpp"

namespace galley {

/// book.pdf and <language>/book.pdf
FileSet render_pdf(const CheckedBook& checked, BuildContext& context);

}  // namespace galley
