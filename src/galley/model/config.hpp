#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/diagnostic.hpp"

namespace galley {

/// The [cpp] table. Relative paths and globs are from the book's root.
struct CppConfig {
  std::string compiler;  ///< Already defaulted: $CXX, else c++.
  std::string standard = "c++20";
  std::vector<std::string> include;
  std::vector<std::string> sources;
  std::vector<std::string> flags;
  std::vector<std::string> link;
  std::vector<std::string> packages;
  std::string launcher;
  std::string prelude;
  double timeout = 60;  ///< Seconds for each case.
  int memory = 4096;    ///< MiB for each case.
};

/// The [api] table.
struct ApiConfig {
  std::vector<std::string> sources;
  std::string doxyfile;
};

/// What Galley takes from a project's Doxyfile.
struct Doxyfile {
  std::vector<std::string> aliases;        ///< NAME=VALUE
  std::vector<std::string> predefined;     ///< NAME or NAME=VALUE
  std::vector<std::string> example_files;  ///< All that EXAMPLE_PATH holds, by absolute path.

  /// The one that `\include NAME` means.
  [[nodiscard]] std::optional<std::filesystem::path> find_example(std::string_view name) const {
    for (const std::string& file : example_files) {
      if (file.ends_with("/" + std::string(name))) return file;
    }
    return std::nullopt;
  }
};

/// The [examples] table.
struct ExamplesConfig {
  std::vector<std::string> files;
  std::vector<std::string> skip;  ///< Headings.
  std::string baseline;
};

/// The [numbers] table.
struct NumbersConfig {
  std::vector<std::string> exempt;  ///< Regular expressions; a number inside a match is exempt.
};

/// The [site] table.
struct SiteConfig {
  std::vector<std::string> css;  ///< The author's style sheets, loaded last.
  bool number_sections = false;
  std::string url;  ///< Where the site is published. Empty, or it ends in a slash.
};

/// The [math] table.
struct MathConfig {
  std::string macros;  ///< A file of TeX definitions.
};

/// book.toml, with every default filled in.
struct Config {
  std::filesystem::path root;  ///< Absolute.
  bool lone_file = false;      ///< Its files are no book's chapters: a README, or a header.
  /// It is only checked, and something else shows it: GitHub, MkDocs, Doxygen.
  bool is_hosted = false;
  bool is_of_examples = false;  ///< Its files were named for their examples, not one as a page.
  std::string title;
  std::string subtitle;
  std::string author;
  std::string license;
  std::string language = "en";
  std::vector<std::string> translations;
  bool strict = false;
  bool deny_warnings = false;     ///< `warnings = "error"`
  int cache_size = 1024;          ///< MiB.
  bool one_bibliography = false;  ///< `bibliography = "book"`
  CppConfig cpp;
  ApiConfig api;
  Doxyfile doxyfile;
  ExamplesConfig examples;
  NumbersConfig numbers;
  SiteConfig site;
  MathConfig math;

  /// Whether links and markup are for the host to judge, not for Galley.
  [[nodiscard]] bool leaves_markup_to_host() const { return is_hosted && !strict; }

  /// Of the faults that are errors under `strict`, and else warnings.
  [[nodiscard]] Severity strict_severity() const {
    return strict ? Severity::error : Severity::warning;
  }
};

/// A change to the book's own [cpp] settings. The default is no change.
struct Configuration {
  std::string name;
  std::string compiler;
  std::vector<std::string> flags;  ///< After all others, for snippets and sources alike.
  bool sanitize = false;
};

}  // namespace galley
