#include <doctest/doctest.h>

#include <regex>
#include <set>

#include "galley/base/text.hpp"
#include "sample.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

const FileSet& site() {
  static const FileSet files = render_sample(render_site);
  return files;
}

std::string main_of(const std::string& path) {
  return between(site().at(path), "<main", "</main>");
}
std::string fall(std::string_view opening, std::string_view closing) {
  return between(site().at("01-fall.html"), opening, closing);
}

std::string files_holding(const std::string& text) {
  std::vector<std::string> paths;
  for (const auto& [path, content] : site()) {
    if (contains(content, text)) paths.push_back(path);
  }
  return join(paths, " ");
}

std::vector<std::string> values_of(std::string_view html, const std::string& attribute) {
  const std::string opening = " " + attribute + "=\"";
  std::vector<std::string> values;
  for (auto at = html.find(opening); at != std::string_view::npos; at = html.find(opening, at)) {
    at += opening.size();
    values.emplace_back(html.substr(at, html.find('"', at) - at));
  }
  return values;
}

void check_link(const FileSet& files, const std::string& page, const std::string& link) {
  CAPTURE(page);
  CAPTURE(link);
  const auto parts = split(link, '#');
  const std::string file = decode_url(parts[0].substr(0, parts[0].find('?')));
  const std::string target =
      file.empty() ? page : (fs::path(page).parent_path() / file).lexically_normal().string();
  REQUIRE(files.contains(target));
  if (parts.size() > 1) CHECK(contains(files.at(target), "id=\"" + std::string(parts[1]) + "\""));
}

}  // namespace

TEST_CASE("every link, image, script and style sheet leads somewhere, and no id repeats") {
  for (const auto& [path, html] : site()) {
    if (!path.ends_with(".html") || path.starts_with("api/")) continue;
    const std::string page = replace_all(html, between(html, "<div class=\"claim-card\"", ">"), "");
    for (const char* attribute : {"href", "src", "data-source", "data-index"}) {
      for (const std::string& link : values_of(page, attribute)) {
        if (!link.starts_with("https:") && !link.starts_with("data:"))
          check_link(site(), path, link);
      }
    }
    const auto ids = values_of(page, "id");
    CHECK(std::set(ids.begin(), ids.end()).size() == ids.size());
  }
}

TEST_CASE("the same book gives the same bytes, with no path of this machine") {
  CHECK((render_sample(render_site) == site()));
  CHECK(files_holding(fs::temp_directory_path().string() + "/") == "");
}

TEST_CASE("titles, output, cells and messages stay text") {
  CHECK(fall("<title>", "</title>") ==
        "<title>A &quot;falling&quot; stone · Stones &amp; &lt;Ponds&gt;</title>");
  CHECK_HAS(fall("<samp>", "</samp>"), "&lt;/pre&gt;&lt;script&gt;alert(1)&lt;/script&gt; 𝑥");
  CHECK_HAS(fall("id=\"rows\"", "</figure>"), "<td>&lt;b&gt;a|b&lt;/b&gt; *c*</td>");
  CHECK_HAS(fall("id=\"thrower\"", "</samp>"), "too &lt;deep&gt;");
  for (const std::string path : {"01-fall.html", "galley/search-index.js"}) {
    CHECK_FALSE(contains(site().at(path), "<script>alert"));
    CHECK_FALSE(contains(site().at(path), "javascript:"));
  }
}

TEST_CASE("a claim carries its full value, its expression and its snippet") {
  const std::string claim = fall("<span class=\"claim\"", "</span>");
  CHECK_HAS(claim, "data-expression=\"depth\" data-value=\"1.2623 m\"");
  CHECK_HAS(claim, "data-source=\"galley/code/01-fall.html?claim=01-fall%3A1#drop:");
  CHECK_HAS(main_of("more/02-ripples.html"), "data-source=\"../galley/code/01-fall.html?");
  CHECK_HAS(fall("id=\"square\"", "equation-number"), "data-expression=\"g\" data-value=\"10\"");
  CHECK_HAS(fall("it was found", "</p>"), "in 1999.");
}

