#include "galley/cpp/quoting.hpp"

#include <algorithm>

#include "galley/base/text.hpp"

namespace galley {

std::optional<RegionMarker> read_region_marker(std::string_view line) {
  line = trim(line);
  if (!line.starts_with("//") && !line.starts_with('#')) return std::nullopt;
  line = trim(line.substr(line.starts_with('#') ? 1 : 2));
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  const std::string_view name = trim(line.substr(word.size()));
  // A comment that merely starts with the word is prose.
  if (name.find_first_of(" \t") != name.npos) return std::nullopt;
  if (word != "endregion" && (word != "region" || name.empty())) return std::nullopt;
  return RegionMarker{word == "region", name};
}

Quotation quote_lines(const SourceText& source, Span range) {
  const std::vector<std::string_view> lines = split_lines(source.text());
  const auto is_content = [&](std::size_t i) {
    return !trim(lines[i]).empty() && !read_region_marker(lines[i]);
  };
  const auto indent_of = [&](std::size_t i) {
    return std::min(lines[i].find_first_not_of(" \t"), lines[i].size());
  };
  while (range.size() > 0 && !is_content(range.begin)) ++range.begin;
  while (range.size() > 0 && !is_content(range.end - 1)) --range.end;
  std::size_t indent = range.size() > 0 ? indent_of(range.begin) : 0;
  for (std::size_t i = range.begin; i < range.end; ++i) {
    // A preprocessor line stands at the margin however deep the code around it is.
    if (is_content(i) && !lines[i].starts_with('#')) indent = std::min(indent, indent_of(i));
  }
  Quotation quotation{.file = source.path(), .first_line = static_cast<int>(range.begin) + 1};
  for (std::size_t i = range.begin; i < range.end; ++i) {
    if (read_region_marker(lines[i])) continue;
    quotation.code.append(lines[i].substr(std::min(indent, indent_of(i)))).append("\n");
  }
  return quotation;
}

}  // namespace galley
