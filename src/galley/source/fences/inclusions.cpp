#include "galley/source/fences/inclusions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "galley/base/files.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/fences/quotation.hpp"
#include "galley/source/fences/snippets.hpp"

namespace galley {
namespace {

constexpr std::string_view scissors = "--8<--";

/// MkDocs takes its base folder from mkdocs.yml: mostly the one that holds that file, or docs/.
std::optional<fs::path> find_included_file(const ParseState& state, std::string_view name) {
  fs::path folder = (state.book.config.root / state.page.source.path()).lexically_normal();
  while (folder != folder.root_path() && !is_there(folder / ".git")) {
    folder = folder.parent_path();
    for (const fs::path& file : {folder / name, folder / "docs" / name}) {
      if (is_file(file)) return file.lexically_normal();
    }
  }
  return std::nullopt;
}

/// `part` is empty, `FIRST:LAST` in lines, or the name of a section. Gives whole lines.
std::optional<Span> find_part(const SourceText& source, std::string_view part) {
  const std::string& text = source.text();
  const auto start_of = [&](int line) {
    return line > source.line_count() ? text.size() : source.line_span(line).begin;
  };
  if (part.find_first_not_of("0123456789:") == nowhere) {
    const int first = take_number<int>(part).value_or(1);
    take_prefix(part, ":");
    const int last =
        std::min(take_number<int>(part).value_or(source.line_count()), source.line_count());
    return first <= last ? std::optional(Span{start_of(first), start_of(last + 1)}) : std::nullopt;
  }
  const std::size_t start = text.find(fmt::format("[start:{}]", part));
  if (start == nowhere) return std::nullopt;
  const std::size_t begin = start_of(source.line_of(start) + 1);
  const std::size_t end = text.find(fmt::format("[end:{}]", part), begin);
  return Span{begin, end == nowhere ? text.size() : start_of(source.line_of(end))};
}

struct Inclusion {
  std::shared_ptr<const SourceText> source;
  Span span;

  [[nodiscard]] Excerpt text() const { return whole_lines(*source, span); }
};

std::optional<Inclusion> read_inclusion(ParseState& state, std::string_view target, Span line) {
  if (target.size() > 1 && is_one_of(target[0], "\"'"))
    target = target.substr(1, target.size() - 2);
  const std::string_view name = target.substr(0, target.find(':'));
  const auto file = find_included_file(state, name);
  if (!file) {
    state.error(line, "missing-file", fmt::format("there is no file {}", target),
                {"it is looked for in this page's folder and those above it, and in their docs/"});
    return std::nullopt;
  }
  auto source = read_named_file(state, line, path_from_root(state.book.config.root, *file));
  if (!source) return std::nullopt;
  const std::string_view part = target.substr(std::min(name.size() + 1, target.size()));
  const auto span = find_part(*source, part);
  if (!span) {
    state.error(line, "bad-region", fmt::format("{} has no part `{}`", source->path(), part));
    return std::nullopt;
  }
  return Inclusion{std::make_shared<const SourceText>(std::move(*source)), *span};
}

}  // namespace

FencedBlock with_inclusions(ParseState& state, FencedBlock fence) {
  if (!fence.closed || !contains(fence.body.text(), scissors)) return fence;
  const Excerpt written = std::exchange(fence.body, {});
  std::vector<Inclusion> inclusions;
  bool has_own_code = false;
  bool in_list = false;  // Between two lines of scissors, each line names a file.
  for (const std::string_view line : lines_with_ends(written.text())) {
    const auto begin = static_cast<std::size_t>(line.data() - written.text().data());
    const Span words = trimmed(written.text(), {begin, begin + line.size()});
    std::string_view target = part_of(written.text(), words);
    const bool is_marked = take_prefix(target, scissors);
    if (!is_marked && !in_list) {
      fence.body.append(written, {begin, begin + line.size()});
      has_own_code = has_own_code || words.size() > 0;
    } else if (target.empty() || target.starts_with(';')) {
      in_list = in_list != is_marked;
    } else if (const auto inclusion =
                   read_inclusion(state, trim(target), written.origin(words.begin, words.end))) {
      // Among other code, all of it stands for this one line.
      const Excerpt text = inclusions.emplace_back(*inclusion).text();
      fence.body.append(text.text(), written.origin(words.begin, words.end));
    } else {
      fence.closed = false;
    }
  }
  fence.has_own_lines = inclusions.empty();
  if (inclusions.size() != 1 || has_own_code) return fence;
  fence.included = inclusions[0].source;
  fence.body = inclusions[0].text();
  fence.body_lines = inclusions[0].span;
  fence.prefix.clear();
  fence.has_own_lines = true;
  return fence;
}

FencedBlock with_named_file(ParseState& state, FencedBlock fence, const FenceWords& words) {
  if (!fence.closed || !words.faults.empty() || !words.has("file")) return fence;
  auto source = require_empty(state, fence, "file") ? read_file_word(state, words) : std::nullopt;
  fence.closed = source.has_value();
  if (!source) return fence;
  fence.body_lines = {0, source->text().size()};
  fence.body = whole_lines(*source, fence.body_lines);
  fence.included = std::make_shared<const SourceText>(std::move(*source));
  fence.prefix.clear();
  return fence;
}

std::optional<Node> read_including_snippet(ParseState& state, const FencedBlock& written,
                                           const FenceWords& words) {
  const FencedBlock fence = state.original == nullptr ? with_inclusions(state, written) : written;
  std::optional<Node> slot = read_snippet(state, fence, words);
  if (!fence.included || fence.body_lines.size() != fence.included->text().size()) return slot;
  const Snippet& snippet = state.snippets.back();
  const fs::path file = fs::path(fence.included->path()).replace_extension(".output");
  const bool runs =
      (snippet.kind == Snippet::Kind::statements || snippet.kind == Snippet::Kind::program) &&
      !snippet.norun && snippet.fails.empty();
  if (!runs || !is_there(state.book.config.root / file)) return slot;
  if (auto source = read_named_file(state, fence.opening, file)) {
    const Span all{0, source->text().size()};
    const Inclusion output{std::make_shared<const SourceText>(std::move(*source)), all};
    state.page.placements.back().pinned = {fence.opening, output.text(), all, "", output.source};
  }
  return slot;
}

}  // namespace galley
