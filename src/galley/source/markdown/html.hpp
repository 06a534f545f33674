#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/source/markdown/parse_state.hpp"

namespace galley {

struct HtmlTag {
  struct Attribute {
    std::string name;  ///< In lower case.
    Span value;
  };

  std::string name;  ///< In lower case; that of a closing tag starts with a slash.
  std::vector<Attribute> attributes;
  std::size_t end = 0;
};

/// The tag that starts at `offset`, if one does.
std::optional<HtmlTag> read_tag(std::string_view text, std::size_t offset);

/// Whether `text` starts with `<!-- galley`.
bool is_own_comment(std::string_view text);

/// The characters that `&name;` or `&#number;` stands for; nothing for a rare or unknown name.
std::optional<std::string> decode_entity(std::string_view entity);
/// `text` with the entities that decode_entity knows resolved.
Excerpt decode_entities(const Excerpt& text);

/// The node for the author's HTML. Notes its ids, its links, and the code and comments in it.
Node read_html(ParseState& state, Excerpt html, bool block);

}  // namespace galley
