#include "galley/check/download_links.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/text.hpp"

namespace galley {
namespace {

std::vector<std::string> download_names(const ChapterResults& results) {
  std::vector<std::string> names;
  for (const Table& table : results.published.tables) names.push_back(table.name + ".csv");
  if (!results.published.values.empty()) names.emplace_back("values.json");
  for (const auto& [name, content] : results.outputs) names.push_back(name);
  return names;
}

}  // namespace

Diagnostics check_download_links(const PageCheck& check) {
  Diagnostics diagnostics;
  if (check.failure_reported(check.chapter_index)) return diagnostics;
  const std::vector<std::string> names = download_names(check.computed());
  for (const Link& link : check.page().links) {
    if (link.kind != Link::Kind::download || std::ranges::count(names, link.file) > 0) continue;
    diagnostics.push_back(error_at(
        check.locate(link.span), "broken-link",
        fmt::format("there is no file {} beside the chapter, and its code makes none", link.file),
        {names.empty() ? "the chapter has no downloads"
                       : "its downloads are " + join(names, ", ")}));
  }
  return diagnostics;
}

}  // namespace galley
