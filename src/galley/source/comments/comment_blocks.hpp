#pragma once

#include <string>
#include <vector>

#include "galley/source/comments/doc_comments.hpp"
#include "galley/source/fences/fences.hpp"

namespace galley {

/// Code that a doc comment shows.
struct CommentBlock {
  /// Its `info` is a Markdown fence's own; for `@code`, "cpp" or the language that is given.
  FencedBlock fence;
  Texts headings;           ///< Those that it stands under.
  std::string closer;       ///< What would have closed it, for a message.
  std::string quoted_file;  ///< After `@include` or `@snippet`. It then has no body.
};

/// The `@code` blocks and Markdown fences of a comment. `aliases` are a Doxyfile's.
std::vector<CommentBlock> find_comment_blocks(const SourceText& source, const DocComment& comment,
                                              const Texts& aliases);

}  // namespace galley
