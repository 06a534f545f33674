#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "outline.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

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

TEST_CASE("a translation places the original's snippets and figures") {
  const Book book = translated(
      "# One\n## Two\n```cpp id=s\nf();\n```\n```dot id=d\ndigraph { a [label=\"[1](=n)\"] }\n```\n"
      "```chart\nid = \"c\"\ndata = \"t\"\nx = \"a\"\ny = [\"b\"]\n```\n",
      "# 一\n## 二\n[](#two) [](#二)\n```chart from=c\ncaption = \"[2](=m)\"\n```\n```dot from=d\n```\n"
      "```cpp from=s\n```\n```output\nx\n```\n```gnuplot id=own\nplot x\n```\n");
  CHECK(messages(book.diagnostics) == "");
  const Page& page = book.chapters[0].pages.at(book.chapters[0].page_in("zh"));
  CHECK(anchors_of(page) == "一 二 c=1.2 d=1.1 s own=1.3");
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
