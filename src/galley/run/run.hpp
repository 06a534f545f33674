#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/model/book.hpp"
#include "galley/model/results.hpp"
#include "galley/toolchain/toolchain.hpp"

namespace galley {

/// Compiles and runs the snippets of every chapter that runs.
Results run_book(const Book& book, BuildContext& context, const Configuration& configuration = {});

/// Like run_book, but also runs the `recorded` snippets, alone, and stores what they gave.
Results record_book(const Book& book, BuildContext& context);

/// What is left out of a lab's source, for a target that lacks some of what the chapter uses.
struct LabCuts {
  bool unnamed = false;           ///< Each definition that no chain of names leads to from the lab.
  std::set<std::string> headers;  ///< As written.
  std::set<std::pair<std::size_t, std::size_t>> pieces;  ///< By snippet and piece.
  std::vector<std::string> causes;                       ///< The errors that led to the last two.
};

/// A lab as C++ for a runtime other than the runner: the includes, `defs` and written files that it
/// sees, then its code as the body of `signature`. The caller puts a prelude of its own first.
CompileUnit lab_source(const Book& book, const Chapter& chapter, std::size_t lab,
                       std::string_view signature, const LabCuts& cuts = {});
/// The errors in what a compiler said of that source, at the author's lines.
Diagnostics lab_source_faults(const Book& book, const Chapter& chapter, std::size_t lab,
                              const std::string& messages, const LabCuts& cuts = {});
/// Adds to `cuts` what those errors blame outside the lab. False if that is nothing new.
bool cut_what_failed(const Book& book, const Chapter& chapter, std::size_t lab,
                     const std::string& messages, LabCuts& cuts);

}  // namespace galley
