#include "galley/source/markdown/link_definitions.hpp"

#include <md4c.h>
#include <utf8proc.h>

#include "galley/base/text.hpp"

namespace galley {

bool is_link_definition(std::string_view text) {
  // md4c consumes a definition, and reports a block for anything else.
  MD_PARSER parser{};
  parser.enter_block = [](MD_BLOCKTYPE type, void*, void*) {
    return type == MD_BLOCK_DOC ? 0 : -1;
  };
  parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
  parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
  parser.text = [](MD_TEXTTYPE, const MD_CHAR*, MD_SIZE, void*) { return 0; };
  const std::string line = std::string(text) + '\n';
  return md_parse(line.data(), static_cast<MD_SIZE>(line.size()), &parser, nullptr) == 0;
}

std::string link_label(std::string_view label) {
  std::string folded;
  for (std::size_t at = 0; at < label.size();) {
    const CodePoint next = code_point_at(label, at);
    if (!is_space(next.value)) {
      folded += to_utf8(static_cast<char32_t>(utf8proc_tolower(static_cast<int>(next.value))));
    }
    at += next.size;
  }
  return folded;
}

}  // namespace galley
