#include <doctest/doctest.h>

#include "galley/check/untranslated.hpp"
#include "galley/figure/figures.hpp"
#include "galley/source/load.hpp"
#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

Diagnostics warnings_with(const std::string& strings) {
  const TempBook folder(
      {{"book.toml", "translations = ['fr']\n"},
       {"chapters/strings.fr.toml", strings},
       {"chapters/a.md",
        "```table\nid = 't'\ndata = 'runs'\n```\n"
        "```chart\nid = 'c'\ndata = 'runs'\nx = 'height'\ny = 'x'\nylabel = 'Reach'\n```\n"},
       {"chapters/a.fr.md",
        "```table from=t\ncolumns = [{ from = 'height', title = 'hauteur' }]\n```\n"
        "```chart from=c\nxlabel = 'hauteur'\n```\n"}});
  Results results;
  results.chapters.emplace_back().published.tables.push_back(
      {"runs",
       {{"method", "", {std::string("RK4"), std::string("slow one"), std::string("Verlet")}},
        {"height", "", {1.0, 2.0, 3.0}},
        {"x", "", {1.0, 4.0, 9.0}}}});
  Build build(folder);
  const Book book = load_book({folder.root()});
  const Drawings drawings = draw_figures(book, results, build.context);
  REQUIRE(drawings.diagnostics.empty());
  return check_untranslated(book, drawings.shown_words);
}

TEST_CASE("words that a translated figure shows in the original are named, symbols are not") {
  const Diagnostics found = warnings_with("Verlet = 'Verlet'\n");
  CHECK(lines_and_codes(found) == "1:untranslated-text 4:untranslated-text");
  CHECK(contains(messages(found), "shows `method`, `slow one` in"));
  CHECK(contains(messages(found), "shows `Reach` in"));
  CHECK_FALSE(has_errors(found));
  CHECK(
      warnings_with("Verlet = 'Verlet'\nmethod = 'méthode'\n'slow one' = 'lent'\nReach = 'Portée'")
          .empty());
}

}  // namespace
}  // namespace galley::testing
