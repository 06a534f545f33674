#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "outline.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

std::string targets_of(const Page& page) {
  std::vector<std::string> targets;
  for (const Link& link : page.links) {
    if (link.kind == Link::Kind::page) {
      targets.push_back(std::to_string(link.chapter) + "#" + link.anchor +
                        (link.query.empty() ? "" : "?" + link.query));
    } else {
      targets.push_back(link.kind == Link::Kind::file     ? link.site_path
                        : link.kind == Link::Kind::broken ? "broken"
                                                          : "external");
    }
  }
  return join(targets, " ");
}

std::string anchors_of(const Page& page) {
  std::vector<std::string> anchors;
  for (const Anchor& anchor : page.anchors)
    anchors.push_back(anchor.id + (anchor.number.empty() ? "" : "=" + anchor.number));
  return join(anchors, " ");
}

Book translated(const std::string& original, const std::string& translation) {
  return load_files({{"book.toml", "translations = [\"zh\"]"},
                     {"chapters/a.md", original},
                     {"chapters/a.zh.md", translation},
                     {"chapters/strings.zh.toml", "\"slow one\" = \"慢\""}});
}

}  // namespace

TEST_CASE("ids and numbers") {
  const Book book = load_files(
      {{"chapters/a.md", ""},
       {"chapters/b.md",
        "# Drop\n## It takes [12](=n) `steps`!\n## C {#own}\n```cpp id=drop\n```\n```dot\ndigraph {}\n```\n"
        "```table\ndata = \"t\"\n```\n```gnuplot id=g\nplot x\n```\n::: exercise\n:::\n$$a$$\n\n$$b$$ {#eq:b}\n"}});
  CHECK(book.diagnostics.empty());
  CHECK(anchors_of(book.chapters[1].original()) ==
        "drop-1 it-takes-steps own drop figure-1=2.1 table-1=2.1 g=2.2 exercise-1=2.1 eq:b=2.1");
  CHECK(faults_of("# A {#a}\n```cpp id=a\n```\n$$x$$ {#a}\n") == "2:duplicate-id 4:duplicate-id");
}

TEST_CASE("links to pages") {
  const Book book = load_files(
      {{"chapters/a.md",
        "# Same\n[](#same) [](#%E4%B8%AD) [x](b%20b.md#same) [x](<b b.md>) [x](#lab?v=1&r=a) [x](#html) [x](#)\n"
        "\n[](#twice)\n[](#smae)\n[](c.md#none)\n[](d.md)\n[x](#same?v=1)\n[x]()\n[x](#hidden)\n"},
       {"chapters/b b.md",
        "# Same\n# 中\n# Twice\n```cpp lab id=lab\n```\n<a name=\"html\"></a>\n\n```cpp hide id=hidden\n```\n"},
       {"chapters/c.md", "# Twice\n"}});
  CHECK(targets_of(first_page(book))
            .starts_with("0#same 1#中 1#same 1# 1#lab?v=1&r=a 1#html 0# broken"));
  CHECK(
      lines_and_codes(book.diagnostics) ==
      "4:broken-link 5:broken-link 6:broken-link 7:broken-link 8:broken-link 9:broken-link 10:broken-link");
  CHECK(contains(messages(book.diagnostics), "did you mean `same`?"));
  CHECK(contains(messages(book.diagnostics), "`b%20b.md#twice`"));
}

TEST_CASE("links to files") {
  const Book book = load_files(
      {{"chapters/a.md",
        "![](img/a%20b.png) [s](../src/s.cpp) [h](index.html) <img src='img/a b.png'> [w](//x.org)\n"
        "![](img/none.png)\n[d](img)\n<img src=\"none.png\">\n"},
       {"chapters/img/a b.png", ""},
       {"src/s.cpp", ""},
       {"chapters/index.html", ""}});
  CHECK(
      targets_of(first_page(book)) ==
      "img/a b.png files/src/s.cpp files/chapters/index.html img/a b.png external broken broken external");
  CHECK(lines_and_codes(book.diagnostics) == "2:broken-link 3:broken-link 4:broken-link");
  CHECK(book.diagnostics.at(2).severity == Severity::warning);
  const Book readme = load_files({{"README.md", "[a](docs/) [b](docs/b.md#x) [c](./LICENSE)"},
                                  {"docs/b.md", ""},
                                  {"LICENSE", ""}},
                                 "README.md");
  CHECK(readme.diagnostics.empty());
  CHECK(targets_of(first_page(readme)) == "external docs/b.md LICENSE");
}

TEST_CASE("a translation places the original's snippets and figures") {
  const Book book = translated(
      "# One\n## Two\n```cpp id=s\nf();\n```\n```dot id=d\ndigraph { a [label=\"[1](=n)\"] }\n```\n"
      "```chart\nid = \"c\"\ndata = \"t\"\nx = \"a\"\ny = [\"b\"]\n```\n",
      "# 一\n## 二\n[](#two) [](#二)\n```chart from=c\ncaption = \"[2](=m)\"\n```\n```dot from=d\n```\n"
      "```cpp from=s\n```\n```output\nx\n```\n```gnuplot id=own\nplot x\n```\n");
  CHECK(messages(book.diagnostics) == "");
  const Page& page = book.chapters[0].pages.at(book.chapters[0].page_in("zh"));
  CHECK(anchors_of(page) == "一 二 c=1.2 d=1.1 s own=1.3");
  CHECK(targets_of(page) == "0#二 0#二");
  CHECK(page.placements.at(0).pinned.has_value());
  CHECK(page.claims.size() == 1);
  const auto& diagram = std::get<Diagram>(page.figures.at(1).body);
  CHECK(diagram.borrowed);
  CHECK(diagram.script.text() == "digraph { a [label=\"1\"] }\n");
  CHECK(book.translate("slow one", "zh") == "慢");
  CHECK(book.translate("slow one", "en") == "slow one");
}

TEST_CASE("faults of a translation") {
  const auto faults = [](const std::string& text) {
    return lines_and_codes(
        translated("```cpp id=s\nf();\n```\n```dot id=d\ndigraph {}\n```\n", text).diagnostics);
  };
  CHECK(faults("```cpp\nf();\n```\n```output\n```\n") == "1:code-in-translation");
  CHECK(faults("```cpp from=s\nf();\n```\n") == "1:fence-not-empty");
  CHECK(faults("```cpp from=t\n```\n```chart from=e\n```\n```gnuplot from=d\n```\n") ==
        "1:unknown-original 3:unknown-original 5:unknown-original");
  CHECK(faults("```cpp from=s\n```\n```cpp from=s\n```\n") == "3:duplicate-id");
}
