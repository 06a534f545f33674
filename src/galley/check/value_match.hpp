#pragma once

#include <string>
#include <vector>

#include "galley/model/result_comment.hpp"

namespace galley {

/// How a stated result compares with what was seen.
struct ResultMatch {
  /// From the best to the worst.
  enum class Verdict { holds, unknown, wrong };

  Verdict verdict = Verdict::unknown;
  std::string actual;       ///< If it is wrong: what was seen, as a comment would write it.
  std::vector<Edit> edits;  ///< Of the snippet's code. None if it cannot be mended.
};

/// Values of different kinds are not told apart: the comment may speak of something else.
ResultMatch match_value(const StatedValue& stated, const SeenValue& seen);

}  // namespace galley
