#include <doctest/doctest.h>

#include <limits>

#include "drawn.hpp"
#include "galley/figure/figure_files.hpp"

namespace galley::testing {
namespace {

using Rows = std::vector<std::vector<std::string>>;

const Published schedules{{{"least", 40.0, "Hz", {}}},
                          {{"runs",
                            {words("name", {"slow", "<fast>"}), numbers("rate [Hz]", {30, 144}),
                             numbers("share", {0.44, 0.895})},
                            {}},
                           {"none", {numbers("a", {})}, {}}}};

TEST_CASE("a table shows all columns, or those chosen, with their formats") {
  const Drawn drawn(fence("table", "data = 'runs'") + fence("table", R"(data = "runs"
where = "rate > least"
columns = ["name", { from = "share", title = "caught", format = ".1%" },
           { from = "rate", title = 'rate (Hz)', format = ".2f" }])"),
                    schedules);
  REQUIRE(drawn.faults() == "");
  CHECK(drawn[0].table.rows == Rows{{"slow", "30", "0.44"}, {"<fast>", "144", "0.895"}});
  CHECK(drawn[0].table.headings[1].unit == "Hz");
  CHECK(drawn[0].table.headings[1].numeric);
  CHECK_FALSE(drawn[0].table.headings[0].numeric);
  CHECK(drawn[1].table.rows == Rows{{"<fast>", "89.5%", "144.00"}});
  CHECK(drawn[1].table.headings[1].title == "caught");
  CHECK(drawn[1].table.headings[2].unit == "");
}

TEST_CASE("a word in brackets stands for the unit only if it is that unit") {
  const auto unit_under = [](const std::string& title) {
    const std::string columns = "columns = [{ from = 'rate', title = '" + title + "' }]";
    const Drawn drawn(fence("table", "data = 'runs'\n" + columns), schedules);
    REQUIRE(drawn.faults() == "");
    return drawn[0].table.headings[0].unit;
  };
  for (const char* title : {"rate (hertz)", "频率（赫兹）"}) CHECK(unit_under(title) == "");
  for (const char* title : {"rate (left)", "频率（静止）"}) CHECK(unit_under(title) == "Hz");
}

TEST_CASE("numbers are set as in prose, and words stay as they are") {
  const double infinity = std::numeric_limits<double>::infinity();
  const Drawn drawn(fence("table", R"(data = "d"
columns = ["name", "x", { from = "x", format = ".1E" }, { from = "x", format = "x-{:g} in-fall" }])"),
                    {{},
                     {{"d",
                       {words("name", {"semi-inf", "1e+5", "nan", "-"}),
                        numbers("x", {-1e200, 2.5e-7, -infinity, -0.5})},
                       {}}}});
  REQUIRE(drawn.faults() == "");
  CHECK(drawn[0].table.rows == Rows{{"semi-inf", "−1×10²⁰⁰", "−1.0×10²⁰⁰", "x-−1×10²⁰⁰ in-fall"},
                                    {"1e+5", "2.5×10⁻⁷", "2.5×10⁻⁷", "x-2.5×10⁻⁷ in-fall"},
                                    {"nan", "−∞", "−∞", "x-−∞ in-fall"},
                                    {"-", "−0.5", "−5.0×10⁻¹", "x-−0.5 in-fall"}});
}

TEST_CASE("a column may be named as in a claim, with its table") {
  const auto both = [](const std::string& prefix) {
    return Drawn(
        fence("table", "data = 'runs'\ncolumns = ['" + prefix + "rate']") +
            fence("chart", "data = 'runs'\nx = '" + prefix + "rate'\ny = '" + prefix + "share'"),
        schedules);
  };
  const Drawn full = both("runs.");
  const Drawn plain = both("");
  REQUIRE(full.faults() == "");
  CHECK(full[0].table.rows == Rows{{"30"}, {"144"}});
  CHECK(full[0].table.headings[0].title == "rate");
  CHECK(full[1].svg == plain[1].svg);
  CHECK(full[1].csv == plain[1].csv);
  CHECK(contains(both("none.").faults(), "unknown-column"));
}

TEST_CASE("a table or chart shows a column in another unit of the same kind") {
  const Published sags{{{"limit", 0.05, "m", {}}},
                       {{"d", {numbers("t [s]", {60, 120}), numbers("y [m]", {0.035, 0.07})}, {}}}};
  const std::string chart = "data = 'd'\nx = 't'\ny = 'y'\n";
  const Drawn drawn(fence("table", "data = 'd'\ncolumns = [{ from = 'y', unit = 'cm' }]") +
                        fence("chart", chart + "xunit = 'min'\nyunit = 'mm'\nhlines = ['limit']"),
                    sags);
  REQUIRE(drawn.faults() == "");
  CHECK(drawn[0].table.rows == Rows{{"3.5"}, {"7"}});
  CHECK(drawn[0].table.headings[0].unit == "cm");
  const Published converted{{},
                            {{"d", {numbers("t [min]", {1, 2}), numbers("y [mm]", {35, 70})}, {}}}};
  CHECK(drawn[1].svg == Drawn(fence("chart", chart + "hlines = [50]"), converted)[0].svg);
  CHECK(contains(drawn[1].csv, "60,0.035"));
  CHECK(Drawn(fence("chart", chart + "yunit = 'kg'"), sags).faults() == "5:unit-mismatch");
}

TEST_CASE("what a table cannot show is an error at its line") {
  const auto faults = [](const std::string& toml) {
    return Drawn(fence("table", toml), schedules).faults();
  };
  CHECK(faults("data = 'rnus'") == "2:unknown-table");
  CHECK(faults("data = 'elsewhere:runs'") == "2:unknown-table");
  CHECK(faults("data = 'none'") == "2:table-empty");
  CHECK(faults("data = 'runs'\nwhere = 'rate > 999'") == "3:table-empty");
  CHECK(faults("data = 'runs'\nwhere = 'rat > 9'") == "3:unknown-name");
  CHECK(faults("data = 'runs'\ncolumns = [\n'nme',\n{ from = 'rate', format = 'q' }]") ==
        "4:unknown-column 5:table-format");
  const Published many{{}, {{"t", {numbers("a", 10'001, [](int i) { return i; })}, {}}}};
  CHECK(Drawn(fence("table", "data = 't'"), many).faults() == "2:table-too-long");
}

TEST_CASE("a table that a failed snippet would have published is no further fault") {
  const auto markdown =
      fence("table", "data = 'lost'") + fence("chart", "data = 'lost'\nx = 'a'\ny = 'b'") +
      fence("gnuplot", "plot $lost") + fence("table", "data = 'runs'\nwhere = 'rate > lost'");
  CHECK(Drawn(markdown, schedules, false).faults() == "");
  CHECK(Drawn(markdown, schedules).faults() ==
        "2:unknown-table 5:unknown-table 10:unknown-table 14:unknown-name");
}

TEST_CASE("a translation has its own titles, cells, labels and files") {
  const TempBook book({
      {"book.toml", "translations = ['zh']"},
      {"chapters/strings.zh.toml", "slow = '慢'\n'<fast>' = '快'\nrate = '帧率'\nshare = '比例'"},
      {"chapters/a.md", fence("table", "id = 't'\ndata = 'runs'") +
                            fence("chart", "id = 'c'\ndata = 'runs'\nx = 'name'\ny = 'rate'")},
      {"chapters/a.zh.md", fence("table from=t", "columns = [{ from = 'name', title = '名称' }]") +
                               fence("chart from=c", "xlabel = '方案'")},
  });
  const Drawn drawn(book, schedules);
  REQUIRE(drawn.faults() == "");
  const auto& chinese = drawn.drawings.pages[0][1];
  CHECK(chinese[0].table.headings[0].title == "名称");
  CHECK(chinese[0].table.headings[1].title == "帧率");
  CHECK(chinese[0].table.rows[0][0] == "慢");
  for (const auto* text : {"|方案|", "|帧率 [Hz]|", "|慢|"})
    CHECK(contains(texts(chinese[1].svg), text));

  std::string names;
  for (const auto& file : figure_files(drawn.book, drawn.drawings).files) names += file.first + " ";
  CHECK(names == "a/c.csv a/c.svg zh/a/c.csv zh/a/c.svg ");
}

}  // namespace
}  // namespace galley::testing
