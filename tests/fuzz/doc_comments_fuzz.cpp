// Other people's headers can hold anything.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "galley/base/text.hpp"
#include "galley/source/comments/comment_page.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace galley;
  const auto decoded =
      SourceText::decode_code("a.hpp", std::string(reinterpret_cast<const char*>(data), size));
  const auto* source = std::get_if<SourceText>(&decoded);
  if (source == nullptr) return 0;
  Book book;
  book.config.root = "/nowhere";
  book.config.doxyfile.aliases = {"cpp=@code{.cpp}", "ecpp=@endcode", "loop=@loop",
                                  "grammar=@par Grammar"};
  book.config.examples.skip = {"Grammar"};
  Chapter chapter;
  Diagnostics diagnostics;
  add_comment_page(book, chapter, *source, diagnostics);

  // `fix` and each message rest on this: the code is the file's own bytes, in order.
  for (const Snippet& snippet : chapter.snippets) {
    const std::string& code = snippet.code.text();
    std::size_t done = snippet.fence.begin;
    for (std::size_t at = 0; at < code.size(); ++at) {
      const Span origin = snippet.code.origin(at, at + 1);
      if (origin.begin < done || origin.end > source->text().size()) std::abort();
      if (code[at] != '\n' && code[at] != ' ' && source->text()[origin.begin] != code[at])
        std::abort();
      done = origin.begin;
    }
  }
  for (const Diagnostic& fault : diagnostics) {
    if (fault.location.line < 1 || fault.location.line > source->line_count()) std::abort();
  }
  return 0;
}