TEST_CASE("hidden code is only on the code page and in a text file") {
  CHECK(files_holding("secret_mass") ==
        "downloads/01-fall/code/scales.txt galley/code/01-fall.html zh/galley/code/01-fall.html");
  CHECK_HAS(fall("data-expression=\"mass\"", ">"), "#scales:31\" data-hidden");
  CHECK_HAS(
      between(main_of("claims.html"), "<li><a href=\"galley/code/01-fall.html#scales\"", "</li>"),
      "downloads/01-fall/code/scales.txt");
  CHECK_HAS(site().at("downloads/01-fall/code/scales.txt"), "secret_mass = 0.25");
}

TEST_CASE("the claims page lists what was checked, what was not, and the compiler") {
  const std::string page = main_of("claims.html");
  CHECK_HAS(page, "<dt>Claims</dt><dd>6</dd>");
  CHECK_HAS(page, ">1.3 m</a></td><td><code>depth</code></td><td>1.2623 m</td>");
  CHECK_HAS(between(page, "claims-exempt", "</ul>"), "1999");
  CHECK_HAS(between(page, "claims-ignored", "</ul>"), "01-fall.html#sketch");
  CHECK_HAS(between(page, "<dt>Flags", "</dd>"), "-ffp-contract=off");

  const TempBook loose(FileSet{{"note.md", "# Note\n\n高 is 12.5 tall.\n"}});
  CHECK_HAS(
      between(render(loose, render_site, "note.md").at("claims.html"), "claims-unchecked", "</ul>"),
      "<li>12.5 <small>line 3");
}

TEST_CASE("snippets show their colours, marks, files and faults") {
  const std::string drop = fall("id=\"drop\"", "</div>");
  CHECK_HAS(drop, "<span class=\"k\">const</span>");
  CHECK_HAS(between(drop, "<mark", "</mark>"), "// the answer");
  CHECK(count_in(drop, "<mark") == 1);
  CHECK_HAS(fall("id=\"source\"", "</div>"), "<span class=\"file\">lib/pond.hpp</span>");
  CHECK_HAS(fall("id=\"sketch\"", "<pre"), "Not checked");
  CHECK_HAS(fall("Does not compile", "</samp>"), "The compiler says");
  CHECK_HAS(fall("language-python", "</pre>"), "<span class=\"k\">def</span>");
}

TEST_CASE("pinned output stands where its fence stood") {
  CHECK_LACKS(fall("id=\"drop\"", "It prints:"), "<samp>");
  CHECK_HAS(fall("It prints:", "<h2"), "<samp>");
}

TEST_CASE("references read as what they point at") {
  const std::string paragraph = fall("<p>By ", "</p>");
  for (const char* link : {"\"#square\">Equation (1.1)<", "\"#curve\">Figure 1.1<",
                           "\"#rows\">Table 1.1<", "\"more/02-ripples.html\">Ripples<",
                           "02-ripples.html#wide\">Wide things<", "\"#try-it\">Exercise 1.1<"}) {
    CHECK_HAS(paragraph, link);
  }
  CHECK_HAS(fall("<a class=\"api\"", "</a>"), "<code>pond::depth</code>");
}

TEST_CASE("footnotes and citations are listed under the chapter") {
  CHECK_HAS(fall("id=\"note:1\"", "</li>"), "Without <em>air</em>.");
  CHECK_HAS(fall("class=\"citation\"", "</span>"),
            "[<a href=\"#source:galileo\">1</a>; <a href=\"#source:newton\">2</a>]");
  CHECK_HAS(fall("id=\"source:galileo\"", "</li>"),
            "Galileo Galilei. <cite>Two New Sciences</cite>. 1638.");
  CHECK_HAS(fall("id=\"source:newton\"", "</li>"), "https://example.org/?a=1&amp;b=2");
}

