#include "galley/render/site/publishing_lines.hpp"

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/render/html/addresses.hpp"

namespace galley {
namespace {

/// The last token of `f(…)`, `Type name(…)`, `object.f(…)` or the like that starts here.
std::size_t end_of_call(const TokenRun& code, std::size_t at) {
  std::size_t open = at + 1;
  if (is_among(code[open], {".", "->"})) ++open;
  if (code.is_name(open)) ++open;
  return is_among(code[open], {"(", "{"}) ? code.partner(open) : at;
}

}  // namespace

int first_line_of(const Snippet& snippet) {
  return snippet.code_source().line_of(snippet.code.origin().begin);
}

PublishingLines::Code::Code(const std::string& text) : tokens(code_only(tokenize(text))) {
  std::vector<std::size_t> open_blocks{tokens.size()};
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (at == open_blocks.back()) open_blocks.pop_back();
    scope_ends.push_back(open_blocks.back());
    if (tokens[at] == "{" && tokens.partner(at) > at) open_blocks.push_back(tokens.partner(at));
    if (!tokens.is_word(at)) continue;
    const bool is_member = is_among(tokens[at - 1], {".", "->"});
    // A lab's controls and readouts publish too.
    const bool publishes = (tokens[at - 2] == "book" && tokens[at - 1] == "::") ||
                           is_among(tokens[at], {"value", "table", "show", "BOOK_VALUES"});
    if (is_member || !publishes) continue;
    const int last = tokens.token(end_of_call(tokens, at)).line;
    for (int line = tokens.token(at).line; line <= last; ++line) calls[line].push_back(at);
  }
}

const std::vector<std::size_t>& PublishingLines::Code::places_of(std::string_view token) {
  static const std::vector<std::size_t> none;
  if (places.empty()) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens.is_word(at) || tokens[at].starts_with('"')) places[tokens[at]].push_back(at);
    }
  }
  const auto found = places.find(token);
  return found == places.end() ? none : found->second;
}

PublishingLines::Code& PublishingLines::code_of(std::size_t snippet) {
  return code_.try_emplace(snippet, chapter_.snippets[snippet].code.text()).first->second;
}

void PublishingLines::add_call(std::size_t snippet, std::size_t at, std::set<Line>& lines) {
  const TokenRun& tokens = code_of(snippet).tokens;
  const int last = tokens.token(end_of_call(tokens, at)).line;
  for (int line = tokens.token(at).line; line <= last; ++line) lines.emplace(snippet, line);
}

void PublishingLines::add_table_uses(std::size_t snippet, std::size_t variable,
                                     std::set<Line>& lines) {
  const std::string name(code_of(snippet).tokens[variable]);
  const auto add_uses = [&](std::size_t index, std::size_t begin, std::size_t end) {
    Code& code = code_of(index);
    const std::vector<std::size_t>& places = code.places_of(name);
    for (auto at = std::ranges::lower_bound(places, begin); at != places.end() && *at < end; ++at) {
      if (!is_among(code.tokens[*at - 1], {".", "->", "::"})) add_call(index, *at, lines);
    }
  };
  const std::size_t end = code_of(snippet).scope_ends[variable];
  add_uses(snippet, variable, end);
  if (end < code_of(snippet).tokens.size()) return;
  // The snippets that continue this one may add rows too.
  for (std::size_t next = snippet + 1; next < chapter_.snippets.size(); ++next) {
    const Snippet& later = chapter_.snippets[next];
    if (later.kind != Snippet::Kind::statements) continue;
    if (!later.continues || later.norun || !later.fails.empty()) break;
    add_uses(next, 0, code_of(next).tokens.size());
  }
}

std::set<PublishingLines::Line> PublishingLines::lines_naming(std::size_t snippet,
                                                              std::string name) {
  Code& code = code_of(snippet);
  std::set<Line> lines;
  for (; !name.empty() && lines.empty(); name.pop_back()) {
    for (const std::size_t at : code.places_of('"' + name + '"'))
      lines.emplace(snippet, code.tokens.token(at).line);
  }
  if (!lines.empty()) return lines;
  const std::size_t count = split_lines(chapter_.snippets[snippet].code.text()).size();
  for (std::size_t line = 1; line <= count; ++line) lines.emplace(snippet, static_cast<int>(line));
  return lines;
}

std::set<PublishingLines::Line> PublishingLines::of(const Use& use) {
  const std::size_t index = use.origin.snippet;
  const Snippet& snippet = chapter_.snippets[index];
  if (!is_in_code(snippet, use.origin))
    return lines_naming(index, use.table.empty() ? use.name : use.table);
  const int line = use.origin.line - first_line_of(snippet) + 1;
  std::set<Line> lines{{index, line}};
  const TokenRun& tokens = code_of(index).tokens;
  for (const std::size_t call : value_in(code_of(index).calls, line)) {
    add_call(index, call, lines);
    if (use.table.empty() || tokens[call] != "table") continue;
    // `book::table runs(…)`, or `auto runs = book::table(…)`.
    const std::size_t equals = tokens[call - 1] == "::" ? call - 3 : call - 1;
    if (tokens.is_name(call + 1)) {
      add_table_uses(index, call + 1, lines);
    } else if (tokens[equals] == "=" && tokens.is_name(equals - 1)) {
      add_table_uses(index, equals - 1, lines);
    }
  }
  return lines;
}

}  // namespace galley
