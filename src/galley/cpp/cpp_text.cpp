#include "galley/cpp/cpp_text.hpp"

#include <algorithm>

#include "galley/base/scanning.hpp"

namespace galley {
namespace {

using namespace scanning;

std::size_t past(std::string_view code, std::string_view mark, std::size_t from) {
  const std::size_t at = code.find(mark, from);
  return at == nowhere ? code.size() : at + mark.size();
}

/// Where what starts at `at` ends: at `close`, or else with its line. A backslash escapes either.
std::size_t end_on_line(std::string_view code, std::size_t at, char close) {
  for (++at; at < code.size() && code[at] != '\n'; ++at) {
    if (code[at] == close) return at + 1;
    if (code[at] == '\\') ++at;
  }
  return std::min(at, code.size());
}

std::size_t end_of_word(std::string_view code, std::size_t at) {
  const bool number = is_ascii_digit(code[at]);
  while (is_ascii_word(byte_at(code, at)) || (number && byte_at(code, at) == '\'')) ++at;
  return at;
}

std::size_t end_of_raw_string(std::string_view code, std::size_t quote) {
  constexpr std::size_t longest_delimiter = 16;
  const std::string_view start = code.substr(quote + 1, longest_delimiter + 1);
  const std::size_t open = start.find('(');
  if (open == nowhere) return end_on_line(code, quote, '"');
  return past(code, ")" + std::string(start.substr(0, open)) + "\"", quote + open + 2);
}

}  // namespace

std::string without_comments_and_literals(std::string_view code) {
  std::string bare(code);
  for (std::size_t at = 0; at < code.size();) {
    std::size_t end = at;
    if (is_ascii_word(code[at])) {
      at = end = end_of_word(code, at);
      if (code[at - 1] == 'R' && byte_at(code, at) == '"') end = end_of_raw_string(code, at);
    } else if (has_at(code, at, "//")) {
      end = end_on_line(code, at, '\n');
    } else if (has_at(code, at, "/*")) {
      end = past(code, "*/", at + 2);
    } else if (code[at] == '"' || code[at] == '\'') {
      end = end_on_line(code, at, code[at]);
    } else {
      ++at;
    }
    for (; at < end; ++at) {
      if (bare[at] != '\n') bare[at] = ' ';
    }
  }
  return bare;
}

bool defines_main(std::string_view code) {
  if (code.find("main") == nowhere) return false;
  const std::string bare = without_comments_and_literals(code);
  int depth = 0;
  std::string_view previous;
  for (std::size_t at = skip_spaces(bare, 0); at < bare.size(); at = skip_spaces(bare, at)) {
    const std::size_t end = is_ascii_word(bare[at]) ? end_of_word(bare, at) : at + 1;
    const std::string_view token = part_of(bare, {at, end});
    if (token == "{") ++depth;
    if (token == "}") --depth;
    if (token == "main" && depth == 0 && byte_at(bare, skip_spaces(bare, end)) == '(' &&
        (previous == "int" || previous == "auto" || previous == "signed" ||
         previous == "int32_t")) {
      return true;
    }
    previous = token;
    at = end;
  }
  return false;
}

}  // namespace galley
