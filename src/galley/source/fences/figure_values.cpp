#include "galley/source/fences/figure_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/source/fences/labels.hpp"

namespace galley::figure_toml {
namespace {

/// What an escape in a basic string stands for, and its size. `text` starts at the backslash.
std::pair<std::string, std::size_t> read_escape(std::string_view text) {
  // A backslash at the end of a line swallows the white space after it.
  if (is_space(code_point_at(text, 1).value))
    return {"", std::min(text.find_first_not_of(" \t\n", 1), text.size())};
  const std::size_t size = text[1] == 'u' ? 6 : text[1] == 'U' ? 10 : 2;
  return {toml::parse(fmt::format("a = \"{}\"", text.substr(0, size)))["a"].value_or(""), size};
}

/// Whether an escape is more likely the start of \theta, \beta, \frac, \rho or \nu.
bool eats_tex_command(std::string_view escape, std::string_view before) {
  if (escape.size() < 3 || !is_letter(static_cast<unsigned char>(escape[2]))) return false;
  const bool in_math = std::ranges::count(before, '$') % 2 == 1;
  return escape[1] == 'b' || escape[1] == 'f' || escape[1] == 'r' ||
         (in_math && (escape[1] == 't' || escape[1] == 'n'));
}

enum class Markup { none, markdown };

Excerpt trace_string(const TomlDocument& document, const toml::node& node, Markup markup) {
  const std::string& value = node.as_string()->get();
  const std::string_view text = document.text().text();
  std::size_t at = text.find_first_of("\"'", document.offset_of(node.source().begin));
  const char quote = text.at(at);
  const bool multiline = text.substr(at, 3) == std::string(3, quote);
  at += multiline ? 3 : 1;
  if (multiline && text.at(at) == '\n') ++at;

  // The parser has said how long the value is, which spares finding the closing quotes.
  Excerpt result;
  while (result.text().size() < value.size() && at < text.size()) {
    auto size = code_point_at(text, at).size;
    std::string piece(text.substr(at, size));
    if (quote == '"' && text[at] == '\\') {
      std::tie(piece, size) = read_escape(text.substr(at));
      if (markup == Markup::markdown && eats_tex_command(text.substr(at), result.text())) {
        document.report(
            error_at(document.locate(Span{at, at + size}), "figure-escape",
                     fmt::format("TOML reads {} as a control character", text.substr(at, size)),
                     {"in \"…\" a backslash starts an escape; write TeX in '…' or '''…'''"}));
      }
    }
    if (!piece.empty()) result.append(piece, document.text().origin(at, at + size));
    at += size;
  }
  if (result.text() == value) return result;
  document.report(error_at(document.locate(node.source()), "figure-syntax",
                           "this string cannot be traced to its source",
                           {"write it on one line, without escapes"}));
  return {};
}

}  // namespace

std::vector<const toml::node*> items(const toml::node* node) {
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  return map_each(*node->as_array(), [](const toml::node& item) { return &item; });
}

const toml::node* find_either(TomlTable& keys, std::string_view key, std::string_view other) {
  const auto* first = keys.find(key);
  const auto* second = keys.find(other);
  if (first != nullptr && second != nullptr) {
    keys.document().report(second->source(),
                           fmt::format("`{}` and `{}` are the same key", key, other),
                           {"keep one of them"});
  }
  return first != nullptr ? first : second;
}

LocatedText located(TomlTable& keys, std::string_view key) {
  const auto* node = keys.find(key);
  return node != nullptr ? located_of(keys, *node, key) : LocatedText{};
}

LocatedText located_of(const TomlTable& keys, const toml::node& node, std::string_view key) {
  const std::string text(trim(node.value_exact<std::string>().value_or("")));
  if (text.empty()) keys.expected(node, key, "a string that is not empty");
  return {text, keys.document().locate(node.source())};
}

std::optional<std::string> label(TomlTable& keys, std::string_view key) {
  const auto* node = keys.find(key);
  return node != nullptr ? label_of(keys, *node, key) : std::nullopt;
}

std::optional<std::string> label_of(const TomlTable& keys, const toml::node& node,
                                    std::string_view key) {
  if (node.is_string()) return shown_label(node.as_string()->get());
  keys.expected(node, key, "a string");
  return std::nullopt;
}

std::optional<double> number_of(const TomlTable& keys, const toml::node& node,
                                std::string_view key) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  const auto* real = node.as_floating_point();
  if (real != nullptr && std::isfinite(real->get())) return real->get();
  keys.expected(node, key, "a finite number");
  return std::nullopt;
}

Excerpt traced(TomlTable& keys, std::string_view key) {
  const auto* node = keys.find(key);
  if (node != nullptr && !node->is_string()) keys.expected(*node, key, "a string");
  if (node == nullptr || !node->is_string()) return {};
  return trace_string(keys.document(), *node, Markup::markdown);
}

void gather_labels(const TomlDocument& document, const toml::table& table,
                   std::vector<Excerpt>& labels) {
  for (const auto& [key, value] : table) {
    const bool is_label =
        is_among(key.str(), {"title", "xlabel", "ylabel", "label", "labels", "alt"});
    for (const toml::node* item : items(&value)) {
      if (item->is_table()) gather_labels(document, *item->as_table(), labels);
      if (is_label && item->is_string())
        labels.push_back(trace_string(document, *item, Markup::none));
    }
  }
}

}  // namespace galley::figure_toml
