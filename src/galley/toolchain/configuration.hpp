#pragma once

#include <string>
#include <vector>

namespace galley {

/// A change to the book's own [cpp] settings. The default is no change.
struct Configuration {
  std::string name;
  std::string compiler;
  std::vector<std::string> flags;  ///< After all others, for snippets and sources alike.
  bool sanitize = false;
};

}  // namespace galley
