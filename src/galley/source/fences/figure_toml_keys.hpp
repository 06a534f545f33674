#pragma once

#include <toml++/toml.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "galley/base/diagnostic.hpp"
#include "galley/base/source_text.hpp"
#include "galley/model/figure_spec.hpp"

namespace galley::figure_toml {

/// The TOML in a fence, and the way back from its values to the chapter.
class Fence {
 public:
  Fence(const SourceText& source, Span opening, const Excerpt& body, Diagnostics& diagnostics)
      : source_(source), opening_(opening), body_(body), diagnostics_(diagnostics) {}

  /// Nothing after a syntax error, which is reported.
  std::optional<toml::table> parse();

  [[nodiscard]] Location locate() const { return source_.locate(opening_); }
  [[nodiscard]] Location locate(const toml::source_region& region) const;
  /// A string's value, each byte of which knows where it was written.
  Excerpt excerpt(const toml::value<std::string>& value);

  void report(Location location, std::string code, std::string message,
              std::vector<std::string> notes = {});
  [[nodiscard]] bool faulty() const { return faulty_; }

 private:
  [[nodiscard]] std::size_t offset_of(toml::source_position position) const;

  const SourceText& source_;
  Span opening_;
  const Excerpt& body_;
  Diagnostics& diagnostics_;
  bool faulty_ = false;
};

/// Reads one TOML table. A value of the wrong type is reported and reads as absent; `finish`
/// reports the keys that nobody asked for.
class Keys {
 public:
  /// `owner` completes "… has no key": "a chart".
  Keys(Fence& fence, const toml::table& table, std::string owner)
      : fence_(fence), table_(table), owner_(std::move(owner)) {}

  [[nodiscard]] Fence& fence() const { return fence_; }
  [[nodiscard]] Location location() const { return fence_.locate(table_.source()); }

  const toml::node* find(std::string_view key);
  /// For a key with two spellings, of which only one may be used.
  const toml::node* find_either(std::string_view key, std::string_view other);
  std::optional<bool> flag(std::string_view key);
  LocatedText mention(std::string_view key);
  std::optional<std::string> text(std::string_view key);

  /// The items of a list; any other value is a list of one.
  static std::vector<const toml::node*> items(const toml::node* node);
  LocatedText mention_of(const toml::node& node, std::string_view key);
  /// Text that is shown as it is, and so can hold no claim.
  std::optional<std::string> text_of(const toml::node& node, std::string_view key);
  std::optional<double> number_of(const toml::node& node, std::string_view key);
  /// The index of the string among `choices`.
  std::optional<std::size_t> choice_of(const toml::node& node, std::string_view key,
                                       std::span<const std::string_view> choices);
  void expected(const toml::node& node, std::string_view key, std::string_view what);

  void finish();

 private:
  Fence& fence_;
  const toml::table& table_;
  std::string owner_;
  std::vector<std::string> known_;
  bool finished_ = false;
};

}  // namespace galley::figure_toml
