#include "galley/source/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "galley/base/files.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using namespace scanning;

std::vector<std::string> syntax_hint(std::string_view line) {
  for (const std::string_view wide : {"“", "”", "‘", "’", "＝", "，", "【", "［", "\u3000"}) {
    if (line.find(wide) != nowhere && line.find(wide) < line.find('"')) {
      return {fmt::format("TOML needs ASCII quotes, spaces and punctuation, but this line has `{}`",
                          wide)};
    }
  }
  if (line.find('\\') != nowhere)
    return {"in double quotes `\\` escapes; write paths with `/`, and patterns in 'single quotes'"};
  if (line.find('=') == nowhere && line.find(':') != nowhere) return {"write `key = value`"};
  if (line.find('"') == nowhere && line.find('=') != nowhere)
    return {"text needs quotes, and a switch is `true` or `false`"};
  return {};
}

}  // namespace

TomlFile::TomlFile(const fs::path& path, std::string name, std::string code,
                   Diagnostics& diagnostics)
    : code_(std::move(code)), diagnostics_(diagnostics) {
  auto decoded = SourceText::decode(std::move(name), read_file(path));
  if (auto* fault = std::get_if<Diagnostic>(&decoded)) {
    diagnostics.push_back(std::move(*fault));
    return;
  }
  source_ = std::get<SourceText>(std::move(decoded));
  try {
    root_ = toml::parse(with_plain_spaces(excerpt_of(source_, {0, source_.text().size()})).text());
  } catch (const toml::parse_error& error) {
    report(error.source(),
           fmt::format("this is not valid TOML: {}", repair_utf8(error.description())),
           syntax_hint(locate(error.source()).line_text));
  }
}

Location TomlFile::locate(const toml::source_region& region) const {
  const auto offset_of = [&](toml::source_position position) {
    const Span line =
        source_.line_span(std::clamp(static_cast<int>(position.line), 1, source_.line_count()));
    std::size_t at = line.begin;
    for (toml::source_index column = 1; column < position.column && at < line.end; ++column) {
      at += code_point_at(source_.text(), at).size;
    }
    return at;
  };
  const std::size_t begin = offset_of(region.begin);
  return source_.locate({begin, std::max(begin, offset_of(region.end))});
}

void TomlFile::report(const toml::source_region& region, std::string message,
                      std::vector<std::string> notes) const {
  diagnostics_.push_back(error_at(locate(region), code_, std::move(message), std::move(notes)));
}

const toml::node* TomlTable::find(std::string_view key) {
  if (std::find(known_.begin(), known_.end(), key) == known_.end()) known_.emplace_back(key);
  return table_.get(key);
}

void TomlTable::expected(const toml::node& node, std::string_view key,
                         std::string_view what) const {
  file_.report(node.source(), fmt::format("`{}` must be {}", key, what));
}

void TomlTable::read(std::string_view key, std::string& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (node->is_string())
    target = node->as_string()->get();
  else
    expected(*node, key, "text in quotes");
}

void TomlTable::read(std::string_view key, bool& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (node->is_boolean())
    target = node->as_boolean()->get();
  else
    expected(*node, key, "true or false, without quotes");
}

void TomlTable::read(std::string_view key, double& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  const double value = node->is_number() ? node->value<double>().value_or(0) : 0;
  if (value > 0 && std::isfinite(value))
    target = value;
  else
    expected(*node, key, "a number above zero, without quotes");
}

void TomlTable::read(std::string_view key, int& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  const std::int64_t value = node->is_integer() ? node->as_integer()->get() : 0;
  if (value > 0 && value <= std::numeric_limits<int>::max())
    target = static_cast<int>(value);
  else
    expected(*node, key, "a whole number above zero, without quotes");
}

void TomlTable::read(std::string_view key, std::vector<std::string>& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (!node->is_array()) {
    return expected(*node, key,
                    fmt::format("a list, such as [\"{}\"]", node->value_or(std::string("…"))));
  }
  for (const toml::node& item : *node->as_array()) {
    if (item.is_string() && !item.as_string()->get().empty())
      target.push_back(item.as_string()->get());
    else
      expected(item, key, "a list of texts in quotes, none of them empty");
  }
}

std::optional<TomlTable> TomlTable::table(std::string_view key) {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (node->is_table()) return TomlTable(file_, *node->as_table(), fmt::format("[{}]", key));
  expected(*node, key, fmt::format("a table, which starts with the line [{}]", key));
  return std::nullopt;
}

void TomlTable::finish(std::string (*hint)(std::string_view)) const {
  for (const auto& [key, node] : table_) {
    if (std::find(known_.begin(), known_.end(), key.str()) != known_.end()) continue;
    const std::string elsewhere = hint == nullptr ? "" : hint(key.str());
    file_.report(
        key.source(), fmt::format("`{}` is not a key of {}", key.str(), name_),
        elsewhere.empty() ? suggestion(key.str(), known_, "the keys are") : std::vector{elsewhere});
  }
}

}  // namespace galley
