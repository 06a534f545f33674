// The lab runtime ships as source, so it is included here rather than linked.
#include <doctest/doctest.h>

#include <cmath>
#include <random>
#include <string>

#include "book/lab.cpp"
#include "book/lab/exit_signs.cpp"
#include "book/lab/markup.cpp"
#include "book/lab/plot.cpp"
#include "book/lab/published.cpp"
#include "book/lab/readout.cpp"
#include "book/lab/scale.cpp"
#include "book/lab/shapes.cpp"
#include "support/temp_book.hpp"

namespace book::lab {
namespace {

using galley::contains;

struct Fresh {
  Fresh() { scene() = {}, published() = {}; }
};

std::string labels_of(const Axis& given, std::initializer_list<double> data) {
  Scale scale(given);
  for (const double datum : data) scale.include(datum);
  scale.fit();
  std::string all;
  for (const Tick& tick : scale.ticks()) all += (all.empty() ? "" : " ") + tick.label;
  return all;
}

template <class Misuse>
std::string fault_of(Misuse misuse) {
  scene() = {};
  misuse();
  return scene().faults.empty() ? "" : scene().faults.front();
}

TEST_CASE_FIXTURE(Fresh, "numbers are formatted as a book prints them") {
  CHECK(format(0.44, ".1%") == "44.0%");
  CHECK(format(-0.99988, ".3f") == "−1.000");
  CHECK(format(-1e-9, ".3f") == "0.000");
  CHECK(format(3.58e-15, ".2e") == "3.58×10⁻¹⁵");
  CHECK(format(2, "+d") == "+2");
  CHECK(format(1.0 / 3) == "0.333333");
  CHECK(format(1e300, ".1f") == "1.0×10³⁰⁰");
  CHECK(format(-HUGE_VAL) == "−∞");
  CHECK(scene().faults.empty());
}

TEST_CASE_FIXTURE(Fresh, "a long vector is cut short, and a ragged or huge one is a fault") {
  value("long", std::vector<int>(1000, 7));
  CHECK(value_entries().at(0).text.ends_with("7, 7, …)"));
  CHECK(contains(fault_of([] { value("A", std::vector<std::vector<int>>{{1}, {}}); }), "length"));
  CHECK(contains(fault_of([] { value("v", std::vector<int>(1'000'001)); }), "1 million"));
}

TEST_CASE_FIXTURE(Fresh, "controls give the number that an author would write") {
  scene().settings = {{"h", "0.30000000000000004"}, {"far", "99"}, {"rule", "b"}, {"go", "3"}};
  CHECK(slider("h", {.min = 0, .max = 1, .step = 0.1}) == 0.3);
  CHECK(slider("far", {.min = 1, .max = 8}) == 8);
  CHECK(slider("unset", {.min = 2, .max = 8}) == 2);
  CHECK(choice("rule", "", {{"a"}, {"b"}, {"c"}}, "c") == 1);
  CHECK(choice("other", "", {{"a"}, {"b"}, {"c"}}, "c") == 2);
  CHECK(button("go", "") == 3);
  CHECK(scene().faults.empty());
}

TEST_CASE_FIXTURE(Fresh, "a handle stands on its steps, within its ranges") {
  scene().settings = {{"a", "0.30000000000000004,99"}, {"rail", "0.5,7"}, {"odd", "1"}};
  const point a = handle("a", {.y = {-1, 2}, .step = 0.1});
  CHECK(std::pair(a.x, a.y) == std::pair(0.3, 2.0));
  const point rail = handle("rail", {.y = {1.0 / 3, 1.0 / 3}});
  CHECK(std::pair(rail.x, rail.y) == std::pair(0.5, 1.0 / 3));
  CHECK(handle("odd", {.start = {0.25, 0.5}}).x == 0.25);
  CHECK(setting_text(scene().controls[0]) == "(0.3, 2.0)");
  CHECK(setting_text(scene().controls[1]) == "0.50");
  CHECK(scene().faults.empty());
}

TEST_CASE_FIXTURE(Fresh, "a polygon takes its corners from any range") {
  struct Vector {
    float x, y;
  };
  const animation film({.x = {0, 2}, .y = {0, 2}});
  const Vector array[] = {{0, 0}, {2, 0}, {1, 2}};
  film.next_frame().polygon({{0, 0}, {2, 0}, {1, 2}});
  film.next_frame().polygon({point{0, 0}, point{2, 0}, point{1, 2}});
  film.next_frame().polygon({array[0], array[1], array[2]});
  film.next_frame().polygon(array);
  film.next_frame().polygon(std::vector<Vector>(array, array + 3));
  for (const Frame& each : scene().animation->frames) {
    CHECK(contains(layer_svg(*scene().animation, each.shapes),
                   "points='0 10000 10000 10000 5000 0 '"));
  }
  film.backdrop().polygon({{0, 0}, {NAN, 0}, {1, 2}});
  CHECK(layer_svg(*scene().animation, scene().animation->backdrop).empty());
}

TEST_CASE("each misuse is a fault") {
  CHECK(contains(fault_of([] { handle("h", {.y = {2, 1}}); }), "along y, the handle `h` needs"));
  CHECK(contains(fault_of([] { handle("h", {.step = 0.3}); }), "whole steps"));
  CHECK(contains(fault_of([] { handle("h", {.start = {0, 2}}); }), "outside its range"));
  CHECK(contains(fault_of([] { handle("h", {.start = {0.005, 0}}); }), "between two steps"));
  CHECK(contains(fault_of([] { handle("h", {.x = {1, 1}, .y = {0, 0}}); }), "cannot move"));
  CHECK(contains(fault_of([] { no_effect("h", ""); }), "needs a reason"));
  CHECK(contains(fault_of([] { slider("s", {.min = 2, .max = 1}); }), "min < max"));
  CHECK(contains(fault_of([] { slider("s", {.max = 1, .step = 0.3}); }), "whole steps"));
  CHECK(contains(fault_of([] { slider("s", {.max = 3, .start = 4}); }), "outside its range"));
  CHECK(contains(fault_of([] { slider("s", {.max = 3, .start = 0.5}); }), "between two steps"));
  CHECK(contains(fault_of([] { button("a&b", ""); }), "cannot name a control"));
  CHECK(contains(fault_of([] { button("a", ""), button("a", ""); }), "read twice"));
  CHECK(contains(fault_of([] { choice("c", "", {{"a"}}); }), "two options"));
  CHECK(contains(fault_of([] { choice("c", "", {{"a"}, {"a"}}); }), "twice"));
  CHECK(contains(fault_of([] { choice("c", "", {{"a"}, {"b"}}, "z"); }), "no option `z`"));
  CHECK(contains(fault_of([] { describe("x", {.format = "%s"}); }), "not a format"));
  CHECK(contains(fault_of([] { plot({.x = {.min = 1, .max = 0}}); }), "min < max"));
  CHECK(contains(fault_of([] { plot({.y = {.min = 0, .log = true}}); }), "above zero"));
  CHECK(contains(fault_of([] { plot({.y = {.log = true}, .equal = true}); }), "equal axes"));
  CHECK(contains(fault_of([] { animation({.x = {1, 0}}); }), "finite ranges"));
  CHECK(contains(fault_of([] { animation({.fps = 0}); }), "fps"));
  CHECK(contains(fault_of([] { animation({}), animation({}); }), "at most one"));
  CHECK(contains(fault_of([] { table("t", {"a"}).row(1, 2); }), "a cell for each heading"));
  CHECK(contains(fault_of([] { output("a.txt"); }), "cannot write files"));
}

TEST_CASE("axes end on round numbers") {
  const Axis open{.min = NAN, .max = NAN};
  CHECK(labels_of(open, {0.03, 0.97}) == "0 0.2 0.4 0.6 0.8 1.0");
  CHECK(labels_of(open, {-3, 17}) == "−5 0 5 10 15 20");
  CHECK(labels_of(open, {2, 2 + 1e-15}) == "1.8 1.9 2.0 2.1 2.2");
  CHECK(labels_of(open, {0, 2.4e6}) == "0 5×10⁵ 1.0×10⁶ 1.5×10⁶ 2.0×10⁶ 2.5×10⁶");
  CHECK(labels_of(open, {0, 12}) == "0 5 10");
  CHECK(labels_of({.min = 3, .max = 30}, {-100, 100}) == "5 10 15 20 25 30");
  CHECK(labels_of({.min = NAN, .max = NAN, .log = true}, {0, 2, 5e4}) == "1 10 100 1000 10⁴ 10⁵");
}

TEST_CASE("any data fit their axis, which has a few ticks") {
  std::mt19937 random(5);
  const auto number = [&] {
    return std::ldexp(static_cast<double>(random()) - 2e9, static_cast<int>(random() % 1200) - 630);
  };
  for (int i = 0; i < 2000; ++i) {
    const bool log = i % 4 == 0;
    const double a = log ? std::fabs(number()) : number();
    const double b = i % 3 == 0 ? a * (1 + std::ldexp(1, -i % 60))
                     : log      ? std::fabs(number())
                                : number();
    CAPTURE(a);
    CAPTURE(b);
    Scale scale({.min = NAN, .max = NAN, .log = log});
    scale.include(a);
    scale.include(b);
    scale.fit();
    REQUIRE(std::fabs(scale.fraction(a) - 0.5) <= 0.50001);
    REQUIRE(std::fabs(scale.fraction(b) - 0.5) <= 0.50001);
    REQUIRE(scale.ticks().size() >= 2);
    REQUIRE(scale.ticks().size() <= 8);
  }
}

TEST_CASE_FIXTURE(Fresh, "a line leaves the plot in the right direction, and a NaN leaves a gap") {
  const plot figure({.x = {.min = 0, .max = 1}, .y = {.min = 0, .max = 1}});
  figure.line().add(0, 0).add(0.25, 0.5).add(0.5, NAN).add(0.5, 0.5).add(1e200, 1e200);
  CHECK(contains(draw_plot(0).area, "d='M0 10000 2500 5000 M5000 5000 11000 -1000 '"));
}

TEST_CASE_FIXTURE(Fresh, "equal axes give a unit one length") {
  plot({.equal = true}).line().add(0, 0).add(1, 1);
  CHECK(contains(draw_plot(0).area, "d='M1000 10000 9000 0 '"));
  plot({}).points("", hollow).add(0, 0).add(1, 1);
  CHECK(contains(draw_plot(1).area, "lab-holes lab-blue lab-hollow' d='M0 10000 h1M10000 0 h1'"));
}

TEST_CASE_FIXTURE(Fresh, "shapes stand where the world has them, with y up") {
  const animation film({.x = {-2, 2}, .y = {0, 2}});
  film.backdrop().dot({1, 0.5}, red | hollow);
  film.backdrop().box({-1, 0.5}, {1, 1.5}, blue, M_PI / 2);
  film.backdrop().circle({NAN, 0}, 1);
  const std::string svg = layer_svg(*scene().animation, scene().animation->backdrop);
  CHECK(contains(svg, "class='lab-dot lab-red lab-hollow' cx='75.00%' cy='75.00%'"));
  CHECK(contains(svg, "points='6250 10000 6250 0 3750 0 3750 10000 '"));
  CHECK_FALSE(contains(svg, "<circle class='lab-solid"));
}

TEST_CASE_FIXTURE(Fresh, "a body that has left gets a sign at that edge, and a wall gets none") {
  const animation film({.x = {0, 4}, .y = {0, 2}});
  const auto signs_with = [&](auto draw) {
    const frame moment = film.next_frame();
    moment.box({-9, -1}, {9, 0.1});
    moment.box({-3, 0}, {-2, 2});
    draw(moment);
    return exit_signs_svg(*scene().animation, scene().animation->frames.back());
  };
  CHECK(signs_with([](frame on) { on.circle({1, 1}, 0.5); }).empty());
  CHECK(signs_with([](frame on) { on.circle({1, 2.4}, 0.5); }).empty());
  CHECK(signs_with([](frame on) { on.line({5, 0}, {6, 0}), on.trail().dot({7, 1}); }).empty());
  CHECK(signs_with([](frame on) { on.dot({NAN, 9}), on.polygon({}); }).empty());
  CHECK(contains(signs_with([](frame on) {
                   on.circle({1, 2.6}, 0.5, red | faint);
                 }),
                 "x='25.00%' y='0.00%'><path class='lab-exit lab-red' transform='rotate(270)'"));
  CHECK(contains(signs_with([](frame on) { on.box({5, 0}, {6, 1}); }), "x='100.00%' y='75.00%'"));
  CHECK(contains(signs_with([](frame on) { on.dot({-1e300, -HUGE_VAL}); }), "rotate(135)"));
  const std::string two = signs_with([](frame on) {
    on.polygon({{1, -2}, {2, -2}, {1, -3}}), on.dot({1.5, -7});
  });
  CHECK(contains(two, "x='37.50%' y='100.00%'"));
  CHECK(two.find("<path") == two.rfind("<path"));
}

TEST_CASE_FIXTURE(Fresh, "every frame has every line of the read-out") {
  scene().strings = {{"Verdict", "判定"}, {"caught", "接住"}};
  const animation film({});
  film.next_frame().show("Height", 0.5, "m", ".2f");
  film.next_frame().show("Verdict", "caught", green);
  const FrameLines lines = lines_of(*scene().animation);
  const std::vector entries{lines.entries_of(scene().animation->frames[0]),
                            lines.entries_of(scene().animation->frames[1])};
  CHECK(entries[0][0].text == "0.50\u00A0m");
  CHECK(entries[0][1].text == "–");
  CHECK(entries[1][1].label + entries[1][1].text == "判定接住");
}

TEST_CASE_FIXTURE(Fresh, "values and tables take their looks") {
  value("n", -9007199254740993LL);
  show("rate", 44.0, {.label = "Rate", .unit = "%", .format = ".1%"});
  show("secret", 1, {.hidden = true});
  table("runs", {"name", "t [s]", "spare"}).row("<b>", 0.5, 7);
  describe("runs.t", {.label = "Time", .format = ".2f"});
  describe("runs.spare", {.hidden = true});
  const auto entries = value_entries();
  REQUIRE(entries.size() == 2);
  CHECK(entries[0].text == "−9007199254740993");
  CHECK(entries[0].wide);
  CHECK_FALSE(entries[1].wide);
  CHECK(entries[1].label + " " + entries[1].text == "Rate 44.0%");
  CHECK(contains(tables_html(), "Time [s]</th></tr>"));
  CHECK(contains(tables_html(), ">&#60;b&#62;</td><td>0.50</td></tr>"));
}

TEST_CASE_FIXTURE(Fresh, "a table's format is for the columns that have none") {
  table("runs", {"a", "b"}).row(1.23456, 1.23456);
  describe("runs", {.format = ".1f"});
  describe("runs.b", {.format = ".3f"});
  CHECK(contains(tables_html(), ">1.2</td><td>1.235</td>"));
}

}  // namespace
}  // namespace book::lab
