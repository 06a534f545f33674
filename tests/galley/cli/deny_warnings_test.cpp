#include <doctest/doctest.h>

#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

TEST_CASE("a warning is an error under the setting or the flag, and no site is written") {
  const TempBook book({{"book.toml", "warnings = 'warn'"}, {"chapters/a.md", "See Figure 7.7.\n"}});
  CHECK(book.galley({"check"}).status == 0);
  CHECK(book.galley({"check", "--deny-warnings"}).status == 1);

  book.write("book.toml", "warnings = 'error'");
  const Outcome outcome = book.galley({"build", "--json"});
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, R"("severity": "error", "code": "unknown-reference")"));
  CHECK_FALSE(book.has("_book"));

  book.write("book.toml", "\nwarnings = true");
  CHECK(lines_and_codes(book.galley({"check"})) == "2:bad-config");
}

TEST_CASE("a new book denies warnings") {
  const TempBook book;
  REQUIRE(book.galley({"init"}).ok());
  book.write("chapters/02-more.md", "See Figure 7.7.\n");
  CHECK(book.galley({"check"}).status == 1);
}

TEST_CASE("tangle denies warnings too") {
  const TempBook book({{"book.toml", "chapters = ['chapters/a.md']\n"},
                       {"chapters/a.md", "```cpp write=main.cpp\nint main() {}\n```\n"},
                       {"chapters/unlisted.md", "# B\n"}});
  CHECK(book.galley({"tangle", "--out", "out"}).ok());
  CHECK(book.galley({"tangle", "--out", "out", "--deny-warnings"}).status == 1);
}

}  // namespace
}  // namespace galley::testing
