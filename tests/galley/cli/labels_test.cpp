#include <doctest/doctest.h>

#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

/// A chapter that has `rate` in each of its titles and labels.
std::string chapter_saying(const std::string& rate) {
  return replace_all(R"md(---
title: 'It''s at RATE'
---
```cpp
book::value("rate", 60, "Hz");
book::table("t", {"x", "y"}).row(1, 2);
```

```chart
id = "c"
data = "t"
x = "x"
y = "y"
title = "Drawn \"at\" RATE"
labels = ['RATE']
alt = "A dot at RATE"
hlines = [{ at = 1, label = "RATE" }]
```

```table
id = "t"
data = "t"
columns = [{ from = "y", title = "y at RATE (m)" }]
```

```dot id=d alt="A node at RATE"
digraph { a }
```
)md",
                     "RATE", rate);
}

std::string on_each_line(const std::string& code) {
  return replace_all("2:C 14:C 15:C 16:C 17:C 23:C 26:C", "C", code);
}

TEST_CASE("a number in a title or label is a warning until it is a claim or exempt") {
  const TempBook book({{"book.toml", ""}, {"chapters/a.md", chapter_saying("60 Hz")}});
  const Outcome bare = book.galley({"check", "--json"});
  CHECK(bare.status == 0);
  CHECK(contains(bare.out, R"("unchecked": 7,)"));

  for (const char* rate : {"[60 Hz](=)", "[60 Hz](=rate)"}) {
    book.write("chapters/a.md", chapter_saying(rate));
    CHECK(book.galley({"build", "--deny-warnings"}).status == 0);
    const std::string page = book.read("_book/a.html");
    CHECK(contains(page, "<title>It&#39;s at 60 Hz"));
    CHECK(contains(page, "Drawn &quot;at&quot; 60 Hz"));
    CHECK_FALSE(contains(page, "](="));
  }
}

TEST_CASE("a stale claim in a title or label fails, and fix mends it") {
  const TempBook book({{"book.toml", ""}, {"chapters/a.md", chapter_saying("[57 Hz](=rate)")}});
  CHECK(lines_and_codes(book.galley({"check"})) == on_each_line("claim-mismatch"));
  CHECK(book.galley({"fix"}).status == 0);
  CHECK(book.read("chapters/a.md") == chapter_saying("[60 Hz](=rate)"));
}

}  // namespace
}  // namespace galley::testing
