#include "galley/source/markdown/link_definitions.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <span>

#include "galley/base/html_scanner.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/markdown/lines.hpp"

namespace galley {
namespace {

/// The number of lines of the definition that starts `lines`; 0 if none does.
std::size_t take_definition(ParseState& state, std::span<const Span> lines) {
  constexpr std::size_t longest_definition = 8;
  std::string text;
  std::string definition;
  std::size_t taken = 0;
  for (std::size_t i = 0; i < std::min(lines.size(), longest_definition); ++i) {
    const std::string_view line = state.page.source.slice(lines[i]);
    if (line.starts_with('[') != (i == 0)) break;
    text.append(line).append("\n");
    // md4c consumes a definition, and writes a block for anything else.
    if (!contains(text, "]:") || !markdown_to_html(text).empty()) continue;
    definition = text;
    taken = i + 1;
  }
  if (taken == 0) return 0;
  std::size_t end = 1;
  while (definition[end] != ']') end += definition[end] == '\\' ? 2U : 1U;
  state.link_definitions.emplace(link_label(definition.substr(1, end - 1)), definition.substr(end));
  return taken;
}

}  // namespace

void take_link_definitions(ParseState& state, Block& block) {
  if (block.kind != Block::Kind::paragraph && block.kind != Block::Kind::heading) return;
  const SourceText& source = state.page.source;
  const int first_line = source.line_of(block.lines.front().begin);
  if (read_prefix(line_at(source, first_line)).footnote.size() > 0) return;
  std::span<const Span> rest(block.lines);
  while (const std::size_t taken = take_definition(state, rest)) rest = rest.subspan(taken);
  block.lines = std::vector(rest.begin(), rest.end());
  if (block.kind != Block::Kind::heading || !block.lines.empty()) return;
  // What seemed to underline a heading has no text above it.
  block.kind = block.level == 2 ? Block::Kind::rule : Block::Kind::paragraph;
  block.lines = {content_of(source, ++block.last_line)};
}

std::string link_label(std::string_view label) {
  utf8proc_uint8_t* folded = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(label.data()),
                   static_cast<utf8proc_ssize_t>(label.size()), &folded, UTF8PROC_CASEFOLD);
  std::string text = size < 0 ? std::string(label) : std::string(folded, folded + size);
  std::free(folded);
  std::erase_if(text, [](char c) { return is_one_of(c, " \t\n"); });
  return replace_all(text, no_break_space, "");
}

}  // namespace galley
