#include "galley/source/markdown/front_matter.hpp"

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/markdown/lines.hpp"

namespace galley {
namespace {

Excerpt scalar_of(const Excerpt& written) {
  const Excerpt value = trimmed(written);
  const char quote = byte_at(value.text(), 0);
  const std::size_t close = value.text().rfind(quote);
  if (!is_one_of(quote, "\"'") || close == 0)
    return trimmed(value.slice(0, value.text().find(" #")));
  const Excerpt inside = value.slice(1, close);
  return quote == '"' ? unescaped(unescaped(inside, '"'), '\\') : unescaped(inside, '\'', '\'');
}

/// The key of a `key: value` line; empty for another line.
std::string_view front_matter_key(std::string_view line, char separator) {
  const std::size_t end = line.find(separator);
  const std::string_view key = end == nowhere ? "" : trim_right(line.substr(0, end));
  return key.find_first_of(" \t") == nowhere ? key : "";
}

}  // namespace

FrontMatter read_front_matter(const SourceText& source) {
  int first = 1;
  while (first < source.line_count() && trim(line_at(source, first)).empty()) ++first;
  const std::string_view mark = trim(line_at(source, first));
  if (mark != "---" && mark != "+++") return {};
  const char separator = mark == "---" ? ':' : '=';

  FrontMatter matter;
  bool has_key = false;
  std::string_view key;
  for (int number = first + 1; number <= source.line_count(); ++number) {
    const Span span = source.line_span(number);
    const std::string_view line = source.slice(span);
    const std::string_view text = trim(line);
    if (text == mark || (text == "..." && mark == "---")) {
      matter.lines = number;
      return has_key || number == first + 1 ? matter : FrontMatter{};
    }
    // Prose or a fence shows that the mark was a rule, and what follows is to be checked.
    if (text.starts_with("```") || text.starts_with("~~~")) return {};
    if (text.empty() || is_one_of(line.front(), "#-[] \t")) {
      if (key == "title" && !text.empty() && is_blank(line.front())) {
        const Span words = trimmed(source.text(), span);
        if (!matter.title.text().empty()) matter.title.append(" ", {words.begin - 1, words.begin});
        matter.title.append(text, words);
      }
      continue;
    }
    key = front_matter_key(line, separator);
    if (key.empty() && (!has_key || !contains(line, separator))) return {};
    has_key = true;
    const Excerpt value =
        scalar_of(excerpt_of(source, {span.begin + line.find(separator) + 1, span.end}));
    if (key == "title" && !is_one_of(byte_at(value.text(), 0), ">|")) matter.title = value;
    if (key == "numbered") matter.numbered = !is_among(ascii_lower(value.text()), {"false", "no"});
  }
  return {};
}

}  // namespace galley
