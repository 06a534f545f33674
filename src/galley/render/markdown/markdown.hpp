#pragma once

#include "galley/render/checked_book.hpp"

namespace galley {

/// markdown/<key>.md, markdown/<language>/<key>.md, and their figures
FileSet render_markdown(const CheckedBook& checked, BuildContext& context);

}  // namespace galley
