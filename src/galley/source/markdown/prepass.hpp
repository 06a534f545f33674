#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "galley/source/markdown/fence_scan.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {

/// Lines that the pre-pass read itself. md4c sees a one-line heading in their place, and so tells
/// which list item or quote they belong to.
struct Lifted {
  enum class Kind {
    fences,     ///< One fence, or those of a `<!-- galley` comment.
    container,  ///< A `:::` line.
    html,       ///< A comment, `<pre>`, `<script>` or the like.
  };

  Kind kind = Kind::fences;
  Span span;
  std::vector<FencedBlock> fences;
  Excerpt text;  ///< Of a container line or HTML.
};

struct Prepass {
  /// As long as the source, with nothing left in it but block structure and inert text.
  std::string mask;
  std::map<std::size_t, Lifted> lifted;  ///< By where each begins.
  /// The `[^label]:` marks, by where each begins. md4c sees a list item.
  std::map<std::size_t, Span> footnotes;
};

/// Reads the page from `first_line`, which follows its front matter.
Prepass run_prepass(ParseState& state, int first_line);

}  // namespace galley
