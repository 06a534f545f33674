#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "outline.hpp"
#include "support/hinted_edit.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

Diagnostics all_faults(const FileSet& files) {
  const Diagnostics refusal = refusal_of(files);
  return refusal.empty() ? load_files(files).diagnostics : refusal;
}

void follow_hints(FileSet files, const std::string& edited, const std::vector<HintedEdit>& rows) {
  for (const HintedEdit& row : rows) {
    CAPTURE(row.text);
    files[edited] = row.text;
    const std::string said = messages(all_faults(files));
    CHECK_MESSAGE(contains(said, row.hint), said);
    files[edited] = replace_all(row.text, row.before, row.after);
    CHECK(messages(all_faults(files)) == "");
  }
}

}  // namespace

TEST_CASE("following a hint about a chapter mends it") {
  follow_hints({{"a.cpp", "f();\n"}}, "chapters/a.md",
               {{"end it with a line of ```", "```cpp\nf();\n", ";\n", ";\n```\n"},
                {"indent all of it alike", "- ```cpp\nf();\n  ```\n", "f()", "  f()"},
                {"make the outer one longer", "```md\n```cpp\n```\n``` \n",
                 "```md\n```cpp\n```\n``` ", "````md\n```cpp\n```\n````"},
                {"three backticks", "``cpp\nf();\n``\n", "``", "```"},
                {"end it with `-->`", "<!-- a\n", "a", "a -->"},
                {"start the comment on a line of its own", "<div><!-- a\n\nb --></div>\n",
                 "<div><!--", "<div>\n<!--"},
                {"end it with `</details>`", "<details>\n\na\n", "\na\n", "\na\n\n</details>\n"},
                {"close that block above", "<div>\n<pre>\n\n```cpp\n```\n</pre>\n</div>\n",
                 "\n```cpp\n```\n</pre>", "</pre>\n\n```cpp\n```"},
                {"a blank line before that block", "<div>\n~~~text\n\n```cpp\n```\n~~~\n</div>\n",
                 "<div>", "<div>\n"},
                {"close its quotes", "<div title=\"a>\n", "a>", "a\">"},
                {"put it on lines of its own", "a <!-- galley -->\n", "a <", "a\n<"},
                {"to an ordinary comment", "<!-- galley\nnote\n-->\n", " galley", ""},
                {"move this fence out", "<!-- galley\n```text\n```\n-->\n",
                 "<!-- galley\n```text\n```\n-->", "```text\n```"},
                {"line it up", "a\n\n    ```cpp\n    ```\n", "    ", ""},
                {"put it in a fence", "a\n\n    [1](=a)\n", "    [1](=a)", "```\n[1](=a)\n```"},
                {"a line of `:::`", "::: note\na\n", "a\n", "a\n:::\n"},
                {"opens with `::: KIND`", "a\n:::\n", "a", "::: note\na"},
                {"did you mean `note`?", "::: notee\n:::\n", "notee", "note"},
                {"write `\\$`", "$$ a\n", "$", "\\$"},
                {"cannot hold a blank line", "$$\na\n\nb\n$$\n", "\n\n", "\n"},
                {"write `\\|`", "|a|\n|-|\n|1|2|\n", "1|2", "1\\|2"},
                {"starts `[^a]:`", "a[^a]\n", "\n", "\n\n[^a]: b\n"},
                {"write `\\[@`", "[@a]\n", "[@", "\\[@"},
                {"nothing between `]` and `(=`", "[1] (=a)\n", " ", ""},
                {"put it in `code`", "[1] (=a)\n", "[1] (=a)", "`[1] (=a)`"},
                {"a `)` or a closing quote", "[1](=a\n", "=a", "=a)"},
                {"whose `$` signs touch", "$ \\href{=a}{1} $\n", " ", ""},
                {"in a formula, write `\\href", "$x = [1](=a)$\n", "[1](=a)", "\\href{=a}{1}"},
                {"with the expression in place", "[1][r]\n\n[r]: =a\n", "[r]\n\n[r]: =a", "(=a)"},
                {"did you mean `cpp`?", "```cppp\n```\n", "cppp", "cpp"},
                {"write `output ignore`", "```ouput\n```\n", "ouput", "output ignore"},
                {"`cpp ignore` to show it", "```cc\n```\n", "cc", "cpp ignore"},
                {"did you mean `hide`?", "```cpp hidde\n```\n", "hidde", "hide"},
                {"without any word", "```cpp main\nint main() {}\n```\n", "cpp main", "cpp"},
                {"no space around the `=`", "```cpp id = a\n```\n", " = ", "="},
                {"write `id = …` inside", "```chart id=a\n```\n", " id=a", "\nid = \"a\""},
                {"remove either the code", "```cpp file=a.cpp\ng();\n```\n", "g();\n", ""},
                {"or `file=`", "```cpp file=a.cpp\ng();\n```\n", " file=a.cpp", ""},
                {"remove `defs`", "```cpp defs\nint main() {}\n```\n", " defs", ""},
                {"remove `continue`", "```cpp continue\n```\n", " continue", ""},
                {"remove `continue`", "```cpp norun\n```\n```cpp continue\n```\n", " continue", ""},
                {"use a `text` fence", "```output\n```\n", "output", "text"},
                {"write data = \"TABLE\"", "```table\n```\n", "table", "table\ndata = \"t\""},
                {"did you mean \"bars\"?", "```chart\nkind = \"bar\"\n```\n", "bar", "bars"},
                {"keep one of them", "```chart\ncolor = \"red\"\ncolour = \"red\"\n```\n",
                 "color = \"red\"\n", ""},
                {"write TeX in '…'", "```chart\ncaption = \"$\\omega$\"\n```\n", "\"", "'"},
                {"write TeX in '…'", "```chart\ncaption = \"$\\beta$\"\n```\n", "\"", "'"},
                {"above the first [[…]]", "```chart\n[[series]]\nid = \"a\"\n```\n",
                 "[[series]]\nid = \"a\"", "id = \"a\"\n[[series]]"}});
  CHECK_FALSE(contains(messages(load_text("```chart size=2\n```\n").diagnostics), "inside"));
}

