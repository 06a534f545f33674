#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "galley/run/run.hpp"
#include "galley/source/load.hpp"
#include "sample.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("output is shown as on a terminal, and standard error under its own snippet") {
  const TempBook book({{"book.toml", ""}, {"chapters/a.md", R"md(# A

```cpp
std::cout << 10 << '\r' << 20 << '\n';
std::cerr << "<" << 6 * 7 << ">\n";
```
```output
20
```
```cpp continue
std::clog << 7 * 8;
std::cout << 30 << '\r' << 40;
```
```output
30...
```
)md"}});
  const std::string page = render(book, render_site).at("a.html");
  CHECK_HAS(page, "<samp>20</samp>");
  CHECK_HAS(between(page, "Standard error", "</div>"), "<samp>&lt;42&gt;</samp>");
  CHECK_HAS(page, "<samp>56</samp>");
  CHECK_HAS(render(book, render_markdown).at("markdown/a.md"),
            "```text\n20\n```\n\n*Standard error*\n\n```text\n<42>\n```");
}

TEST_CASE("the machine is named on each page that shows a recording's numbers") {
  const TempBook book({{"book.toml", ""},
                       {"chapters/a.md", R"md(# A

```cpp
book::value("one", 1);
```
```cpp recorded hide
book::value("time", 5);
```

Before.

It took [5](=one * time), or [5](=time).

After.
)md"},
                       {"chapters/b.md", R"md(# B

```cpp recorded
book::table("runs", {"n"}).row(1);
book::value("n", 1);
std::cerr << 6 * 7;
```

Only [1](=n).
)md"},
                       {"chapters/c.md", "# C\n\n```table\nid = 'runs'\ndata = 'b:runs'\n```\n"}});
  {
    Build build(book);
    REQUIRE(messages(record_book(load_book({.path = book.root()}), build.context).diagnostics) ==
            "");
  }
  const FileSet site = render(book, render_site);
  const FileSet markdown = render(book, render_markdown);
  for (const std::string& page : {site.at("a.html"), markdown.at("markdown/a.md")}) {
    CHECK_HAS(between(page, "It took", "After."), "Recorded on ");
  }
  for (const std::string& page :
       {site.at("a.html"), site.at("b.html"), site.at("c.html"), markdown.at("markdown/c.md")}) {
    CHECK_HAS(page, "Recorded on ");
    CHECK(page.find("Recorded on ") == page.rfind("Recorded on "));
  }
  CHECK_HAS(site.at("b.html"), "<samp>42</samp>");
}
