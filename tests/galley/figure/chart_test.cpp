#include <doctest/doctest.h>

#include <cmath>
#include <cstdio>
#include <limits>
#include <pugixml.hpp>

#include "drawn.hpp"
#include "galley/base/text.hpp"
#include "galley/figure/chart.hpp"
#include "galley/figure/palette.hpp"

namespace galley::testing {
namespace {

using figure::Point;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

const Published published{
    {{"limit", 1.5, "s", {}}, {"mass", 1.0, "kg", {}}},
    {{"d",
      {numbers("t [s]", {0, 1, 2, 4}), numbers("y [m]", {-1, 3, 1, 0}),
       numbers("v [m/s]", {1, 2, 3, 4}), numbers("tiny", {1e-9, 1e-6, 1e-4, 0.5}),
       numbers("holes", {1, 2, not_a_number, 4}),
       numbers("void", 4, [](int) { return not_a_number; }), words("rule", {"a", "a", "b", "b"})},
      {}},
     {"e", {numbers("t [s]", {0, 4}), numbers("z [m]", {2, 2})}, {}}}};

/// Lines 2 and 3 name the data and x; `keys` start on line 4.
Drawn chart(const std::string& keys) {
  return {fence("chart", "data = 'd'\nx = 't'\n" + keys), published};
}

/// The corners of the first line in this colour.
std::vector<Point> line_in(const std::string& svg, std::string_view color) {
  pugi::xml_document document;
  REQUIRE(document.load_string(svg.c_str()));
  const auto path = document.find_node([&](pugi::xml_node node) {
    return node.attribute("d") && node.attribute("stroke").value() == *figure::light_color(color);
  });
  std::vector<Point> points;
  for (const auto word : split(path.attribute("d").value(), ' ')) {
    Point point;
    if (std::sscanf(std::string(word).c_str(), "%*c%lf,%lf", &point.x, &point.y) == 2) {
      points.push_back(point);
    }
  }
  return points;
}

TEST_CASE("a line goes through its data, between axes named with their units") {
  const auto drawn = chart("y = 'y'");
  REQUIRE(drawn.faults() == "");
  const auto line = line_in(drawn[0].svg, "blue");
  REQUIRE(line.size() == 4);
  CHECK((line[3].x - line[0].x) / (line[1].x - line[0].x) == doctest::Approx(4).epsilon(1e-3));
  CHECK((line[0].y - line[1].y) / (line[0].y - line[2].y) == doctest::Approx(2).epsilon(1e-3));
  CHECK(line[1].y < line[0].y);
  for (const auto* text : {"|t [s]|", "|y [m]|", "|−1|"})
    CHECK(contains(texts(drawn[0].svg), text));
  CHECK(replace_all(drawn[0].csv, "\r", "") == "t,y\n0,-1\n1,3\n2,1\n4,0\n");
  CHECK_FALSE(contains(ascii_lower(drawn[0].svg), "gnuplot"));
  CHECK(contains(drawn[0].inline_svg, "var(--fig-blue)"));
  CHECK(contains(drawn[0].inline_svg, "fig-narrow"));
  CHECK_FALSE(contains(drawn[0].svg, "var("));
}

TEST_CASE("ticks are set as powers, percentages or categories") {
  CHECK(contains(texts(chart("y = 'tiny'\nlogy = true")[0].svg), "|10^−6|"));
  CHECK(contains(texts(chart("y = 'tiny'\npercenty = true")[0].svg), "|30%|"));
  CHECK(contains(texts(chart("y = 'v'\nkind = 'bars'")[0].svg), "|0|1|2|4|t [s]|"));
  CHECK(contains(texts(chart("y = 'v'\nxticks = [0.5, 3]")[0].svg), "|0.5|3|t [s]|"));
}

TEST_CASE("with an equal aspect a metre is as long on both axes") {
  const auto line = line_in(chart("y = 'y'\naspect = 'equal'")[0].svg, "blue");
  REQUIRE(line.size() == 4);
  CHECK(line[3].x - line[0].x == doctest::Approx(line[0].y - line[1].y).epsilon(1e-3));
}

TEST_CASE("series of different units say so in the legend") {
  const auto all = texts(chart("y = ['y', 'v']\nlabels = ['height', 'speed']")[0].svg);
  for (const auto* text : {"|height [m]|", "|speed [m/s]|", "|y, v [m, m/s]|"}) {
    CHECK(contains(all, text));
  }
}

TEST_CASE("panels inherit series, add up conditions and share a legend") {
  const auto drawn = chart(R"(where = "t < 4"
vlines = [{ at = "limit", label = "the limit" }]
series = [{ y = "y", label = "own", color = "red" }, { data = "e", y = "z" }]
panel = [{ title = "One", where = "t < 2" }, { title = "Two" }])");
  REQUIRE(drawn.faults() == "");
  CHECK(line_in(drawn[0].svg, "red").size() == 2);
  CHECK(texts(drawn[0].svg).starts_with("|One|Two|"));
  CHECK(texts(drawn[0].svg).ends_with("|the limit|own|z|"));
  CHECK(replace_all(replace_all(drawn[0].csv, "\r", ""), "\"\"", "") ==
        "table,t,y,z\nd,0,-1,\nd,1,3,\nd,2,1,\ne,0,,2\ne,4,,2\n");
}

TEST_CASE("`by` makes a series of each value, and a `y` beside [[series]] is drawn too") {
  CHECK(texts(chart("y = 'y'\nby = 'rule'")[0].svg).ends_with("|a|b|"));
  CHECK(texts(chart("y = 'y'\n[[series]]\ndata = 'e'\ny = 'z'")[0].svg).ends_with("|y|z|"));
}

TEST_CASE("dashes that lie on another line are drawn heavier") {
  const std::string heavy = "stroke-width=\"3.60\"";
  CHECK(contains(chart("y = ['y', 'y']\ndash = ['solid', 'dashed']")[0].svg, heavy));
  CHECK_FALSE(contains(chart("y = ['y', 'v']\ndash = ['solid', 'dashed']")[0].svg, heavy));
}

TEST_CASE("nothing is left out of a chart in silence") {
  const std::pair<const char*, const char*> cases[]{
      {"y = 'void'", "4:chart-empty"},
      {"y = 'void'\ngaps = true\nyrange = [0, 1]", "4:chart-empty"},
      {"y = 'rule'", "4:chart-empty"},
      {"y = 'y'\nyrange = [7, 8]", "4:chart-empty"},
      {"y = 'y'\nwhere = 't > 9'", "5:chart-empty"},
      {"y = 'holes'", "4:chart-gaps"},
      {"y = 'y'\nlogy = true", "4:chart-gaps"},
      {"y = 'holes'\ngaps = true", ""},
      {"y = ['y', 'yy']", "4:unknown-column"},
      {"", "1:missing-key"},
      {"y = ['y', 'v']\nlabels = ['one']", "5:figure-value"},
      {"y = 'y'\nvlines = ['mass']", "5:chart-units"},
      {"y = 'y'\npercenty = true", "4:chart-units"},
      {"series = [{ y = 'y' },\n{ x = 'v', y = 'y' }]", "5:chart-units"},
      {"y = 'y'\nxrange = [0, 2]\nvlines = [3]", "6:chart-axis"},
      {"series = [{ x = 'rule', y = 'v' }]\nvlines = [60]", "5:chart-axis"},
      {"y = 'v'\nlogy = true\nyrange = [0, 9]", "6:chart-axis"},
      {"y = 'v'\nyrange = [1, 1]", "5:chart-axis"},
      {"series = [{ x = 'rule', y = 'v', kind = 'bars' }]", "4:chart-bars"},
      {"y = 'yy'\npanel = [{}, {}]", "4:unknown-column"},
  };
  for (const auto& test : cases) {
    CAPTURE(test.first);
    CHECK(chart(test.first).faults() == test.second);
  }
}

TEST_CASE("flat, single, huge and minute data are all drawn") {
  std::string markdown;
  Published odd;
  for (const auto& values : std::vector<std::vector<double>>{
           {0}, {5, 5}, {0.5, 0.5 + 1e-16}, {1, 1 + 1e-12}, {-1e300, 1e300}, {1e-310, 3e-310}}) {
    const auto name = "t" + std::to_string(odd.tables.size());
    odd.tables.push_back({name, {numbers("a", values)}, {}});
    for (const std::string keys :
         {"", "kind = 'bars'\nxrange = ['auto', 'auto']", "aspect = 'equal'"}) {
      if (values.size() == 2 && values[0] == values[1] && keys.starts_with("kind")) continue;
      markdown += fence("chart", "data = '" + name + "'\nx = 'a'\ny = 'a'\n" + keys);
    }
  }
  const Drawn drawn(markdown, odd);
  REQUIRE(drawn.faults() == "");
  for (const auto& drawing : drawn.drawings.pages[0][0]) {
    CAPTURE(drawing.svg);
    CHECK(contains(drawing.svg, *figure::light_color("blue")));
    CHECK_FALSE(contains(drawing.svg, "nan"));
  }
}

TEST_CASE("text from labels and cells stays text") {
  const std::string awkward = "`a` <b>&\"c\" 'd' a_b^2 \\n {x} @y";
  const Published data{{}, {{"d", {words("name", {awkward, "bell\a"}), numbers("n", {1, 2})}, {}}}};
  const Drawn drawn(fence("chart",
                          "data = 'd'\nx = 'name'\ny = 'n'\nkind = 'bars'\nalt = '\"><i>'\n"
                          "title = '''" +
                              awkward + "'''"),
                    data);
  REQUIRE(drawn.faults() == "");
  CHECK(texts(drawn[0].svg).starts_with("|" + awkward + "|"));
  CHECK(contains(texts(drawn[0].svg), "|" + awkward + "|bell |"));
  CHECK_FALSE(contains(drawn[0].inline_svg, "<i>"));
}

TEST_CASE("the style sheet's light colours are those of the palette") {
  const auto css = read_file(resource("figure/figure.css"));
  int colors = 0;
  for (const auto line : split_lines(std::string_view(css).substr(0, css.find('}')))) {
    const auto words = split(trim(line), ' ');
    if (!words[0].starts_with("--fig-")) continue;
    const auto name = words[0].substr(6, words[0].size() - 7);
    CHECK(figure::light_color(name) == words[1].substr(0, 7));
    ++colors;
  }
  CHECK(colors == 20);
}

}  // namespace
}  // namespace galley::testing
