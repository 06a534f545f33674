#include "galley/base/html_scanner.hpp"

#include <md4c-html.h>

#include <algorithm>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

std::size_t skip_name(std::string_view text, std::size_t at, std::string_view extra) {
  while (is_ascii_word(byte_at(text, at)) || is_one_of(byte_at(text, at), extra)) ++at;
  return at;
}

/// The `<name` or `</name` at `offset`.
std::optional<HtmlToken> read_tag_name(std::string_view text, std::size_t offset) {
  const bool closes = has_at(text, offset, "</");
  const std::size_t begin = offset + (closes ? 2 : 1);
  if (byte_at(text, offset) != '<' || !is_ascii_letter(byte_at(text, begin))) return std::nullopt;
  const std::size_t end = skip_name(text, begin, "-");
  return HtmlToken{closes ? HtmlToken::Kind::end_tag : HtmlToken::Kind::start_tag,
                   {offset, end},
                   ascii_lower(part_of(text, {begin, end}))};
}

/// Reads the value that starts at `at`, and moves past it.
std::optional<Span> read_attribute_value(std::string_view text, std::size_t& at) {
  const bool quoted = is_one_of(byte_at(text, at), "\"'");
  const std::size_t begin = quoted ? at + 1 : at;
  const std::size_t end =
      quoted ? text.find(text[at], begin) : text.find_first_of(" \t\n\"'=<>`", begin);
  if (end == nowhere || (!quoted && end == begin)) return std::nullopt;
  at = quoted ? end + 1 : end;
  return Span{begin, end};
}

/// Where a browser ends a malformed tag: past the first `>` that is in no quoted value.
std::size_t malformed_tag_end(std::string_view html, std::size_t at) {
  for (; at < html.size(); ++at) {
    if (html[at] == '>') return at + 1;
    if (is_one_of(html[at], "\"'") && html[at - 1] == '=')
      at = std::min(html.find(html[at], at + 1), html.size());
  }
  return html.size();
}

/// md4c's table of names is open only to its HTML writer, so the entity is read as a document.
std::string decode_entity(std::string_view entity) {
  const std::string html = markdown_to_html(entity);
  const std::size_t begin = std::string_view("<p>").size();
  std::string text(part_of(html, {begin, html.rfind("</p>")}));
  for (const auto& [escape, character] :
       {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}}) {
    text = replace_all(text, escape, character);
  }
  return text;
}

}  // namespace

std::optional<HtmlToken> read_tag(std::string_view text, std::size_t offset) {
  auto tag = read_tag_name(text, offset);
  if (!tag) return std::nullopt;
  for (std::size_t& at = tag->span.end;;) {
    const std::size_t next = skip_spaces(text, at);
    const bool opens = tag->kind == HtmlToken::Kind::start_tag;
    if (has_at(text, next, ">") || (opens && has_at(text, next, "/>"))) {
      at = text.find('>', next) + 1;
      return tag;
    }
    const char first = byte_at(text, next);
    if (!opens || next == at || !(is_ascii_letter(first) || is_one_of(first, "_:"))) break;
    at = skip_name(text, next, "-.:");
    std::string name = ascii_lower(part_of(text, {next, at}));
    if (byte_at(text, skip_spaces(text, at)) != '=') continue;
    at = skip_spaces(text, skip_spaces(text, at) + 1);
    const auto value = read_attribute_value(text, at);
    if (!value) break;
    tag->attributes.push_back({std::move(name), *value});
  }
  return std::nullopt;
}

bool is_code_element(std::string_view name) {
  return is_among(name, {"code", "pre", "kbd", "samp", "tt", "script", "style", "textarea"});
}

HtmlToken HtmlScanner::token_at(std::string_view html, std::size_t at) const {
  const HtmlToken text{HtmlToken::Kind::text, {at, std::min(html.find('<', at + 1), html.size())}};
  auto tag = read_tag_name(html, at);
  // These hold no markup but their own end tag.
  if (is_among(code_element_, {"script", "style", "textarea"}) &&
      (!tag || tag->name != code_element_)) {
    return text;
  }
  if (has_at(html, at, "<!--"))
    return {HtmlToken::Kind::comment, {at, std::min(html.find("-->", at), html.size() - 3) + 3}};
  if (has_at(html, at, "<!") || has_at(html, at, "<?"))
    return {HtmlToken::Kind::declaration, {at, malformed_tag_end(html, at)}};
  if (!tag) return text;
  tag->span.end = malformed_tag_end(html, at);
  return read_tag(html, at).value_or(*tag);
}

std::vector<HtmlToken> HtmlScanner::scan(std::string_view html) {
  std::vector<HtmlToken> tokens;
  for (std::size_t at = 0; at < html.size(); at = tokens.back().span.end) {
    HtmlToken& token = tokens.emplace_back(token_at(html, at));
    token.in_code = in_code();
    if (token.kind == HtmlToken::Kind::end_tag && token.name == code_element_) {
      code_element_.clear();
    } else if (token.kind == HtmlToken::Kind::start_tag && !in_code() &&
               is_code_element(token.name) && !part_of(html, token.span).ends_with("/>")) {
      code_element_ = token.name;
    }
  }
  return tokens;
}

std::string markdown_to_html(std::string_view markdown) {
  std::string html;
  const auto collect = [](const MD_CHAR* text, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(text, size);
  };
  md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), collect, &html, 0, 0);
  return html;
}

Excerpt decode_entities(const Excerpt& text) {
  const std::string& bytes = text.text();
  if (!contains(bytes, '&')) return text;
  Excerpt decoded;
  std::size_t copied = 0;
  for (std::size_t at = bytes.find('&'); at != nowhere; at = bytes.find('&', at + 1)) {
    const std::size_t end = skip_name(bytes, at + 1, "#") + 1;
    if (byte_at(bytes, end - 1) != ';' || contains(part_of(bytes, {at, end}), '_')) continue;
    decoded.append(text, {copied, at});
    decoded.append(decode_entity(part_of(bytes, {at, end})), text.origin(at, end));
    copied = end;
  }
  decoded.append(text, {copied, bytes.size()});
  return decoded;
}

std::string decode_entities(std::string_view text) {
  return decode_entities(Excerpt(text, {0, text.size()})).text();
}

}  // namespace galley
