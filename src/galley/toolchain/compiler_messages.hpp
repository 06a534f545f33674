#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"

namespace galley {

/// A place as a compiler or a running case names it: in a real file, or in a snippet's code.
struct CodePlace {
  std::string file;
  int line = 0;
  int column = 0;  ///< In bytes, from 1; 0 if unknown.

  bool operator==(const CodePlace&) const = default;
};

struct CompilerError {
  std::string text;  ///< With plain quotes.
  CodePlace place;   ///< Has no file if the message names none.
  /// What led there, from the inside out: instantiations and macro expansions.
  std::vector<CodePlace> causes;
  std::vector<CodePlace> included_from;
  std::vector<std::string> notes;
  std::vector<CodePlace> earlier_declarations;  ///< That it conflicts with.

  /// The place, then its causes.
  [[nodiscard]] std::vector<CodePlace> trail() const;
};

/// The errors among what GCC or Clang printed; at least one.
std::vector<CompilerError> parse_compiler_errors(std::string_view messages);
/// Messages from which parse_compiler_errors gets these errors back.
std::string format_compiler_errors(const std::vector<CompilerError>& errors);
/// The warnings among it that have a place.
std::vector<CompilerError> parse_compiler_warnings(std::string_view messages);
/// What a linker complained of, without the names of its files; at least one line.
std::vector<std::string> parse_linker_errors(std::string_view messages);

/// Turns typographic quotes into ASCII ones.
std::string with_plain_quotes(std::string_view text);
/// The place in a real file, with its line's text if the file can be read.
Location locate_in_file(const fs::path& root, const CodePlace& place);
/// What the compiler said of one of the book's sources.
Diagnostics source_faults(const fs::path& root, const std::string& source,
                          std::string_view messages);

}  // namespace galley
