#include <doctest/doctest.h>

#include "galley/base/descriptor.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("the next run removes the drafts of a killed one, and nothing else") {
  const TempBook book({{"book.toml", ""},
                       {"chapters/a.md", "# A\n"},
                       {"chapters/.galley-123-0", "# A, half"},
                       {"recorded/.galley-123-1", ""},
                       {"elsewhere/b.md", "# B\n"},
                       {"elsewhere/.galley-123-2", ""},
                       {"chapters/.galley-456-0", "still being written"},
                       {"chapters/.galley-1-2.txt", "mine"}});
  fs::create_symlink("../elsewhere/b.md", book.root() / "chapters/b.md");
  const Descriptor in_use(::open((book.root() / "chapters/.galley-456-0").c_str(), O_RDONLY));
  REQUIRE(::flock(in_use.get(), LOCK_EX) == 0);
  REQUIRE(book.galley({"check"}).ok());
  CHECK(glob_files(book.root(), "*/.galley-*") ==
        std::vector<fs::path>{"chapters/.galley-1-2.txt", "chapters/.galley-456-0"});
}
