#pragma once

#include "galley/base/files.hpp"

namespace galley {

// Each throws Fatal, naming the package, if the library is not installed.

/// The folder with katex.min.js: $GALLEY_KATEX, else Debian's.
fs::path katex_folder();
/// The folder with Prism's components.js: $GALLEY_PRISM, else Debian's.
fs::path prism_folder();

/// katex.css and the fonts that it names, by path from the style sheet's folder.
FileSet katex_style_files();

}  // namespace galley
