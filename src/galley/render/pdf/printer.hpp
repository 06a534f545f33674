#pragma once

#include <string>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/base/files.hpp"

namespace galley {

/// Prints HTML to PDF with Chromium, through the cache. Safe to use from several threads.
class Printer {
 public:
  /// `files` are those that documents may name. Throws Fatal if Chromium is missing.
  Printer(const FileSet& files, BuildContext& context);

  /// Throws Fatal, naming the package, if no installed font has Chinese characters.
  void require_chinese_font() const;
  [[nodiscard]] std::string print(const std::string& html) const;

 private:
  struct Browser {
    fs::path program;
    std::string version;
  };

  std::vector<Browser> browsers_;  ///< Each is tried in turn.
  fs::path font_lister_;
  Cache& cache_;
  TemporaryFolder folder_;
  Key key_{"pdf"};
};

}  // namespace galley
