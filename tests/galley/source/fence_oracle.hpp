#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace galley::testing {

/// A document of lists, quotes, fences, indented code and HTML, with some lines lost or shifted.
/// `choose(n)` gives a number below n.
std::string generate_markdown(const std::function<std::size_t(std::size_t)>& choose);

/// The code blocks that Galley and cmark-gfm find, each with its line, language, code and whether
/// it is left open. Both lists stop at the first line to which a documented leniency applies.
struct CodeBlockLists {
  std::string galley;
  std::string cmark;
  std::size_t fences = 0;
};
CodeBlockLists list_code_blocks(const std::string& markdown);

}  // namespace galley::testing
