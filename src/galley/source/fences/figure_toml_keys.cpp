#include "galley/source/fences/figure_toml_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

#include "galley/base/text.hpp"

namespace galley::figure_toml {
namespace {

constexpr std::string_view literal_hint =
    "in \"…\" a backslash starts an escape; write TeX in '…' or '''…'''";

/// What an escape in a basic string stands for, and its size. `text` starts at the backslash.
std::pair<std::string, std::size_t> read_escape(std::string_view text) {
  constexpr std::string_view letters = "btnfr\"\\";
  constexpr std::string_view meanings = "\b\t\n\f\r\"\\";
  if (const auto index = letters.find(text[1]); index != std::string_view::npos) {
    return {std::string(1, meanings[index]), 2};
  }
  if (text[1] == 'u' || text[1] == 'U') {
    const auto digits = text.substr(2, text[1] == 'u' ? 4 : 8);
    std::uint32_t code = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
    return {to_utf8(code), 2 + digits.size()};
  }
  // A backslash at the end of a line swallows the white space after it.
  return {"", std::min(text.find_first_not_of(" \t\n", 1), text.size())};
}

/// Whether an escape is more likely the start of \theta, \beta, \frac, \rho or \nu.
bool eats_tex_command(std::string_view escape, std::string_view before) {
  if (escape.size() < 3 || !is_letter(static_cast<unsigned char>(escape[2]))) return false;
  const bool in_math = std::count(before.begin(), before.end(), '$') % 2 == 1;
  return escape[1] == 'b' || escape[1] == 'f' || escape[1] == 'r' ||
         (in_math && (escape[1] == 't' || escape[1] == 'n'));
}

}  // namespace

std::optional<toml::table> Fence::parse() {
  try {
    return toml::parse(body_.text());
  } catch (const toml::parse_error& error) {
    const std::string message(error.description());
    std::vector<std::string> notes;
    if (message.find("escape") != std::string::npos) notes.emplace_back(literal_hint);
    report(locate(error.source()), "figure-syntax", "this is not TOML: " + message, notes);
    return std::nullopt;
  }
}

std::size_t Fence::offset_of(toml::source_position position) const {
  const std::string& text = body_.text();
  std::size_t offset = 0;
  for (toml::source_index line = 1; line < position.line; ++line) {
    const auto end = text.find('\n', offset);
    if (end == std::string::npos) return text.size();
    offset = end + 1;
  }
  for (toml::source_index column = 1;
       column < position.column && offset < text.size() && text[offset] != '\n'; ++column) {
    offset += code_point_at(text, offset).size;
  }
  return offset;
}

Location Fence::locate(const toml::source_region& region) const {
  if (body_.text().empty()) return locate();
  const auto begin = std::min(offset_of(region.begin), body_.text().size() - 1);
  const auto line_end = std::min(body_.text().find('\n', begin), body_.text().size());
  const auto end = std::max(std::min(offset_of(region.end), line_end), begin + 1);
  return source_.locate(body_.origin(begin, end));
}

Excerpt Fence::excerpt(const toml::value<std::string>& value) {
  const std::string_view text = body_.text();
  std::size_t at = text.find_first_of("\"'", offset_of(value.source().begin));
  const char quote = text.at(at);
  const bool multiline = text.substr(at, 3) == std::string(3, quote);
  at += multiline ? 3 : 1;
  if (multiline && text.at(at) == '\n') ++at;

  // The parser has said how long the value is, which spares finding the closing quotes.
  Excerpt result;
  while (result.text().size() < value->size() && at < text.size()) {
    auto size = code_point_at(text, at).size;
    std::string piece(text.substr(at, size));
    if (quote == '"' && text[at] == '\\') {
      std::tie(piece, size) = read_escape(text.substr(at));
      if (eats_tex_command(text.substr(at), result.text())) {
        report(source_.locate(body_.origin(at, at + size)), "figure-escape",
               fmt::format("TOML reads {} as a control character", text.substr(at, size)),
               {std::string(literal_hint)});
      }
    }
    if (!piece.empty()) result.append(piece, body_.origin(at, at + size));
    at += size;
  }
  if (result.text() == *value) return result;
  report(locate(value.source()), "figure-syntax", "this string cannot be traced to its source",
         {"write it on one line, without escapes"});
  return {};
}

void Fence::report(Location location, std::string code, std::string message,
                   std::vector<std::string> notes) {
  faulty_ = true;
  diagnostics_.push_back(
      error_at(std::move(location), std::move(code), std::move(message), std::move(notes)));
}

const toml::node* Keys::find(std::string_view key) {
  known_.emplace_back(key);
  return table_.get(key);
}

const toml::node* Keys::find_either(std::string_view key, std::string_view other) {
  const auto* first = find(key);
  const auto* second = find(other);
  if (first != nullptr && second != nullptr) {
    fence_.report(fence_.locate(second->source()), "figure-value",
                  fmt::format("`{}` and `{}` are the same key", key, other), {"keep one of them"});
  }
  return first != nullptr ? first : second;
}

std::optional<bool> Keys::flag(std::string_view key) {
  const auto* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_boolean()) expected(*node, key, "true or false");
  return node->value_exact<bool>();
}

