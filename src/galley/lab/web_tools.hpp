#pragma once

#include <string>

#include "galley/base/cache.hpp"
#include "galley/base/files.hpp"

namespace galley::lab {

struct WebTools {
  fs::path compiler;  ///< $GALLEY_WASM_CXX, else clang++.
  fs::path node;
  std::string target;  ///< For --target=.
};

/// Throws Fatal, naming the packages, unless the compiler can make a WebAssembly program.
WebTools find_web_tools(Cache& cache);

}  // namespace galley::lab
