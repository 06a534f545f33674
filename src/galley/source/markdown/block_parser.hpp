#pragma once

#include <string>
#include <vector>

#include "galley/model/document.hpp"
#include "galley/source/markdown/block_mask.hpp"

namespace galley {

/// A block of a page. A quote, list or item is followed by the blocks in it, and then by an `end`.
struct Block {
  enum class Kind {
    quote,
    list,
    item,
    end,
    rule,
    paragraph,
    heading,
    indented_code,
    html,
    fence,
    container_line,  ///< Starts with `:::`.
  };

  Kind kind = Kind::paragraph;
  /// Each line that has text, from where the block's content starts. Of a fence, only the first.
  std::vector<Span> lines = {};
  int last_line = 0;
  node::List list = {};
  int level = 0;            ///< Of a heading.
  std::string code = {};    ///< Of indented code.
  bool closed = false;      ///< Of a fence: `last_line` is its closing line.
  bool in_comment = false;  ///< Of a fence: it stands in `<!-- galley`.
  /// md4c started a fence or HTML here, though the line is indented too far to start either.
  bool over_indented = false;
};

/// The blocks that md4c finds in the mask, with their places in the source.
std::vector<Block> parse_blocks(const SourceText& source, const BlockMask& mask);

}  // namespace galley
