#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "galley/model/book.hpp"

namespace galley {

/// What the command line adds to book.toml. Files and folders other than the paths are absolute.
struct LoadOptions {
  enum class Purpose {
    other,
    building,  ///< The book's `[examples]` are read too.
    checking,  ///< Likewise; and PATH may name C++ files, and folders that are no book.
  };

  std::filesystem::path path;  ///< A book's folder or one chapter; empty for the book around here.
  std::vector<std::filesystem::path> more_paths;
  Purpose purpose = Purpose::other;
  int jobs = 1;
  bool strict = false;
  bool deny_warnings = false;
  bool whole_book = false;  ///< Check every chapter even if `path` names one.
  Texts include;
  Texts packages;
  Texts definitions;  ///< NAME or NAME=VALUE
  Texts link;
  Texts sources;
  Texts skip;
  std::string standard;
  std::string prelude;
  std::string doxyfile;
  std::string baseline;
  std::string compile_database;
  /// A TOML file whose [cpp] lists are added to the book's, and whose other [cpp] keys win, but for
  /// the book's own `standard`.
  std::filesystem::path extra_config;
};

/// All that a command is to check. Either part may have no chapters.
struct Project {
  Book book;
  Book examples;             ///< Each file of examples is a chapter, though nothing shows it.
  Texts example_files;       ///< All that were searched, from the root.
  bool is_of_paths = false;  ///< PATH names more than a book or one Markdown file.
  Texts notes;
};

/// Finds the book and reads book.toml alone. Throws Fatal.
Config load_config(const LoadOptions& options);
/// Reads a whole book. Throws Fatal for a bad book.toml or no chapters.
Book load_book(const LoadOptions& options);
/// Likewise, with the files of examples. Throws Fatal if there is nothing to check.
Project load_project(const LoadOptions& options);

}  // namespace galley
