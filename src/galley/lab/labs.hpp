#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"
#include "galley/model/book.hpp"
#include "galley/model/lab_control.hpp"
#include "galley/model/results.hpp"
#include "galley/model/shown_words.hpp"

namespace galley {

/// A lab, ready for a page in one language.
struct LabView {
  /// One element with the lab's id: controls, still picture and read-out at the defaults. It reads
  /// whole without scripts and in print.
  std::string html;
  std::string still_svg;  ///< The still picture as a file, for plain Markdown.
  std::vector<LabControl> controls;
};

struct Labs {
  /// By chapter and snippet index, then by language.
  std::map<std::pair<std::size_t, std::size_t>, std::map<std::string, LabView, std::less<>>> views;
  /// From the site's root, all under labs/. A page with a lab, or a link to one, loads labs/lab.css
  /// and labs/lab.js (a classic script, deferred); the script loads the rest.
  FileSet files;
  std::vector<ShownWords> shown_words;  ///< Of the labs of translated chapters.
  Diagnostics diagnostics;
};

/// Compiles each lab to WebAssembly, compares it with the native run, and checks the links that
/// set its controls. Needs no tool if the book has no lab.
Labs build_labs(const Book& book, const Results& results, BuildContext& context);

}  // namespace galley