TEST_CASE("boxes, tasks and answers") {
  CHECK_HAS(fall("callout warning", "</div>"), "The pond is deep.");
  CHECK_HAS(fall("callout note", "</p>"), "Mind the <em>fish</em>");
  CHECK_HAS(fall("class=\"columns\"", "Right."), "</div>\n<div class=\"box\">");
  CHECK_HAS(fall("class=\"task\"", "Find a stone"), " checked");
  CHECK_HAS(fall("<details class=\"answer\">", "</details>"), "folded argument");
}

TEST_CASE("data is offered for download") {
  CHECK(site().at("downloads/01-fall/path.csv").starts_with("t,y,note"));
  CHECK_HAS(site().at("downloads/01-fall/values.json"), "1.2623");
  CHECK(site().at("downloads/01-fall/extra.txt") == "more");
  CHECK_HAS(fall("id=\"curve\"", "</figure>"), "href=\"downloads/01-fall/figures/curve.csv\"");
  CHECK_HAS(fall("endnotes downloads", "</ul>"), "extra.txt");
}

TEST_CASE("the author's style sheet comes last, with the files that it names") {
  const std::string head = fall("<head>", "</head>");
  CHECK(head.substr(head.rfind("stylesheet"))
            .starts_with("stylesheet\" href=\"style/look/own.css\""));
  CHECK(site().contains("style/look/dot.svg"));
}

TEST_CASE("what a style sheet imports is copied too, with its own files") {
  const TempBook book({{"book.toml", "[site]\ncss = ['look/a.css']\n"},
                       {"chapters/a.md", "# A\n"},
                       {"look/a.css", "@import \"more/b.css\";\n"},
                       {"look/more/b.css", "@import url('../a.css'); @import url(c.css) screen;\n"},
                       {"look/more/c.css", "p { background: url(\"dot (1).svg?v=2\") }\n"},
                       {"look/more/dot (1).svg", "<svg/>"}});
  const FileSet files = render(book, render_site);
  for (const std::string name : {"a.css", "more/b.css", "more/c.css", "more/dot (1).svg"})
    CHECK(value_in(files, "style/look/" + name) == book.read("look/" + name));
}

TEST_CASE("an edition has its own words, and shows untranslated chapters with a notice") {
  const std::string translated = site().at("zh/01-fall.html");
  for (const char* part : {"<html lang=\"zh\">", "石头与池塘", "第 1 章", ">图 1.1<",
                           "href=\"../01-fall.html\" lang=\"en\""}) {
    CHECK_MESSAGE(contains(translated, part), part);
  }
  CHECK_FALSE(contains(translated, "尚未翻译"));
  const std::string original = main_of("zh/more/02-ripples.html");
  CHECK_HAS(original, "<article lang=\"en\">\n<p class=\"notice\" lang=\"zh\">本章尚未翻译");
  CHECK_HAS(between(original, "the same law", "</p>"), "01-fall.html#方框\">方框<");
}

TEST_CASE("the Chinese words have the keys of the English ones") {
  const auto keys = [](const char* file) {
    const std::string text = read_file(resource(file));
    std::vector<std::string> found;
    for (const auto line : split_lines(text)) {
      if (!line.starts_with('#')) found.emplace_back(line.substr(0, line.find(' ')));
    }
    return join(found, " ");
  };
  CHECK(keys("model/strings/zh.txt") == keys("model/strings/en.txt"));
}

