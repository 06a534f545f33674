#include "galley/source/markdown/html.hpp"

#include <fmt/format.h>

#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/markdown/inline_scan.hpp"

namespace galley {
namespace {

void note_attributes(ParseState& state, const HtmlToken& tag, node::Html& html) {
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

void note_comment(ParseState& state, std::string_view comment, Span span) {
  state.exempt.push_back(span);
  if (is_own_comment(comment)) {
    state.error(span, "galley-comment",
                "a `<!-- galley` comment must start its line, so this one is not read",
                {"put it on lines of its own"});
  } else if ((comment.starts_with("<!--=") ||
              (comment.starts_with("<!-- =") && is_ascii_letter(byte_at(comment, 6)))) &&
             expression_in_comment(comment, {0, comment.size()})) {
    state.error(
        span, "claim-malformed", "this looks like a claim, but no number stands just before it",
        {"write `0.75 m<!--=EXPRESSION-->` on one line, in Markdown text and not in an HTML block"});
  } else if (!comment.ends_with("-->")) {
    state.error(span, "unclosed-html", "this comment is not closed in its block",
                {"start the comment on a line of its own, and end it with `-->`"});
  }
}

void note_tag(ParseState& state, const HtmlToken& tag, std::string_view written, Span span) {
  if (!written.ends_with('>')) {
    state.error(span, "unclosed-html", "this tag has no end, and hides what follows",
                {"close its quotes, and end it with `>`; for a plain sign, write `&lt;`"});
  } else if (hides_its_content(tag.name)) {
    std::vector<Span>& open = state.open_elements[tag.name];
    // Only SVG, where a title may stand, has tags that close themselves.
    const bool closes_itself = tag.name == "title" && written.ends_with("/>");
    if (tag.kind == HtmlToken::Kind::start_tag && !closes_itself) open.push_back(span);
    if (tag.kind == HtmlToken::Kind::end_tag && !open.empty()) open.pop_back();
    if (tag.kind == HtmlToken::Kind::end_tag && is_code_element(tag.name)) open.clear();
  }
}

}  // namespace

bool is_own_comment(std::string_view text) {
  constexpr std::string_view word = "galley";
  if (!text.starts_with("<!--")) return false;
  const std::size_t at = skip_spaces(text, 4);
  const char next = byte_at(text, at + word.size());
  return ascii_lower(text.substr(at, word.size())) == word && !is_ascii_word(next) &&
         !is_one_of(next, "-'");
}

bool hides_its_content(std::string_view element) {
  return is_among(element, {"audio", "canvas", "datalist", "details", "dialog", "iframe", "noembed",
                            "noframes", "noscript", "object", "plaintext", "script", "select",
                            "style", "template", "textarea", "title", "video", "xmp"});
}

node::Html read_html(ParseState& state, Excerpt html) {
  node::Html result{std::move(html), false, {}};
  HtmlScanner scanner;
  Span code;
  for (const HtmlToken& token : scanner.scan(result.html.text())) {
    const std::string_view written = part_of(result.html.text(), token.span);
    const Span span = result.html.origin(token.span.begin, token.span.end);
    if (!token.in_code) {
      state.exempt.push_back(code);
      code = {span.end, span.end};
    }
    code.end = span.end;
    if (token.kind == HtmlToken::Kind::comment) note_comment(state, written, span);
    if (token.name.empty()) continue;
    note_tag(state, token, written, span);
    note_attributes(state, token, result);
  }
  if (!scanner.in_code()) state.exempt.push_back(code);
  return result;
}

void report_open_elements(ParseState& state) {
  for (const auto& [name, tags] : state.open_elements) {
    if (tags.empty()) continue;
    state.error(tags.front(), "unclosed-html",
                "this is never closed, and hides the rest of the file",
                {fmt::format("end it with `</{}>`; to show the tag, put it in `code`", name)});
  }
}

}  // namespace galley
