#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"
#include "galley/lab/web_tools.hpp"
#include "galley/model/book.hpp"

namespace galley::lab {

struct Address {
  std::size_t chapter = 0;
  std::size_t snippet = 0;
};

/// A lab linked with the lab runtime and the book's library, twice.
struct Programs {
  fs::path native;
  fs::path web;
  std::string identity;                  ///< Changes when either does.
  std::vector<std::string> environment;  ///< For the native program.
};

/// One for each address; nothing where a fault was added to `diagnostics`.
std::vector<std::optional<Programs>> build_programs(const Book& book,
                                                    const std::vector<Address>& addresses,
                                                    const WebTools& tools, BuildContext& context,
                                                    Diagnostics& diagnostics);

}  // namespace galley::lab
