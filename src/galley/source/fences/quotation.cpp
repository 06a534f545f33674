#include "galley/source/fences/quotation.hpp"

#include <fmt/format.h>

#include <utility>

#include "galley/base/files.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/quoting.hpp"
#include "galley/model/limits.hpp"

namespace galley {
namespace {

/// The indices of the lines between the markers of the region.
std::optional<Span> find_region(ParseState& state, const FenceWord& region, const std::string& file,
                                const std::vector<std::string_view>& lines) {
  const std::string& name = region.value.text();
  std::vector<std::string> names;
  Span found{nowhere, nowhere};
  int depth = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto marker = read_region_marker(lines[i]);
    if (!marker) continue;
    if (marker->opens) names.emplace_back(marker->name);
    if (marker->opens && marker->name == name) {
      if (found.begin != nowhere) {
        state.error(region.span, "bad-region",
                    fmt::format("{} has the region `{}` twice, at lines {} and {}", file, name,
                                found.begin, i + 1));
        return std::nullopt;
      }
      found.begin = i + 1;
    } else if (found.begin != nowhere && found.end == nowhere) {
      depth += marker->opens ? 1 : -1;
      if (depth < 0 || marker->name == name) found.end = i;
    }
  }
  if (found.begin == nowhere) {
    std::vector<std::string> notes = suggestion(name, names, "its regions are");
    if (notes.empty())
      notes = {fmt::format("mark it with `// region {}` and `// endregion`", name)};
    state.error(region.span, "bad-region", fmt::format("{} has no region `{}`", file, name), notes);
  } else if (found.end == nowhere) {
    state.error(
        region.span, "bad-region",
        fmt::format("the region `{}` at {}:{} has no `// endregion`", name, file, found.begin));
  }
  return found.end == nowhere ? std::nullopt : std::optional(found);
}

}  // namespace

std::optional<SourceText> read_named_file(ParseState& state, Span name, const std::string& file) {
  const fs::path path = state.book.config.root / file;
  std::error_code unknown;
  const std::uintmax_t size = fs::file_size(path, unknown);
  if (!unknown && size > max_chapter_bytes) {
    state.error(name, "too-large",
                fmt::format("{} is larger than {} MiB", file, max_chapter_bytes >> 20));
    return std::nullopt;
  }
  auto bytes = try_read_file(path);
  if (!bytes) {
    state.error(name, "missing-file", fmt::format("cannot read {}", file),
                {"the path starts at the book's root"});
    return std::nullopt;
  }
  auto decoded = SourceText::decode(file, std::move(*bytes));
  if (const auto* fault = std::get_if<Diagnostic>(&decoded)) {
    state.error(name, fault->code, fmt::format("{}: {}", file, fault->message), fault->notes);
    return std::nullopt;
  }
  return std::get<SourceText>(std::move(decoded));
}

std::optional<Quotation> read_quotation(ParseState& state, const FenceWords& words) {
  const FenceWord& word = *words.find("file");
  const std::string file = fs::path(word.value.text()).lexically_normal().generic_string();
  const std::optional<SourceText> source = read_named_file(state, word.span, file);
  if (!source) return std::nullopt;
  const std::vector<std::string_view> lines = split_lines(source->text());
  const FenceWord* region = words.find("region");
  const auto range =
      region == nullptr ? Span{0, lines.size()} : find_region(state, *region, file, lines);
  if (!range) return std::nullopt;
  Quotation quotation = quote_lines(*source, *range);
  if (quotation.code.empty()) {
    state.error((region == nullptr ? word : *region).span, "bad-region",
                "there is nothing there to quote");
    return std::nullopt;
  }
  quotation.region = words.value("region");
  return quotation;
}

}  // namespace galley
