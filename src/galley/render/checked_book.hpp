#pragma once

#include "galley/api/reference.hpp"
#include "galley/base/build_context.hpp"
#include "galley/check/verdicts.hpp"
#include "galley/figure/figures.hpp"
#include "galley/lab/labs.hpp"
#include "galley/model/book.hpp"
#include "galley/model/results.hpp"
#include "galley/typeset/typesetting.hpp"

namespace galley {

/// All that the earlier stages found out about a book. Only one with no error is rendered, and
/// each format gives its files by their paths from the output folder.
struct CheckedBook {
  Book book;
  Results results;
  Reference reference;
  Typesetting typesetting;
  Verdicts verdicts;
  Drawings drawings;
  Labs labs;
};

}  // namespace galley
