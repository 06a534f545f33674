#include <doctest/doctest.h>

#include <random>

#include "fence_oracle.hpp"
#include "outline.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("Galley and cmark-gfm find the same code blocks") {
  std::mt19937 random(1);
  std::size_t fences = 0;
  for (int round = 0; round < 2000; ++round) {
    const std::string markdown = generate_markdown([&](std::size_t n) { return random() % n; });
    CAPTURE(markdown);
    const CodeBlockLists lists = list_code_blocks(markdown);
    REQUIRE(lists.galley == lists.cmark);
    fences += lists.fences;
  }
  CHECK(fences > 2000);
}

TEST_CASE("marks that are only text hide no snippet") {
  using Marks = std::pair<std::string, std::string>;
  for (const auto& [first, last] : {Marks{"~~~~~", "~~~~~"}, Marks{"<script>", "</script>"},
                                    Marks{"<!--", "-->"}, Marks{"```", "```"}}) {
    for (const std::string before : {"a\n\n    ", "a\n    ", "- a\n\n      ", "> a\n>\n>     "}) {
      const std::string text = before + first + "\n\n~~~cpp\nf();\n~~~\n\n" + before + last + "\n";
      CAPTURE(text);
      const Book book = load_text(text);
      CHECK(messages(book.diagnostics) == "");
      CHECK(book.chapters[0].snippets.size() == 1);
    }
  }
  CHECK(load_text("<div>\n~~~~~\n</div>\n\n```cpp\nf();\n```\n\n<div>\n~~~~~\n</div>\n")
            .chapters[0]
            .snippets.size() == 1);
}

TEST_CASE("a list item is read alike at every offset") {
  std::string items;
  for (int count = 0; count < 300; ++count) items += "- ===\n\n    ```cpp\n    ```\n\n    a\n";
  const Book book = load_text(items);
  CHECK(book.chapters[0].snippets.size() == 300);
  CHECK(first_page(book).root.children.size() == 1);
}

TEST_CASE("what is left open in a list item or quote ends with it, and is an error") {
  for (const char* text :
       {"- ```text\n  a\n\n[1](=a)\n\n```\n", "> ```text\n> a\n\n[1](=a)\n\n```\n",
        "- b\n      ```text\n      a\n\n[1](=a)\n\n```\n", "- <div>\n  ```text\n\n[1](=a)\n\n```\n",
        "- <!--\n\n[1](=a)\n\n-->\n"}) {
    CAPTURE(std::string(text));
    const Book book = load_text(text);
    CHECK(contains(lines_and_codes(book.diagnostics), ":unclosed-"));
    CHECK(first_page(book).claims.size() == 1);
  }
  CHECK(faults_of("<?php\n\n```cpp\nf();\n```\n") == "1:unclosed-html");
}

TEST_CASE("a closing fence may be indented otherwise than the opening one") {
  CHECK(outline_of("- ```a\n  b\n```\n- c\n") == "list(item(pre[a:b\n]())item(c))");
  CHECK(outline_of(">- ```a\n>   b\n>         ```\n>   c\n") == "quote(list(item(pre[a:b\n]()c)))");
  CHECK(outline_of("```a\n    ```\nb\n```c\n    ```\n") == "pre[a:]()p(b)pre[c:]()");
}

TEST_CASE("an HTML block goes on after a fence or comment inside it") {
  CHECK(outline_of("<div>\n    ```a\n    b\n\n    c\n    ```\n    <i>*d*</i>\n</div>\n\ne") ==
        "html[<div>\n]()pre[a:b\n\nc\n]()html[<i>*d*</i>\n</div>\n]()p(e)");
  CHECK(outline_of("- <div>\n  ```\n\n  ```\n  </div>\n- a") ==
        "list(item(html[<div>\n]()pre[:\n]()html[</div>\n]())item(a))");
  CHECK(outline_of("<div>\n<!--\n\n```cpp\nf();\n```\n-->\n</div>\n") ==
        "html[<div>\n]()html[<!--\n\n```cpp\nf();\n```\n-->\n]()html[</div>\n]()");
  CHECK(outline_of("<div>\n<!-- galley\n\n    ```cpp\n    a --> b;\n    ```\n-->\n</div>\n") ==
        "html[<div>\n]()snippet()html[</div>\n]()");
}

TEST_CASE("a link's definition starts a paragraph") {
  CHECK(outline_of("[ẞ\\]]:\nhttps://x.org\n'a\nb'\n[SS\\]]\n") == "p(link[https://x.org](SS]))");
  CHECK(outline_of("[a]: https://x.org\n---\nb\n[a]: c") ==
        "rule()p(bbreak()link[https://x.org](a): c)");
}
