#pragma once

#include "galley/api/reference.hpp"
#include "galley/base/build_context.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"
#include "galley/check/verdicts.hpp"
#include "galley/figure/figures.hpp"
#include "galley/lab/labs.hpp"
#include "galley/model/book.hpp"
#include "galley/model/results.hpp"
#include "galley/typeset/typesetting.hpp"

namespace galley {

/// All that the earlier stages found out about a book.
struct CheckedBook {
  Book book;
  Results results;
  Reference reference;
  Typesetting typesetting;
  Verdicts verdicts;
  Drawings drawings;
  Labs labs;
};

// Each is called only for a book with no error, and returns files from the output folder.

/// index.html, <key>.html, <language>/…, api/…
FileSet render_site(const CheckedBook& checked, BuildContext& context);
/// book.pdf and <language>/book.pdf
FileSet render_pdf(const CheckedBook& checked, BuildContext& context);
/// markdown/<key>.md, markdown/<language>/<key>.md, and their figures
FileSet render_markdown(const CheckedBook& checked, BuildContext& context);

}  // namespace galley
