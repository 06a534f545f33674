#include "galley/source/markdown/claims.hpp"

#include <algorithm>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/tex_parts.hpp"

namespace galley {
namespace {

using namespace scanning;

constexpr std::size_t surrounding_bytes = 64;

/// What a tag adds to the number beside it.
std::string_view reading_of(const node::Html& html) {
  const std::string tag = ascii_lower(html.html.text());
  if (tag.starts_with("<br")) return "\n";
  return tag == "<sup>" ? "^" : "";
}

void append_reading(Excerpt& text, const Node& node) {
  if (const auto* run = node.as<node::Text>()) {
    append_part(text, run->text, {0, run->text.text().size()});
  } else if (const auto* math = node.as<node::Math>()) {
    text.append("$", {node.span.begin, node.span.begin + 1});
    append_part(text, math->tex, {0, math->tex.text().size()});
    text.append("$", {node.span.end - 1, node.span.end});
  } else if (const auto* code = node.as<node::Code>()) {
    const std::size_t padding =
        (node.span.size() - std::min(node.span.size(), code->code.size())) / 2;
    text.append(code->code, {node.span.begin + padding, node.span.end - padding});
  } else if (const auto* html = node.as<node::Html>(); html && !reading_of(*html).empty()) {
    text.append(reading_of(*html), node.span);
  } else if (node.as<node::Break>()) {
    text.append(" ", node.span);
  }
  for (const Node& child : node.children) append_reading(text, child);
}

/// A block as a reader sees it, and where its claims are in that.
struct Reading {
  struct Place {
    std::size_t claim = 0;
    Span own;
  };

  std::string seen;
  std::vector<Place> places;

  void add(const Node& node) {
    const std::size_t begin = seen.size();
    if (const auto* math = node.as<node::Math>()) return add_formula(*math);
    if (const auto* run = node.as<node::Text>()) seen += run->text.text();
    if (const auto* code = node.as<node::Code>()) seen += code->code;
    if (const auto* html = node.as<node::Html>()) seen += reading_of(*html);
    if (const auto* line_break = node.as<node::Break>()) seen += line_break->hard ? '\n' : ' ';
    if (node.as<node::Citation>()) seen += "[@]";
    for (const Node& child : node.children) add(child);
    if (const auto* claim = node.as<node::Claim>())
      places.push_back({claim->index, {begin, seen.size()}});
  }

  void add_formula(const node::Math& math) {
    if (math.display) seen += '\n';
    seen += '$';
    for (const auto [span, claim] : tex_parts(math)) {
      if (claim != nullptr)
        places.push_back({claim->index, {seen.size(), seen.size() + span.size()}});
      seen += part_of(math.tex.text(), span);
    }
    seen += '$';
    if (math.display) seen += '\n';
  }
};

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

Span window_around(std::string_view seen, Span own) {
  Span window{own.begin - std::min(own.begin, surrounding_bytes),
              std::min(seen.size(), own.end + surrounding_bytes)};
  while (window.begin < own.begin && continues_character(seen[window.begin])) ++window.begin;
  while (window.end > own.end && continues_character(byte_at(seen, window.end))) --window.end;
  return window;
}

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
  if (text.text().find('\n') == nowhere) return text;
  Excerpt line;
  for (std::size_t at = 0; at < text.text().size(); ++at) {
    line.append(text.text()[at] == '\n' ? " " : text.text().substr(at, 1), text.origin(at, at + 1));
  }
  return line;
}

Excerpt read_claim_text(const std::vector<Node>& inlines, Span span) {
  Excerpt text;
  for (const Node& node : inlines) append_reading(text, node);
  if (text.text().empty()) text.append("", {span.begin, span.begin});
  return text;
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
  const Span window = window_around(seen, own);
  claim.before = part_of(seen, {window.begin, own.begin});
  claim.after = part_of(seen, {own.end, window.end});
}

void note_surroundings(std::vector<Claim>& claims, const std::vector<Node>& inlines) {
  Reading reading;
  for (const Node& node : inlines) reading.add(node);
  for (const auto& [index, own] : reading.places)
    note_surroundings(claims[index], reading.seen, own);
}

}  // namespace galley
