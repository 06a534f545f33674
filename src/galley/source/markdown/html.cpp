#include "galley/source/markdown/html.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using namespace scanning;

std::size_t skip_name(std::string_view text, std::size_t at, std::string_view extra) {
  while (is_ascii_word(byte_at(text, at)) || is_one_of(byte_at(text, at), extra)) ++at;
  return at;
}

/// Reads the value that starts at `at`, and moves past it.
std::optional<Span> read_value(std::string_view text, std::size_t& at) {
  const bool quoted = is_one_of(byte_at(text, at), "\"'");
  const std::size_t begin = quoted ? at + 1 : at;
  const std::size_t end =
      quoted ? text.find(text[at], begin) : text.find_first_of(" \t\n\"'=<>`", begin);
  if (end == nowhere || (!quoted && end == begin)) return std::nullopt;
  at = quoted ? end + 1 : end;
  return Span{begin, end};
}

std::optional<char32_t> numbered_character(std::string_view digits) {
  const bool hexadecimal = is_one_of(byte_at(digits, 0), "xX");
  if (hexadecimal) digits.remove_prefix(1);
  std::uint32_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto read = std::from_chars(digits.data(), end, value, hexadecimal ? 16 : 10);
  if (digits.empty() || read.ptr != end) return std::nullopt;
  const bool valid = value > 0 && value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
  return valid ? static_cast<char32_t>(value) : U'\uFFFD';
}

/// Those that matter to reading a number, a name or a title. A browser resolves the others.
const std::map<std::string_view, char32_t>& named_characters() {
  static const std::map<std::string_view, char32_t> characters{
      {"amp", U'&'},         {"lt", U'<'},        {"gt", U'>'},        {"quot", U'"'},
      {"apos", U'\''},       {"nbsp", U'\u00A0'}, {"ensp", U'\u2002'}, {"emsp", U'\u2003'},
      {"thinsp", U'\u2009'}, {"ndash", U'–'},     {"mdash", U'—'},     {"minus", U'−'},
      {"plus", U'+'},        {"plusmn", U'±'},    {"pm", U'±'},        {"times", U'×'},
      {"divide", U'÷'},      {"middot", U'·'},    {"sdot", U'⋅'},      {"deg", U'°'},
      {"micro", U'µ'},       {"percnt", U'%'},    {"permil", U'‰'},    {"sup1", U'¹'},
      {"sup2", U'²'},        {"sup3", U'³'},      {"frac12", U'½'},    {"frac14", U'¼'},
      {"frac34", U'¾'},      {"le", U'≤'},        {"leq", U'≤'},       {"ge", U'≥'},
      {"geq", U'≥'},         {"ne", U'≠'},        {"asymp", U'≈'},     {"approx", U'≈'},
      {"infin", U'∞'},       {"hellip", U'…'},    {"prime", U'′'},     {"Prime", U'″'},
      {"lsquo", U'‘'},       {"rsquo", U'’'},     {"ldquo", U'“'},     {"rdquo", U'”'},
      {"larr", U'←'},        {"rarr", U'→'},      {"harr", U'↔'},      {"copy", U'©'},
      {"reg", U'®'},         {"trade", U'™'},     {"sect", U'§'},      {"vert", U'|'},
      {"dollar", U'$'},      {"euro", U'€'},      {"pound", U'£'},     {"yen", U'¥'},
      {"pi", U'π'},          {"mu", U'μ'},        {"Omega", U'Ω'},     {"Delta", U'Δ'}};
  return characters;
}

void note_attributes(ParseState& state, const HtmlTag& tag, node::Html& html) {
  for (const auto& [name, value] : tag.attributes) {
    const Excerpt text = decode_entities(html.html.slice(value.begin, value.end));
    if (text.text().empty()) continue;
    if (name == "id" || (name == "name" && tag.name == "a")) {
      state.page.anchors.push_back({Anchor::Kind::other, text.text(), {}, {}, text.origin(), {}});
    } else if (name == "src" || name == "href" || name == "poster") {
      html.links.push_back({state.page.links.size(), value});
      Link& link = state.page.links.emplace_back();
      link.span = text.origin();
      link.destination = text.text();
    }
  }
}

bool holds_code(std::string_view tag) {
  return tag == "code" || tag == "pre" || tag == "script" || tag == "style" || tag == "textarea";
}

