#include "galley/api/pages.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/model/page_template.hpp"

namespace galley::api {
namespace {

/// doxygen-awesome, taught to follow the site's `data-theme` in place of its own classes.
std::optional<std::string> awesome_css() {
  std::vector<fs::path> folders{"/usr/share/doxygen-awesome-css",
                                "/usr/local/share/doxygen-awesome-css"};
  if (const char* chosen = std::getenv("GALLEY_DOXYGEN_AWESOME")) folders = {chosen};
  for (const fs::path& folder : folders) {
    if (const auto css = try_read_file(folder / "doxygen-awesome.css")) {
      return replace_all(replace_all(*css, ".light-mode", R"([data-theme="light"])"), ".dark-mode",
                         R"([data-theme="dark"])");
    }
  }
  return std::nullopt;
}

/// Makes a class's page say `#include <sim/clock.hpp>`, as a snippet has to.
std::string include_folders(const Config& config) {
  std::string lines;
  for (const auto& folder : config.cpp.include) {
    // Doxygen has no escape for these, and would expand $(NAME).
    if (folder.find_first_of("\"\\$\n") != std::string::npos) continue;
    lines += "STRIP_FROM_INC_PATH += \"" + shown_path(folder, config.root) + "\"\n";
  }
  return lines;
}

/// The overview that says the most: the library's only namespace, or a list.
std::string overview(const FileSet& pages, const std::vector<Symbol>& symbols) {
  std::vector<std::string> candidates;
  for (const auto& symbol : symbols) {
    const bool outermost = !contains(symbol.name, ':') && symbol.name != "std";
    if (symbol.kind == "namespace" && outermost) candidates.push_back(symbol.address);
  }
  if (candidates.size() > 1) candidates.clear();
  candidates.insert(candidates.end(), {"namespaces.html", "annotated.html", "files.html"});
  for (const auto& page : candidates) {
    if (pages.contains(page)) return page;
  }
  return "index.html";
}

/// header.html links each script that some version of Doxygen needs, and no version writes all.
std::string without_absent_scripts(std::string page, const FileSet& pages) {
  for (const std::string script : {"jquery.js", "dynsections.js", "cookie.js"}) {
    if (pages.contains(script)) continue;
    page = replace_all(page, "<script src=\"" + script + "\"></script>\n", "");
  }
  return page;
}

/// Adds what screen readers and keyboards need, and Doxygen leaves out.
std::string made_accessible(std::string page) {
  constexpr std::pair<std::string_view, std::string_view> additions[] = {
      {R"(<div class="title")", R"( role="heading" aria-level="1")"},
      {R"(<div class="fragment")", R"( tabindex="0")"},
      {R"( id="MSearchField")", R"( aria-label="Search")"}};
  for (const auto& [start, attributes] : additions) {
    page = replace_all(page, start, std::string(start).append(attributes));
  }
  return page;
}

}  // namespace

FileSet page_settings(const Config& config) {
  const InterfaceWords words(config.language);
  std::string doxyfile = read_file(resource("api/Doxyfile.pages")) + include_folders(config) +
                         "OUTPUT_LANGUAGE = " + words("doxygen-language") + "\n";
  const std::string title = config.title.empty() ? words("back-to-book") : config.title;
  // Doxygen would expand a `$` in its templates.
  const std::string header = fill_template(
      "api/header.html", words,
      {{"language", config.language}, {"book", replace_all(escape_html(title), "$", "&#36;")}});
  const std::string layout = read_file(resource("api/layout.css"));
  const auto awesome = awesome_css();
  if (!awesome) doxyfile += "HTML_EXTRA_STYLESHEET = ../plain.css\n";
  return {
      {"Doxyfile", doxyfile},
      {"header.html", header},
      {"footer.html", read_file(resource("api/footer.html"))},
      {"doxygen-awesome.css", awesome.value_or("")},
      {"plain.css", read_file(resource("api/plain.css")) + layout},
      {"reference.css", read_file(resource("api/reference.css")) + layout},
  };
}

FileSet read_pages(const fs::path& folder, const Sources& sources,
                   const std::vector<Symbol>& symbols) {
  FileSet pages;
  for (const auto& file : glob_files(folder, "**/*")) {
    pages[file.generic_string()] = read_file(folder / file);
  }
  for (auto& [path, content] : pages) {
    if (path.ends_with(".html")) content = made_accessible(without_absent_scripts(content, pages));
  }
  const bool has_own_front = std::ranges::any_of(sources, [](const auto& entry) {
    return contains_any(entry.second.text(), {"@mainpage", "\\mainpage"});
  });
  if (!has_own_front) pages["index.html"] = pages[overview(pages, symbols)];
  return pages;
}

}  // namespace galley::api
