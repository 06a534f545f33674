#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "galley/model/book.hpp"

namespace galley {

/// A page while it is being read, with what its parts need to know of one another.
struct Draft {
  const Book& book;
  const Page* original;  ///< Null unless this is a translation.
  std::vector<Snippet>& snippets;
  Page& page;
  Diagnostics& diagnostics;

  /// Code, comments and parsed claims: where the look of a claim needs no further report.
  std::vector<Span> settled = {};
  /// The text of each `[label]: destination`, by link_label().
  std::map<std::string, std::string, std::less<>> link_definitions = {};
  /// The label of each footnote mark. Until the notes are gathered, a node's number indexes this.
  std::vector<std::string> footnote_labels = {};
  std::vector<bool> figure_is_table = {};  ///< For each of Page::figures, even a faulty one.
  /// The placement that an `output` fence here would pin.
  std::optional<std::size_t> pinnable = {};
  std::size_t faults = 0;

  /// In `pinnable`: a snippet that has no placement, and is already reported.
  static constexpr std::size_t faulty_snippet = ~std::size_t{0};

  void error(Span span, std::string code, std::string message, std::vector<std::string> notes = {});
  void warn(Span span, std::string code, std::string message, std::vector<std::string> notes = {});
  /// Whether so much has been reported that further faults are dropped.
  [[nodiscard]] bool overwhelmed() const;
};

}  // namespace galley
