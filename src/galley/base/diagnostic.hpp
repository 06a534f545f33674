#pragma once

#include <exception>
#include <string>
#include <vector>

#include "galley/base/lists.hpp"

namespace galley {

/// A place in a file, with all that is needed to show it.
struct Location {
  std::string file;  ///< From the book's root; empty for a fault that has no place.
  int line = 0;      ///< From 1; 0 for the file as a whole.
  int column = 0;    ///< In characters, from 1; 0 for the line as a whole.
  int length = 0;    ///< Characters to underline.
  std::string line_text;

  bool operator==(const Location&) const = default;
};

/// "chapters/02-bounce.md:18"
std::string describe_location(const Location& location);

enum class Severity { warning, error };

struct Diagnostic {
  Location location;
  Severity severity = Severity::error;
  std::string code;     ///< Stable, such as "claim-mismatch".
  std::string message;  ///< One line, no full stop.
  std::vector<std::string> notes;

  bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

Diagnostic error_at(Location location, std::string code, std::string message,
                    std::vector<std::string> notes = {});
Diagnostic warning_at(Location location, std::string code, std::string message,
                      std::vector<std::string> notes = {});

bool has_errors(const Diagnostics& diagnostics);

/// Galley could not run (exit status 2): bad usage or book.toml, a missing tool, a full disk.
/// A fault in a chapter is never thrown; it is collected as a Diagnostic.
class Fatal : public std::exception {
 public:
  explicit Fatal(Diagnostics diagnostics);
  Fatal(std::string code, std::string message, std::vector<std::string> notes = {});

  [[nodiscard]] const char* what() const noexcept override;
  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  Diagnostics diagnostics_;
};

}  // namespace galley