TEST_CASE("a book in Chinese alone, and one in a language that the author supplies") {
  const TempBook chinese({{"book.toml", "language = \"zh\"\n"}, {"chapters/01-一.md", "# 开头\n"}});
  const FileSet files = render(chinese, render_site);
  CHECK_HAS(files.at("index.html"), "开始阅读");
  CHECK_HAS(files.at("index.html"), "href=\"01-%E4%B8%80.html\"");
  CHECK_LACKS(files.at("index.html"), "class=\"language\"");

  const TempBook french(
      {{"book.toml", "translations = [\"fr\"]\n"},
       {"chapters/01-a.md", "# One\n"},
       {"chapters/01-a.fr.md", "# Un\n"},
       {"chapters/strings.fr.toml", "\"Chapter {}\" = \"Chapitre {}\"\nEnglish = \"Français\"\n"}});
  const FileSet both = render(french, render_site);
  CHECK_HAS(both.at("fr/01-a.html"), "Chapitre 1");
  CHECK_HAS(both.at("01-a.html"), ">Français</a>");
}

TEST_CASE("the front page") {
  SUBCASE("is made from the title and the contents") {
    CHECK_HAS(main_of("index.html"), "<h1>Stones &amp; &lt;Ponds&gt;</h1>");
    CHECK_HAS(main_of("index.html"), "more/02-ripples.html#wide");
  }
  SUBCASE("is the chapter called index, and a chapter called claims keeps its name") {
    const TempBook book({{"book.toml", ""},
                         {"chapters/index.md", "# Welcome\n"},
                         {"chapters/claims.md", "# Insurance\n"}});
    const FileSet files = render(book, render_site);
    CHECK_HAS(between(files.at("index.html"), "<main", "</main>"), "Welcome</h1>");
    CHECK_HAS(files.at("claims.html"), "Insurance</h1>");
    CHECK_HAS(files.at("claims-list.html"), "How this book is checked</h1>");
  }
  SUBCASE("is a lone file itself, which carries no fonts if it has no formula") {
    const TempBook book(FileSet{{"note.md", "---\ntitle: From the top\n---\nJust words.\n"}});
    const FileSet files = render(book, render_site, "note.md");
    CHECK_HAS(files.at("index.html"), "<h1>From the top</h1>\n<p>Just words.</p>");
    CHECK(files.at("note.html") == files.at("index.html"));
    CHECK_FALSE(files.contains("galley/katex/katex.css"));
  }
}

