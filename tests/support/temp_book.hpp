#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/base/cache.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"

namespace galley::testing {

/// A book in a temporary folder, to be given to the stages or to the real program.
class TempBook {
 public:
  explicit TempBook(const FileSet& files = {});

  [[nodiscard]] const fs::path& root() const { return folder_.path(); }
  void write(const std::string& path, std::string_view content) const;
  /// Writes a shell script that can be run.
  void write_script(const std::string& path, const std::string& body) const;
  [[nodiscard]] std::string read(const std::string& path) const;
  [[nodiscard]] bool has(const std::string& path) const;
  /// Replaces text that the file must hold.
  void edit(const std::string& path, std::string_view from, std::string_view to) const;

  /// Runs the built galley in the book's root. `environment` holds NAME=VALUE.
  Outcome galley(std::vector<std::string> arguments,
                 std::vector<std::string> environment = {}) const;

 private:
  TemporaryFolder folder_;
};

/// The cache and context of one build, for calling stages directly.
struct Build {
  explicit Build(const TempBook& book, bool reuse = true) : cache(book.root() / ".galley", reuse) {}

  Cache cache;
  BuildContext context{cache, 2};
};

/// Sets an environment variable while it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value);
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

fs::path galley_program();
/// The root of this repository.
fs::path checkout();

/// "LINE:CODE" for each diagnostic, by file and line, joined by spaces: "3:claim-mismatch".
std::string lines_and_codes(const Diagnostics& diagnostics);
/// The same for what `galley` printed on standard error.
std::string lines_and_codes(const Outcome& outcome);
/// Every message and note, one on each line.
std::string messages(const Diagnostics& diagnostics);

}  // namespace galley::testing
