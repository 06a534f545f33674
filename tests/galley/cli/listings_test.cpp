#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "galley/base/text.hpp"
#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

std::size_t times_in(const std::string& text, std::string_view part) {
  return (text.size() - replace_all(text, part, "").size()) / part.size();
}

TEST_CASE("all code that is shown is counted once, and marked if nothing checks it") {
  std::string chapter =
      "# A\n\n```cpp defs\n#include \"used.hpp\"\n```\n```cpp\nint a = one();\n```\n"
      "```cpp continue\nCHECK(a == 1);\n```\n```cpp ignore\nsketch\n```\n"
      "```cpp file=src/used.hpp\n```\n```cpp file=src/used.cpp\n```\n```cpp file=src/bad.cpp\n```\n```sh\nls\n```\n";
  for (const std::string language : {"c", "hpp", "cp", "language-cpp", "graphviz", "output ignore"})
    chapter += "```" + language + "\nx\n```\n";
  const TempBook book({{"book.toml", "[cpp]\ninclude = [\"src\"]\nsources = [\"src/used.cpp\"]\n"},
                       {"chapters/a.md", chapter},
                       {"src/used.hpp", "int one();\n"},
                       {"src/used.cpp", "int one() { return 1; }\n"},
                       {"src/bad.cpp", "no C++\n"}});
  const Outcome cold = book.galley({"build", "--format", "html,markdown"});
  CHECK_MESSAGE(
      contains(cold.err, "ok: 11 snippets (2 run, 1 compiled, 1 ignored, 7 not checked),"),
      cold.err);
  CHECK(times_in(book.read("_book/a.html"), ">Not checked<") == 8);
  CHECK(times_in(book.read("_book/markdown/a.md"), "*Not checked*") == 8);
  CHECK(contains(book.read("_book/claims.html"), "<dt>Code that is not checked</dt><dd>8</dd>"));

  const Outcome warm = book.galley({"check"});
  CHECK_MESSAGE(
      contains(warm.err, "ok: 11 snippets (2 cached, 1 compiled, 1 ignored, 7 not checked),"),
      warm.err);
  const auto report = nlohmann::json::parse(book.galley({"check", "--json"}).out);
  CHECK(report["snippets"]["total"] == 11);
  CHECK(report["snippets"]["unchecked"] == 7);
  std::string statuses;
  for (const auto& example : report["examples"])
    statuses += example["status"].get<std::string>().front();
  CHECK(statuses == "crrsccsssssss");
  CHECK(report["examples"][6] ==
        nlohmann::json{{"file", "chapters/a.md"}, {"line", 19}, {"status", "skipped"}});

  book.write("chapters/a.md",
             replace_all(chapter, "int a = one();", "int a = 1;\nREQUIRE(a == 2);"));
  const Outcome failing = book.galley({"check"});
  CHECK_MESSAGE(
      contains(failing.err,
               "11 snippets (1 compiled, 1 failed, 1 not reached, 1 ignored, 7 not checked),"),
      failing.err);
}

TEST_CASE("what the code draws, folded text and given sections reach the site and the PDF") {
  const TempBook book(FileSet{{"chapters/a.md", R"md(# A

```cpp
book::value("n", 1);
std::ofstream(book::output("dot.svg")) << "<svg xmlns='http://www.w3.org/2000/svg' width='99' height='40'>"
                           "<text y='20'>Drawn</text></svg>";
```

<img src="dot.svg"> ![A dot](dot.svg)

<details name="one"><summary>First</summary>Folded</details>
<details name="one"><summary>Second</summary>Hidden</details>

::: given
## Assumed {#claim:1}
:::

## Noted {#note:1}

It is [1](=n).[^a]

[^a]: A note.
)md"}});
  const Outcome built = book.galley({"build", "--format", "html,markdown,pdf"});
  REQUIRE_MESSAGE(built.err.starts_with("ok: 1 snippet"), built.err);
  const std::string page = book.read("_book/a.html");
  CHECK(times_in(page, "src=\"downloads/a/dot.svg\"") == 2);
  CHECK(book.has("_book/markdown/downloads/a/dot.svg"));
  CHECK(contains(book.read("_book/index.html"), "href=\"a.html#claim:1\""));
  CHECK(times_in(page, "id=\"claim:1\"") == 1);
  CHECK(times_in(page, "id=\"note:1\"") == 1);
  CHECK(contains(page, "href=\"#note:1-\""));
  CHECK(contains(page, "id=\"claim:1-\""));
  CHECK(contains(book.read("_book/claims.html"), "a.html#claim:1-"));

  const std::string printed = run_process({{"pdftotext", "_book/book.pdf", "-"}, book.root()}).out;
  CHECK(times_in(printed, "Drawn") == 3);
  CHECK(contains(printed, "Folded"));
  CHECK(contains(printed, "Hidden"));
}

}  // namespace
}  // namespace galley::testing