TEST_CASE("following a hint about a translation mends it") {
  follow_hints(
      {{"book.toml", "translations = [\"zh\"]"},
       {"chapters/a.md",
        "```cpp id=fall\n```\n```table\nid = \"t\"\ndata = \"d\"\ncolumns = [\"x\"]\n```\n"}},
      "chapters/a.zh.md",
      {{"an empty `cpp from=ID`", "```cpp\nf();\n```\n", "cpp\nf();", "cpp from=fall"},
       {"remove the code", "```cpp from=fall\nf();\n```\n", "f();\n", ""},
       {"did you mean `fall`?", "```cpp from=falll\n```\n", "falll", "fall"},
       {"write { from = \"COLUMN\"", "```table from=t\ncolumns = [{ from = \"y\" }]\n```\n",
        "\"y\"", "\"x\", title = \"横\""}});
}

TEST_CASE("following a hint about a book's files mends them") {
  follow_hints(
      {{"chapters/a.md", ""}}, "book.toml",
      {{"ASCII quotes", "title = “T”", "“T”", "\"T\""},
       {"patterns and paths too", "title = \"a\\d\"", "\"", "'"},
       {"write `key = value`", "strict: true", ":", " ="},
       {"text needs quotes", "title = T", "T", "\"T\""},
       {"each key and table once", "strict = true\nstrict = false", "\nstrict = false", ""},
       {"did you mean `title`?", "titel = \"T\"", "titel", "title"},
       {"move it above", "[cpp]\nstrict = true", "[cpp]\nstrict = true", "strict = true\n[cpp]"},
       {"belongs under [cpp]", "timeout = 1", "timeout", "[cpp]\ntimeout"},
       {"belongs under [numbers]", "exempt = []", "exempt", "[numbers]\nexempt"},
       {"such as [\"-g\"]", "cpp.flags = \"-g\"", "\"-g\"", "[\"-g\"]"},
       {"write \"a.md\"", "chapters = [1]", "1", "\"a.md\""}});
  follow_hints({{"chapters/a.md", ""}, {"chapters/b.md", ""}}, "book.toml",
               {{"list it under `chapters`", "chapters = [\"a\"]", "]", ", \"b\"]"}});
  follow_hints({{"chapters/a.md", ""}, {"chapters/a.zh.md", ""}}, "book.toml",
               {{"write translations = [\"zh\"]", "#", "#", "translations = [\"zh\"]"},
                {"list only its original", "translations = [\"zh\"]\nchapters = [\"a.zh.md\"]",
                 "a.zh", "a"}});
  follow_hints({{"chapters/a.md", "[@k]"}}, "references.toml",
               {{"add a table [k] with a `title`", "#", "#", "[k]\ntitle = \"T\""}});
  follow_hints(
      {{"chapters/a.md", "```cpp file=a.cpp region=r\n```\n"}}, "a.cpp",
      {{"mark it with `// region r`", "f();\n", "f();", "// region r\nf();\n// endregion"}});
}
