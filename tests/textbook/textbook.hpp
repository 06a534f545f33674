#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "galley/base/files.hpp"
#include "support/temp_book.hpp"

namespace galley::testing {

/// The repository's files that match any of `patterns`, to start a TempBook from.
FileSet from_checkout(std::initializer_list<std::string_view> patterns);

/// A file that a chapter's page offers, in the built book that GALLEY_SITE names.
std::string download_of(const std::string& chapter, const std::string& name);

/// The codes that a run with --json reported at one line, joined by spaces.
std::string codes_at(const Outcome& run, std::string_view file, std::size_t line);

}  // namespace galley::testing
