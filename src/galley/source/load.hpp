#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "galley/model/book.hpp"

namespace galley {

/// What the command line adds to book.toml.
struct LoadOptions {
  std::filesystem::path path;  ///< A book's folder or one chapter; empty for the book around here.
  int jobs = 1;
  bool strict = false;
  bool deny_warnings = false;
  bool whole_book = false;           ///< Check every chapter even if `path` names one.
  std::vector<std::string> include;  ///< Absolute.
  std::vector<std::string> packages;
  /// A TOML file whose [cpp] lists are added to the book's, and whose other [cpp] keys win.
  std::filesystem::path extra_config;
};

/// Finds the book and reads book.toml alone. Throws Fatal.
Config load_config(const LoadOptions& options);
/// Reads a whole book. Throws Fatal for a bad book.toml or no chapters.
Book load_book(const LoadOptions& options);

}  // namespace galley
