#include <doctest/doctest.h>

#include <memory>

#include "galley/base/text.hpp"
#include "running.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

/// The `@code` blocks of a header's `///` comments.
std::vector<Snippet> examples_in(const std::string& path, const std::string& text) {
  const auto source =
      std::make_shared<const SourceText>(std::get<SourceText>(SourceText::decode(path, text)));
  std::vector<Snippet> snippets;
  for (int line = 1; line < source->line_count(); ++line) {
    const Span whole = source->line_span(line);
    const Span code{whole.begin + 4, whole.end + 1};
    if (source->slice(code) == "@code\n") {
      snippets.push_back({.source = source, .fence = code});
    } else if (source->slice(code) != "@endcode\n") {
      snippets.back().code.append(source->slice(code), code);
    }
  }
  return snippets;
}

}  // namespace

TEST_CASE("a snippet from another file runs, and is reported at that file's lines") {
  const std::string header = R"(/// @code
/// book::value("taken", 2);
/// book::value("twice", twice(4));
/// @endcode
/// @code
/// int x = undeclared;
/// @endcode
/// @code
/// CHECK(twice(1) == 3);
/// @endcode
/// @code
/// assert(twice(1) == 3);
/// @endcode
/// @code
/// throw 1;
/// @endcode
)";
  const TempBook folder(one_chapter(R"md(```cpp
book::value("taken", 1);
```
```cpp defs
int twice(int x) { return 2 * x; }
```
)md",
                                    "compiler = 'clang++'"));
  Book book = load(folder.root());
  for (Snippet& each : examples_in("include/a.hpp", header)) {
    book.chapters[0].snippets.push_back(std::move(each));
  }
  Build build(folder);
  const Results results = run_book(book, build.context);
  REQUIRE(lines_and_codes(results.diagnostics) ==
          "2:duplicate-name 6:compile-error 9:check-failed 12:crash 14:exception");
  for (const Diagnostic& fault : results.diagnostics) {
    CHECK(fault.location.file == "include/a.hpp");
    CHECK(fault.location.line_text ==
          split_lines(header).at(static_cast<std::size_t>(fault.location.line - 1)));
  }
  CHECK(results.diagnostics[1].location.column == 13);
  CHECK(contains(messages(results.diagnostics), "first published at chapters/one.md:2"));
  CHECK(contains(messages(results.diagnostics), "include/a.hpp:12"));
  CHECK(value_of(results, "twice") == "8");
  const Origin origin = results.chapters[0].published.values.at(1).origin;
  CHECK(origin.file == "include/a.hpp");
  CHECK(origin.line == 3);
}
