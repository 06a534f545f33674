#include "galley/source/markdown/claims.hpp"

#include <algorithm>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/tree.hpp"
#include "galley/source/markdown/inline_scan.hpp"

namespace galley {
namespace {

constexpr std::size_t surrounding_bytes = 64;

/// What a tag adds to the number beside it.
std::string_view reading_of(const node::Html& html) {
  const std::string tag = ascii_lower(html.html.text());
  if (tag.starts_with("<br")) return "\n";
  return tag == "<sup>" ? "^" : "";
}

/// Inlines as a reader sees them, and where their claims are in that.
struct Reading {
  Excerpt seen;
  std::vector<std::pair<std::size_t, Span>> claims;
  bool in_prose;  ///< A claim's own text is one line, and leaves out citations.

  Reading(const std::vector<Node>& inlines, InlineKind kind) : in_prose(kind == InlineKind::prose) {
    for (const Node& node : inlines) add(node);
  }

  void add(const Node& node) {
    const std::size_t begin = seen.text().size();
    const Span span = node.span;
    if (const auto* math = node.as<node::Math>()) add_formula(*math, span);
    if (const auto* run = node.as<node::Text>()) seen.append(run->text);
    if (const auto* code = node.as<node::Code>()) {
      const std::size_t padding = (span.size() - std::min(span.size(), code->code.size())) / 2;
      seen.append(code->code, {span.begin + padding, span.end - padding});
    }
    if (const auto* html = node.as<node::Html>(); html && !reading_of(*html).empty())
      seen.append(reading_of(*html), span);
    if (const auto* line_break = node.as<node::Break>())
      seen.append(line_break->hard && in_prose ? "\n" : " ", span);
    if (node.as<node::Citation>() && in_prose) seen.append("[@]", span);
    for (const Node& child : node.children) add(child);
    if (const auto* claim = node.as<node::Claim>())
      claims.push_back({claim->index, {begin, seen.text().size()}});
  }

  void add_formula(const node::Math& math, Span whole) {
    seen.append(math.display && in_prose ? "\n$" : "$", {whole.begin, whole.begin + 1});
    for (const auto [span, claim] : tex_parts(math)) {
      const std::size_t begin = seen.text().size();
      if (claim != nullptr) claims.push_back({claim->index, {begin, begin + span.size()}});
      seen.append(math.tex, span);
    }
    seen.append(math.display && in_prose ? "$\n" : "$", {whole.end - 1, whole.end});
  }
};

/// Where the group that opens at `open` closes, or `nowhere`.
std::size_t find_group_end(std::string_view tex, std::size_t open) {
  if (byte_at(tex, open) != '{') return nowhere;
  int depth = 0;
  for (std::size_t at = open; at < tex.size() && !has_at(tex, at, "\\href"); ++at) {
    if (tex[at] == '\\')
      ++at;
    else if (tex[at] == '{')
      ++depth;
    else if (tex[at] == '}' && --depth == 0)
      return at;
  }
  return nowhere;
}

/// Where the TeX from `at` next has a `\href` that is not commented out.
std::size_t find_href(std::string_view tex, std::size_t at) {
  for (; at < tex.size(); ++at) {
    if (has_at(tex, at, "\\href")) return at;
    if (tex[at] == '\\')
      ++at;
    else if (tex[at] == '%')
      at = std::min(tex.find('\n', at), tex.size());
  }
  return nowhere;
}

}  // namespace

Excerpt read_expression(const Excerpt& written) {
  const Excerpt text = trimmed(with_plain_spaces(written));
  if (!contains(text.text(), '\n')) return text;
  Excerpt line;
  for (std::size_t at = 0; at < text.text().size(); ++at) {
    line.append(text.text()[at] == '\n' ? " " : text.text().substr(at, 1), text.origin(at, at + 1));
  }
  return line;
}

Excerpt read_claim_text(const std::vector<Node>& inlines, Span span) {
  const Excerpt text = Reading(inlines, InlineKind::claim_text).seen;
  return text.text().empty() ? Excerpt("", {span.begin, span.begin}) : text;
}

node::Math read_math(ParseState& state, const Excerpt& tex) {
  node::Math math;
  math.tex = trimmed(tex);
  const std::string& text = math.tex.text();
  for (std::size_t at = find_href(text, 0); at != nowhere; at = find_href(text, at + 1)) {
    const std::size_t open = skip_spaces(text, at + std::string_view("\\href").size());
    const std::size_t close = find_group_end(text, open);
    if (close == nowhere) continue;
    const std::size_t equals = skip_spaces(text, open + 1);
    const std::size_t text_open = skip_spaces(text, close + 1);
    const std::size_t text_close = find_group_end(text, text_open);
    if (text[equals] != '=' || text_close == nowhere) continue;

    math.claims.push_back(
        {state.page.claims.size(), {at, text_close + 1}, {text_open + 1, text_close}});
    Claim& claim = state.page.claims.emplace_back();
    claim.span = math.tex.origin(at, text_close + 1);
    claim.text_span = math.tex.origin(text_open + 1, text_close);
    claim.text = math.tex.slice(text_open + 1, text_close);
    claim.expression = read_expression(unescaped(math.tex.slice(equals + 1, close), '_'));
    claim.in_math = true;
    state.exempt.push_back(math.tex.origin(at, close));
    at = text_close;
  }
  return math;
}

void note_surroundings(Claim& claim, std::string_view seen, Span own) {
  Span window{own.begin - std::min(own.begin, surrounding_bytes),
              std::min(seen.size(), own.end + surrounding_bytes)};
  while (window.begin < own.begin && continues_character(seen[window.begin])) ++window.begin;
  while (window.end > own.end && continues_character(byte_at(seen, window.end))) --window.end;
  claim.before = part_of(seen, {window.begin, own.begin});
  claim.after = part_of(seen, {own.end, window.end});
}

void note_surroundings(std::vector<Claim>& claims, const std::vector<Node>& inlines) {
  const Reading reading(inlines, InlineKind::prose);
  for (const auto& [index, own] : reading.claims)
    note_surroundings(claims[index], reading.seen.text(), own);
}

}  // namespace galley
