#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

#include "galley/source/fence_oracle.hpp"

/// Takes the input as the choices that make a document, and requires the same code blocks from
/// Galley and from cmark-gfm.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::size_t next = 0;
  const std::string markdown = galley::testing::generate_markdown(
      [&](std::size_t count) { return next < size ? data[next++] % count : 0; });
  const auto lists = galley::testing::list_code_blocks(markdown);
  if (lists.galley == lists.cmark) return 0;
  std::cerr << markdown << "\nGalley:\n" << lists.galley << "cmark-gfm:\n" << lists.cmark;
  std::abort();
}
