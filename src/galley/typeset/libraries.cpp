#include "galley/typeset/libraries.hpp"

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "galley/base/diagnostic.hpp"
#include "galley/base/process.hpp"

namespace galley {
namespace {

fs::path find_library(std::string_view name, std::string_view purpose, std::string_view package,
                      const char* variable, const char* debian_folder, const char* file) {
  fs::path folder = environment_variable(variable);
  if (folder.empty()) folder = debian_folder;
  if (is_file(folder / file)) return folder;
  throw Fatal("missing-tool",
              fmt::format("{} is needed to {}, and is not in {}", name, purpose, folder.string()),
              {fmt::format("install the package {}, or set {} to the folder that holds {}", package,
                           variable, file)});
}

}  // namespace

fs::path katex_folder() {
  return find_library("KaTeX", "typeset formulas", "libjs-katex", "GALLEY_KATEX",
                      "/usr/share/javascript/katex", "katex.min.js");
}

fs::path prism_folder() {
  return find_library("Prism", "highlight code", "node-prismjs", "GALLEY_PRISM",
                      "/usr/share/nodejs/prismjs", "components.js");
}

FileSet katex_style_files() {
  const fs::path folder = katex_folder();
  const std::string css = read_file(folder / "katex.min.css");
  constexpr std::string_view opening = "src:url(";

  // Each font is listed as WOFF2, then in older formats that no current browser asks for.
  FileSet files;
  std::string& kept = files["katex.css"];
  std::size_t done = 0;
  for (auto at = css.find(opening); at != std::string::npos; at = css.find(opening, done)) {
    const std::size_t name = at + opening.size();
    const std::string font = css.substr(name, css.find(')', name) - name);
    files[font] = read_file(folder / font);
    kept.append(css, done, css.find_first_of(",;}", name) - done);
    done = css.find_first_of(";}", name);
  }
  if (done < css.size()) kept.append(css, done);
  return files;
}

}  // namespace galley
