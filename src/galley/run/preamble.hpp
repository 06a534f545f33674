#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <map>
#include "galley/cpp/outline.hpp"
#include "galley/model/snippet.hpp"

namespace galley {

/// What has been found not to compile, and is left out so that the rest can be judged.
struct Omissions {
  std::set<std::size_t> definitions;  ///< Their includes still count.
  std::set<std::size_t> snippets;     ///< With all their directives.
  std::set<std::string> headers;      ///< As written: "<nope.hpp>".
  /// By snippet, the includes of written files that are for other cases.
  std::map<std::size_t, std::set<std::string>> written;
};

/// The chapter's includes, gathered above its code, with the macros and conditions that they stood
/// under. Its text names no snippet, so editing one changes it only if an include changes.
struct Preamble {
  struct Line {
    std::string text;
    std::size_t snippet = 0;
    int line = 0;        ///< In that snippet.
    std::string header;  ///< If it is an include.
    bool is_conditional = false;

    [[nodiscard]] bool includes_other_than_standard() const;
    /// "b.hpp" for <a/b.hpp>; empty if it is no include.
    [[nodiscard]] std::string header_file_name() const;
  };

  /// What a compiler calls the file that these lines stand in.
  static constexpr std::string_view file_name = "chapter-includes";

  std::vector<Line> lines;

  [[nodiscard]] std::string text() const;
};

/// Whether the directive is an include that belongs to the whole chapter. One between braces stays
/// where it is, unless it is of a standard header.
bool is_hoisted(const Directive& directive);

/// Whether the snippet's includes hold for others too. A `fails` snippet keeps its own to itself.
bool shares_includes(const Snippet& snippet);

/// Of the snippets at these indices. `outlines` has one entry for each snippet.
Preamble gather_preamble(const std::vector<Snippet>& snippets, const std::vector<Outline>& outlines,
                         const Omissions& omitted, const std::vector<std::size_t>& indices);

}  // namespace galley
