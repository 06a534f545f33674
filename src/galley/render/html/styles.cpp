#include "galley/render/html/styles.hpp"

#include <utility>

#include "galley/base/text.hpp"
#include "galley/typeset/libraries.hpp"

namespace galley {
namespace {

/// The author's files keep their places relative to one another, so that url() still works.
std::string author_path(const fs::path& file) {
  return "style/" +
         replace_all(file.lexically_normal().relative_path().generic_string(), "../", "up/");
}

/// The local files that a style sheet names in url(): fonts and images.
std::vector<std::string> files_named_in(std::string_view css) {
  std::vector<std::string> names;
  for (auto at = css.find("url("); at != std::string_view::npos; at = css.find("url(", at)) {
    at += 4;
    std::string_view name = trim(css.substr(at, css.find(')', at) - at));
    if (name.starts_with('"') || name.starts_with('\'')) name = name.substr(1, name.size() - 2);
    name = name.substr(0, name.find_first_of("?#"));
    if (!name.empty() && !name.starts_with('/') && !contains(name, ':')) {
      names.push_back(decode_url(name));
    }
  }
  return names;
}

/// A style sheet of Galley's, with its dark colours repeated for a reader whose system is dark and
/// who has chosen no theme. CSS cannot put one block under both conditions.
std::string themed_sheet(std::string_view name) {
  constexpr std::string_view chosen = "@media screen {\n  :root[data-theme=\"dark\"]";
  std::string css = read_file(resource(name));
  const std::size_t begin = css.find(chosen) + chosen.size();
  const std::size_t end = css.find("\n\n", begin) + 2;
  return css.insert(
      end, "@media screen and (prefers-color-scheme: dark) {\n  :root:not([data-theme=\"light\"])" +
               css.substr(begin, end - begin));
}

void add_author_styles(FileSet& files, const Config& config) {
  for (const fs::path sheet : config.site.css) {
    const std::string css = read_file(config.root / sheet);
    add_file(files, author_path(sheet), css);
    for (const std::string& name : files_named_in(css)) {
      const fs::path file = sheet.parent_path() / name;
      if (auto content = try_read_file(config.root / file))
        add_file(files, author_path(file), std::move(*content));
    }
  }
}

}  // namespace

std::vector<std::string> style_sheets(const Book& book, StyleNeeds needs,
                                      const std::string& layout) {
  std::vector<std::string> sheets{"galley/theme.css"};
  if (needs.math) sheets.emplace_back("galley/katex/katex.css");
  if (needs.figures || needs.labs) sheets.emplace_back("galley/figure.css");
  sheets.emplace_back("galley/text.css");
  if (needs.labs) sheets.emplace_back("labs/lab.css");
  sheets.push_back("galley/" + layout + ".css");
  for (const std::string& sheet : book.config.site.css) sheets.push_back(author_path(sheet));
  return sheets;
}

void add_style_files(FileSet& files, const CheckedBook& checked, StyleNeeds needs,
                     const std::string& layout) {
  add_file(files, "galley/theme.css", themed_sheet("render/theme.css"));
  add_file(files, "galley/text.css", read_file(resource("render/text.css")));
  add_file(files, "galley/" + layout + ".css",
           read_file(resource("render/" + layout + "/" + layout + ".css")));
  if (needs.figures || needs.labs)
    add_file(files, "galley/figure.css", themed_sheet("figure/figure.css"));
  if (needs.math) {
    for (auto& [name, content] : katex_style_files())
      add_file(files, "galley/katex/" + name, std::move(content));
  }
  for (const auto& [path, content] : checked.labs.files) add_file(files, path, content);
  add_author_styles(files, checked.book.config);
}

}  // namespace galley