LocatedText Keys::mention(std::string_view key) {
  const auto* node = find(key);
  return node != nullptr ? mention_of(*node, key) : LocatedText{};
}

std::optional<std::string> Keys::text(std::string_view key) {
  const auto* node = find(key);
  return node != nullptr ? text_of(*node, key) : std::nullopt;
}

std::vector<const toml::node*> Keys::items(const toml::node* node) {
  std::vector<const toml::node*> result;
  if (node == nullptr) return result;
  if (!node->is_array()) return {node};
  for (const auto& item : *node->as_array()) result.push_back(&item);
  return result;
}

LocatedText Keys::mention_of(const toml::node& node, std::string_view key) {
  const auto* string = node.as_string();
  if (string == nullptr || trim(string->get()).empty()) {
    expected(node, key, "a string that is not empty");
    return {};
  }
  return {std::string(trim(string->get())), fence_.locate(node.source())};
}

std::optional<std::string> Keys::text_of(const toml::node& node, std::string_view key) {
  const auto* string = node.as_string();
  if (string == nullptr) {
    expected(node, key, "a string");
    return std::nullopt;
  }
  if (string->get().find("](=") != std::string::npos) {
    fence_.report(fence_.locate(node.source()), "claim-misplaced",
                  fmt::format("`{}` is plain text, so this claim would not be checked", key),
                  {"state it in the caption"});
  }
  return string->get();
}

std::optional<double> Keys::number_of(const toml::node& node, std::string_view key) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  const auto* real = node.as_floating_point();
  if (real != nullptr && std::isfinite(real->get())) return real->get();
  expected(node, key, "a finite number");
  return std::nullopt;
}

std::optional<std::size_t> Keys::choice_of(const toml::node& node, std::string_view key,
                                           std::span<const std::string_view> choices) {
  const auto word = node.value_exact<std::string>().value_or("");
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  const std::vector<std::string> words(choices.begin(), choices.end());
  std::vector<std::string> notes;
  if (const auto near = nearest(word, words)) notes.push_back("did you mean \"" + *near + "\"?");
  fence_.report(fence_.locate(node.source()), "figure-value",
                fmt::format("`{}` must be one of \"{}\"", key, join(words, "\", \"")), notes);
  return std::nullopt;
}

void Keys::expected(const toml::node& node, std::string_view key, std::string_view what) {
  fence_.report(fence_.locate(node.source()), "figure-value",
                fmt::format("`{}` must be {}", key, what));
}

void Keys::finish() {
  if (std::exchange(finished_, true)) return;
  for (const auto& [key, value] : table_) {
    if (std::find(known_.begin(), known_.end(), key.str()) != known_.end()) continue;
    const auto near = nearest(key.str(), known_);
    std::vector<std::string> notes{near ? "did you mean `" + *near + "`?"
                                        : "its keys are " + join(known_, ", ")};
    if (key.str() == "id" || key.str() == "caption" || key.str() == "alt") {
      notes = {"write it above the first [[…]] line; what follows that line belongs to it"};
    }
    fence_.report(fence_.locate(key.source()), "unknown-key",
                  fmt::format("{} has no key `{}`", owner_, key.str()), notes);
  }
}

}  // namespace galley::figure_toml