/// Returns where the comment at `at` ends.
std::size_t note_comment(ParseState& state, const Excerpt& html, std::size_t at) {
  const std::string_view text = html.text();
  const std::size_t close = text.find("-->", at + 2);
  const std::size_t end = close == nowhere ? text.size() : close + 3;
  state.exempt.push_back(html.origin(at, end));
  if (is_own_comment(text.substr(at))) {
    state.error(html.origin(at, end), "galley-comment",
                "a `<!-- galley` comment must start its line, so this one is not read",
                {"put it on lines of its own"});
  } else if (close == nowhere) {
    state.error(html.origin(at, at + 4), "unclosed-html", "this comment is not closed in its block",
                {"start the comment on a line of its own, and end it with `-->`"});
  }
  return end;
}

}  // namespace

std::optional<HtmlTag> read_tag(std::string_view text, std::size_t offset) {
  std::size_t at = offset + (byte_at(text, offset + 1) == '/' ? 2 : 1);
  if (byte_at(text, offset) != '<' || !is_ascii_letter(byte_at(text, at))) return std::nullopt;
  at = skip_name(text, at, "-");
  HtmlTag tag{ascii_lower(part_of(text, {offset + 1, at})), {}, 0};
  while (true) {
    const std::size_t next = skip_spaces(text, at);
    if (has_at(text, next, ">") || has_at(text, next, "/>")) {
      tag.end = text.find('>', next) + 1;
      return tag;
    }
    if (next == at || !is_ascii_letter(byte_at(text, next))) return std::nullopt;
    at = skip_name(text, next, "-.:");
    std::string name = ascii_lower(part_of(text, {next, at}));
    if (byte_at(text, skip_spaces(text, at)) != '=') continue;
    at = skip_spaces(text, skip_spaces(text, at) + 1);
    const auto value = read_value(text, at);
    if (!value) return std::nullopt;
    tag.attributes.push_back({std::move(name), *value});
  }
}

bool is_own_comment(std::string_view text) {
  constexpr std::string_view word = "galley";
  if (!text.starts_with("<!--")) return false;
  const std::size_t at = skip_spaces(text, 4);
  const char next = byte_at(text, at + word.size());
  return ascii_lower(text.substr(at, word.size())) == word && !is_ascii_word(next) &&
         !is_one_of(next, "-'");
}

std::optional<std::string> decode_entity(std::string_view entity) {
  const std::string_view name = entity.substr(1, entity.size() - 2);
  if (name.starts_with('#')) {
    const auto character = numbered_character(name.substr(1));
    return character ? std::optional(to_utf8(*character)) : std::nullopt;
  }
  const auto known = named_characters().find(name);
  return known == named_characters().end() ? std::nullopt : std::optional(to_utf8(known->second));
}

Excerpt decode_entities(const Excerpt& text) {
  const std::string& bytes = text.text();
  if (bytes.find('&') == nowhere) return text;
  Excerpt decoded;
  std::size_t copied = 0;
  for (std::size_t at = bytes.find('&'); at != nowhere; at = bytes.find('&', at + 1)) {
    const std::size_t end = skip_name(bytes, at + 1, "#") + 1;
    if (byte_at(bytes, end - 1) != ';') continue;
    if (const auto characters = decode_entity(part_of(bytes, {at, end}))) {
      append_part(decoded, text, {copied, at});
      decoded.append(*characters, text.origin(at, end));
      copied = end;
    }
  }
  append_part(decoded, text, {copied, bytes.size()});
  return decoded;
}

Node read_html(ParseState& state, Excerpt html, bool block) {
  const Span span = html.origin();
  node::Html result{std::move(html), block, {}};
  const std::string text = ascii_lower(result.html.text());
  std::set<std::string> never_closed;
  for (std::size_t at = text.find('<'); at != nowhere; at = text.find('<', at)) {
    if (has_at(text, at, "<!--")) {
      at = note_comment(state, result.html, at);
      continue;
    }
    const auto tag = read_tag(text, at);
    at = tag ? tag->end : at + 1;
    if (!tag) continue;
    note_attributes(state, *tag, result);
    if (!holds_code(tag->name) || never_closed.contains(tag->name)) continue;
    if (const std::size_t close = text.find("</" + tag->name, at); close != nowhere) {
      state.exempt.push_back(result.html.origin(at, close));
      at = close;
    } else {
      never_closed.insert(tag->name);
    }
  }
  return {std::move(result), span, {}};
}

}  // namespace galley
