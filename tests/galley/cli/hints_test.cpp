// The hints about figures, links, labs, the reference and translations.
#include <doctest/doctest.h>

#include "support/hinted_edit.hpp"
#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

/// `edited` holds `start`, and then the text of each row in turn.
void follow_hints(const TempBook& book, const std::string& edited, const std::string& start,
                  const std::vector<HintedEdit>& rows) {
  for (const HintedEdit& row : rows) {
    CAPTURE(row.text);
    book.write(edited, start + row.text);
    const std::string said = book.galley({"check"}).err;
    CHECK_MESSAGE(contains(said, row.hint), said);
    book.write(edited, start + replace_all(row.text, row.before, row.after));
    const Outcome mended = book.galley({"check", "--deny-warnings"});
    CHECK_MESSAGE(mended.ok(), mended.err);
  }
}

const std::string publishing = R"(```cpp id=s
book::table t("t", {"x [s]", "y [m]", "kind", "late [ms]", "gap"});
for (int i = 0; i < 4; ++i) t.row(i / 2, i, i % 2 ? "a" : "b", i, 1.0 / i);
book::table many("many", {"n", "name"});
for (int i = 0; i < 10001; ++i) many.row(i, std::to_string(i));
book::value("top", 3, "m");
```

)";

std::string chart(const std::string& keys) { return "```chart\n" + keys + "\n```\n"; }
std::string table(const std::string& keys) { return "```table\n" + keys + "\n```\n"; }

TEST_CASE("following a hint about a figure mends it") {
  const std::string xy = "data = 't'\nx = 'x'\ny = 'y'\n";
  const std::string gap = "data = 't'\nx = 'y'\ny = 'gap'\n#";
  const std::string units = "data = 't'\ny = 'y'\n[[series]]\nx = 'x'\n[[series]]\nx = 'late'";
  follow_hints(TempBook(FileSet{{"book.toml", ""}}), "chapters/a.md", publishing,
               {{"did you mean `many`?", table("data = 'mny'\nwhere = 'n < 2'"), "mny", "many"},
                {"did you mean `kind`?", table("data = 't'\ncolumns = ['kin']"), "kin", "kind"},
                {"choose some with `where`", table("data = 'many'\n#"), "#", "where = 'n < 2'"},
                {"like \".3f\"", table("data = 't'\ncolumns = [{ from = 'y', format = '%3f' }]"),
                 "%3f", ".3f"},
                {"unit = \"cm\"", table("data = 't'\ncolumns = [{ from = 'y', title = 'y (cm)' }]"),
                 " }", ", unit = 'cm' }"},
                {"write m in the label", chart(xy + "ylabel = 'y (cm)'"), "cm", "m"},
                {"yunit = \"cm\"", chart(xy + "ylabel = 'y (cm)'\n#"), "#", "yunit = 'cm'"},
                {"a chart needs data", chart("x = 'x'\ny = 'y'\n#"), "#", "data = 't'"},
                {"gaps = true", chart(gap), "#", "gaps = true"},
                {"leave them out with `where`", chart(gap), "#", "where = 'y > 0'"},
                {"part the rows with by", chart(xy + "kind = 'bars'\n#"), "#", "by = 'kind'"},
                {"give each a [[panel]]", chart(units), "series", "panel"},
                {"choose some with `where`", chart("data = 'many'\nx = 'name'\ny = 'n'\n#"), "#",
                 "where = 'n < 9'"},
                {"choose some with `where`",
                 chart("data = 'many'\nx = 'n'\ny = 'n'\nby = 'name'\n#"), "#", "where = 'n < 9'"},
                {"remove this line", "```gnuplot\nset output 'a.png'\nplot x\n```\n",
                 "set output 'a.png'\n", ""}});
}

TEST_CASE("following a hint about prose mends it") {
  const TempBook book({{"book.toml", "[api]\nsources = ['lib.hpp']"},
                       {"lib.hpp", "namespace lib {\n/// Stops.\nvoid halt();\n}\n"},
                       {"chapters/b.md", "# Same\n"},
                       {"chapters/c.md", "# Same\n"},
                       {"chapters/data.csv", ""}});
  follow_hints(book, "chapters/a.md", publishing,
               {{"write [3 m](=top)", "3 m", "3 m", "[3 m](=top)"},
                {"or [77777.5](=)", "77777.5", "77777.5", "[77777.5](=)"},
                {"write \\$ for a dollar sign", "$a^$", "$", "\\$"},
                {"did you mean `data.csv`?", "[a](dat.csv)", "dat.", "data."},
                {"did you mean `here`?", "# Here\n[a](#hero)", "hero", "here"},
                {"name the file too: `b.md#same`", "[a](#same)", "#", "b.md#"},
                {"`[TEXT](=EXPRESSION)`", "[three](top)", "(top", "(=top"},
                {"write `[](#here)`", "# Here\n\\ref{here}", "\\ref{here}", "[](#here)"},
                {"write `[](#ID)` for the words",
                 table("id = 'rows'\ndata = 't'") + "See Table 7.7.", "Table 7.7", "[](#rows)"},
                {"did you mean `lib::halt`?", "`lib::hal()`", "hal(", "halt("},
                {"did you mean `lib::halt`?", "```cpp symbol=halt\n```\n", "=", "=lib::"}});
  book.write("chapters/a.md", "");
  follow_hints(
      book, "lib.hpp", "",
      {{"put a /// comment above it", "void f();\n", "void", "/// Does.\nvoid"},
       {"a namespace `detail`", "void f();\n", "void f();", "namespace detail { void f(); }"}});
}

TEST_CASE("following a hint about a translation's gaps mends them") {
  const std::string original = publishing + "[3 m](=top)\n\n" +
                               table("id = 'rows'\ndata = 't'\ncolumns = ['y']\ncaption = 'Rows'");
  const TempBook book({{"book.toml", "translations = ['zh']"}, {"chapters/a.md", original}});
  const std::string snippet = "```cpp from=s\n```\n";
  const std::string rows = "```table from=rows\ncaption = '行'\n```\n";
  const std::string claim = "[3 米](=top)\n";
  follow_hints(book, "chapters/a.zh.md", "",
               {{"an empty fence `cpp from=s`", rows + claim, claim, claim + snippet},
                {"add a fence with the same id", snippet + claim, claim, claim + rows},
                {"write caption = ", snippet + "```table from=rows\n#\n```\n" + claim, "#",
                 "caption = '行'"}});
  book.edit("chapters/a.md", "['y']", "['kind']");
  follow_hints(book, "chapters/strings.zh.toml", "",
               {{"translate it as itself", "#", "#", "kind = 'kind'"}});
}

TEST_CASE("following a hint about a lab's link mends it") {
  const std::string lab = R"(```cpp lab id=a
book::slider("speed", {.min = 0, .max = 4, .step = 2, .start = 0});
book::choice("rule", "Rule", {{"first", "First"}, {"last", "Last"}});
book::button("kick", "Kick");
```

)";
  follow_hints(TempBook(FileSet{{"book.toml", ""}}), "chapters/a.md", lab,
               {{"did you mean `speed`?", "[try](#a?sped=4)", "sped", "speed"},
                {"did you mean `last`?", "[try](#a?rule=lst)", "lst", "last"},
                {"write `kick=1`", "[try](#a?kick)", "kick", "kick=1"}});
}

}  // namespace
}  // namespace galley::testing
