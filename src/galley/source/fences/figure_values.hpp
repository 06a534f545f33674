#pragma once

#include "galley/model/figure_spec.hpp"
#include "galley/source/toml_reader.hpp"

/// The kinds of value that the keys of a `table` or `chart` fence take.
namespace galley::figure_toml {

/// The items of a list; any other value is a list of one.
std::vector<const toml::node*> items(const toml::node* node);
/// For a key with two spellings, of which only one may be used.
const toml::node* find_either(TomlTable& keys, std::string_view key, std::string_view other);

/// A name or expression, which a later stage may have to point at.
LocatedText located(TomlTable& keys, std::string_view key);
LocatedText located_of(const TomlTable& keys, const toml::node& node, std::string_view key);
/// A label as it is shown, with only the text of each claim.
std::optional<std::string> label(TomlTable& keys, std::string_view key);
std::optional<std::string> label_of(const TomlTable& keys, const toml::node& node,
                                    std::string_view key);
std::optional<double> number_of(const TomlTable& keys, const toml::node& node,
                                std::string_view key);
/// A string, each byte of which knows where it was written.
Excerpt traced(TomlTable& keys, std::string_view key);
/// Adds each label in `table`, at any depth, as it is written.
void gather_labels(const TomlDocument& document, const toml::table& table,
                   std::vector<Excerpt>& labels);

}  // namespace galley::figure_toml
