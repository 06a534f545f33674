#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "galley/base/source_text.hpp"

namespace galley {

/// The marks of quotes, lists and footnotes that start a line.
struct LinePrefix {
  std::size_t size = 0;
  int quotes = 0;
  std::size_t indent = 0;  ///< Columns after the last `>`, list marks included.
  bool has_item = false;
  Span footnote;  ///< The `[^label]:` of a footnote's first line, else empty.
};

LinePrefix read_prefix(std::string_view line);

/// Where a line goes on after `quotes` quote marks; `nowhere` if it has fewer.
std::size_t skip_quotes(std::string_view line, int quotes);
/// Where it goes on after up to `columns` of indentation from `offset`.
std::size_t skip_indent(std::string_view line, std::size_t offset, std::size_t columns);
/// What starts each further line of the block that starts after `prefix`.
std::string continuation_of(std::string_view prefix);

/// Whether this is the `|---|:-:|` under a table's headings.
bool is_delimiter_row(std::string_view line);

/// Lines `first` to `last`, each with its end, without the prefix of the block that they are in.
Excerpt gather_lines(const SourceText& source, int first, int last, const LinePrefix& prefix);

}  // namespace galley