TEST_CASE("formulas bring their fonts, in one format") {
  const std::string& css = site().at("galley/katex/katex.css");
  CHECK(std::regex_search(
      css, std::regex(R"(url\(fonts/KaTeX_Main-Regular\.woff2\) format\(['"]woff2['"]\)[;}])")));
  CHECK(contains(css, ".katex-display"));
  CHECK_FALSE(contains(css, ".ttf"));
  CHECK(site().at("galley/katex/fonts/KaTeX_Main-Regular.woff2").starts_with("wOF2"));
}

TEST_CASE("a short formula keeps its punctuation, and a number its word") {
  const TempBook book(FileSet{{"a.md",
                               "甲（$x$），乙 $y$. Then $z$ and\n\n"
                               "$a+b+c+d+e+f+g+h+i+j+k+l$, long\n\n"
                               "[](#e) [< 0.001 mm](=) [0.05秒](=) [1687](=)\n\n$$e$$ {#e}\n"}});
  const std::string html = render(book, render_site, "a.md").at("a.html");
  CHECK_HAS(html, "甲<span class=\"unbroken\">（<span class=\"math\">");
  CHECK_HAS(html, "</span>），</span>乙 <span class=\"unbroken\"><span class=\"math\">");
  CHECK_HAS(html, "</span>.</span> Then <span class=\"math\">");
  CHECK_HAS(html, "</span>, long");
  CHECK_HAS(html,
            "<span class=\"unbroken\"><a href=\"#e\">Equation (1)</a></span> "
            "<span class=\"unbroken\">&lt; 0.001 mm</span> "
            "<span class=\"unbroken\">0.05秒</span> 1687");
}

TEST_CASE("a table's data are the rows that it shows, and the whole is on offer too") {
  const TempBook book(
      {{"book.toml", ""},
       {"chapters/a.md",
        "```cpp\nbook::table t(\"t\", {\"n\"});\nfor (int n : {1, 2, 3}) t.row(n);\n```\n\n"
        "```table\nid = 'part'\ndata = 't'\nwhere = 'n > 1'\n```\n"},
       {"chapters/b.md", "```table\nid = 'all'\ndata = 'a:t'\n```\n"}});
  const FileSet files = render(book, render_site);
  const auto links = [&](const char* page) {
    return values_of(between(files.at(page), "<figcaption", "</figcaption>"), "href");
  };
  CHECK(links("a.html") == Texts{"downloads/a/figures/part.csv", "downloads/a/t.csv"});
  CHECK(links("b.html") == Texts{"downloads/a/t.csv"});
  CHECK(files.at("downloads/a/figures/part.csv") == "n\r\n2\r\n3\r\n");
  CHECK(files.at("downloads/a/t.csv") == "n\r\n1\r\n2\r\n3\r\n");
}

TEST_CASE("search has each cited work, wherever the book lists it") {
  for (const std::string list : {"a.html", "references.html"}) {
    const TempBook book({{"book.toml", list == "a.html" ? "" : "bibliography = 'book'\n"},
                         {"references.bib", "@book{k, author = {A. Frog}, title = {Ponds}}\n"},
                         {"chapters/a.md", "# A\n\n[@k]\n"}});
    const FileSet files = render(book, render_site);
    CHECK_HAS(between(files.at("galley/search-index.js"), list + "#source:k", "\n"), "Frog. Ponds");
    check_link(files, "index.html", list + "#source:k");
  }
}

TEST_CASE("a link to a download leads to it, in each edition and in Markdown") {
  const std::string links = "[](runs.csv) [b](values.json) [c](my%20notes.txt)\n";
  const TempBook book(
      {{"book.toml", "translations = ['zh']\n"},
       {"chapters/a.md", links + "\n```cpp hide\nbook::table(\"runs\", {\"n\"}).row(1);\n"
                                 "book::value(\"n\", 1);\n"
                                 "std::ofstream(book::output(\"my notes.txt\")) << 7;\n```\n"},
       {"chapters/a.zh.md", links}});
  const FileSet files = render(book, render_site);
  for (const char* page : {"a.html", "zh/a.html"}) {
    const auto targets = values_of(between(files.at(page), ".csv\">runs.csv", "</p>"), "href");
    CHECK(targets.size() == 2);
    for (const std::string& target : targets) check_link(files, page, target);
  }
  const FileSet markdown = render(book, render_markdown);
  CHECK_HAS(markdown.at("markdown/zh/a.md"), "[runs.csv](../downloads/a/runs.csv)");
  CHECK(markdown.at("markdown/downloads/a/my notes.txt") == "7");
}

TEST_CASE("a last box keeps its output, search keeps an answer, and an image's text its term") {
  const TempBook book(
      {{"chapters/p.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>"}, {"chapters/a.md", R"md(# A

![A [contraction]{.index} at work](p.svg)

::: columns
```cpp
std::cout << "box" << "ed";
```

```output
boxed
```
:::

::: exercise
```cpp
std::cout << "sec" << "ret";
std::cerr << "moan" << "ing";
```

::: answer
```output
secret
```
:::
:::
)md"}});
  const FileSet files = render(book, render_site);
  const std::string& page = files.at("a.html");
  CHECK(count_in(between(page, "class=\"boxes\"", "boxed"), "</div>") <
        count_in(between(page, "class=\"boxes\"", "boxed"), "<div"));
  CHECK_HAS(files.at("book-index.html"), "contraction");
  const std::string& index = files.at("galley/search-index.js");
  CHECK_HAS(index, "moaning");
  CHECK(contains(between(index, "cerr", "secret"), "\",\""));
}
