#include <doctest/doctest.h>

#include <cstdlib>
#include <limits>
#include <pugixml.hpp>

#include "drawn.hpp"
#include "galley/base/text.hpp"
#include "galley/figure/figure_files.hpp"

namespace galley::testing {
namespace {

const std::string awkward = "`a` <b> & a_b^2 \\n";
const Published samples{
    {},
    {{"runs",
      {words("name", {awkward, "x\nEND\ny"}), numbers("n", {1, 2}), numbers("v", {3, 4})},
      {}},
     {"void", {numbers("a", {1}), numbers("b", {std::numeric_limits<double>::quiet_NaN()})}, {}}}};

Drawn plot(const std::string& script) { return {fence("gnuplot", script), samples}; }
Drawn diagram(const std::string& graph) { return {fence("dot", graph), samples}; }

TEST_CASE("a script reads tables by column number or name, and their text stays text") {
  const auto numbered = plot("plot $runs using 2:3:xticlabels(1) with boxes notitle");
  REQUIRE(numbered.faults() == "");
  CHECK(contains(texts(numbered[0].svg), "|" + awkward + "|"));
  CHECK(contains(texts(numbered[0].svg), "|x END y|"));
  CHECK(numbered[0].csv.starts_with("name,n,v"));
  CHECK(contains(numbered[0].inline_svg, "var(--fig-blue)"));
  CHECK(plot("plot $runs using 'n':'v' with lines notitle")[0].svg ==
        plot("plot $runs using 2:3 with lines notitle")[0].svg);
  CHECK(plot("$own << E\n1 1\n2 1\nE\nprint 'a note'\nplot $own # not $other").faults() == "");
}

TEST_CASE("a script's faults are errors at their lines") {
  CHECK(plot("set grid\nplot $runs using 2:3 with foo").faults() == "3:gnuplot-error");
  CHECK(plot("\nplot x, 'absent.dat'").faults() == "3:gnuplot-error");
  CHECK(plot("\nplot $rnus").faults() == "3:unknown-table");
  CHECK(plot("set term png\nplot x").faults() == "2:gnuplot-error");
  CHECK(plot("set out 'a.svg'\nplot x").faults() == "2:gnuplot-error");
  CHECK(plot("a = 1").faults() == "1:gnuplot-error");
  CHECK(plot("plot x\nplot x*x").faults() == "1:gnuplot-error");
  CHECK(plot("plot [0:2][0:1] $void using 1:2").faults() == "1:chart-empty");
}

TEST_CASE("a picture follows the files and commands that its script reads") {
  const TempBook book(FileSet{{"book.toml", ""}});
  const auto file = (book.root() / "chapters/d1.txt").string();
  book.write("chapters/a.md", fence("gnuplot", "plot x, sprintf('d%d.txt', 1) using 1:2 notitle") +
                                  fence("gnuplot", "plot x title system('cat d1.txt; true')") +
                                  fence("gnuplot", "plot '" + file + "' notitle") +
                                  fence("dot", "digraph { a [image=\"i.svg\"] }"));
  const auto image = [](const std::string& color) {
    return "<?xml version=\"1.0\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9pt\" "
           "height=\"9pt\">\n<circle r=\"9\" fill=\"" +
           color + "\"/></svg>\n";
  };
  book.write("chapters/d1.txt", "1 1\n2 2\n");
  book.write("chapters/i.svg", image("red"));
  const Drawn before(book, samples);
  book.write("chapters/d1.txt", "1 1\n2 9\n");
  book.write("chapters/i.svg", image("tan"));
  const Drawn after(book, samples);
  REQUIRE(before.faults() + after.faults() == "");
  for (std::size_t i = 0; i < 4; ++i) CHECK(before[i].svg != after[i].svg);
}

TEST_CASE("Graphviz's errors and warnings are errors at their lines") {
  CHECK(diagram("digraph {\n a -> ;\n}").faults() == "3:dot-error");
  CHECK(diagram("digraph {\n a [shape=blob]\n b [color=bluu]\n}").faults() ==
        "3:dot-error 4:dot-error");
  CHECK(diagram("// no graph").faults() == "1:dot-error");
  CHECK(diagram("digraph { a }\ndigraph { b }").faults() == "1:dot-error");
}

TEST_CASE("a diagram has room for Chinese, whatever fonts are installed") {
  const std::string graph = "digraph { 固定步长的累积器与显示插值 }";
  const auto svg = diagram(graph)[0].svg;
  CHECK(texts(svg) == "|固定步长的累积器与显示插值|");
  pugi::xml_document document;
  document.load_string(svg.c_str());
  CHECK(document.child("svg").attribute("width").as_double() > 13 * 14 + 40);
  CHECK_FALSE(contains(svg, "<!--"));

  const TempBook fonts(FileSet{{"fonts.conf", "<fontconfig></fontconfig>"}});
  const ScopedVariable no_fonts("FONTCONFIG_FILE", fonts.root() / "fonts.conf");
  CHECK(diagram(graph)[0].svg == svg);
}

TEST_CASE("a flat series is drawn, although gnuplot warns of its empty range") {
  for (const char* script : {"plot 1", "plot $runs using (1):3", "splot 1"}) {
    CAPTURE(script);
    CHECK(plot(script).faults() == "");
  }
}

TEST_CASE("characters that dot can only estimate are drawn, and hide no fault") {
  const auto drawn = diagram("digraph { é -> 中; a [label=\"&ouml;\"]; b [label=<&#8594;>] }");
  REQUIRE(drawn.faults() == "");
  CHECK(texts(drawn[0].svg) == "|é|中|ö|→|");
  CHECK(diagram("digraph {\né\na [shape=方框] }").faults() == "4:dot-error");
}

TEST_CASE("a diagram is laid out for the font that the reader will see") {
  const auto in = [](const std::string& font) {
    return diagram("digraph { node [fontname = " + font + "]; illimitability }")[0].svg;
  };
  CHECK(in("\"Noto Sans\"") == in("Helvetica"));
  CHECK(in("monospace") == in("Courier"));
  CHECK(in("monospace") != in("Helvetica"));
}

TEST_CASE("an attribute's name in a diagram's label or comment is only text") {
  const auto drawn = diagram(R"(digraph { // a lone "
a [label="set \" fontname=Arial here"]; b [label=<fontname=Times too>]; c [fontname=monospace] })");
  REQUIRE(drawn.faults() == "");
  CHECK(contains(texts(drawn[0].svg), " fontname=Arial here|fontname=Times too|c|"));
}

TEST_CASE("a diagram's own defaults win over Galley's") {
  const auto svg =
      diagram("/* { */ digraph \"{\" { node [shape=record]; a [label=\"x|y\"] }")[0].svg;
  CHECK(texts(svg) == "|x|y|");
  CHECK_FALSE(contains(svg, "x|y"));
}

TEST_CASE("a diagram follows the theme, unless it has colours of its own") {
  const auto themed = diagram("digraph { a [color=red] }")[0].inline_svg;
  CHECK(contains(themed, "var(--fig-red)"));
  const auto own = diagram("digraph { a [fillcolor=wheat] }")[0].inline_svg;
  CHECK(contains(own, "fig-on-white"));
  CHECK_FALSE(contains(own, "var(--fig-text)"));
}

TEST_CASE("two figures share no id") {
  const Drawn drawn(fence("gnuplot", "plot x with points") + fence("gnuplot", "plot x with points"),
                    samples);
  const auto& first = drawn[0].inline_svg;
  const auto at = first.find(" id=\"") + 5;
  const auto id = first.substr(at, first.find('"', at) - at);
  CHECK(contains(first, "href=\"#" + id + "\""));
  CHECK_FALSE(contains(drawn[1].inline_svg, id));
}

TEST_CASE("charts share one process, and a second build starts none, even when moved") {
  const TempBook tools;
  for (const std::string name : {"gnuplot", "dot"}) {
    tools.write(name, "#!/bin/sh\necho " + name + " >> '" + (tools.root() / "log").string() +
                          "'\nexec '" + find_program(name)->string() + "' \"$@\"\n");
    fs::permissions(tools.root() / name, fs::perms::owner_all);
  }
  const ScopedVariable path("PATH", tools.root());
  const auto charts = fence("chart", "data = 'runs'\nx = 'n'\ny = 'v'\ncaption = 'One'") +
                      fence("chart", "data = 'runs'\nx = 'v'\ny = 'n'");
  const TempBook book({{"book.toml", ""}, {"chapters/a.md", charts}});
  CHECK(Drawn(book, samples).faults() == "");
  CHECK(tools.read("log") == "gnuplot\n");

  book.write("chapters/a.md", charts + fence("gnuplot", "plot $runs using 2:3") +
                                  fence("dot", "digraph { a -> b }"));
  const Drawn first(book, samples);
  tools.write("log", "");
  const TempBook moved;
  fs::copy(book.root(), moved.root(), fs::copy_options::recursive);
  moved.edit("chapters/a.md", "One", "Another");
  const Drawn second(moved, samples);
  CHECK(tools.read("log") == "");
  CHECK(figure_files(first.book, first.drawings).files ==
        figure_files(second.book, second.drawings).files);
}

TEST_CASE("a script runs again only for a changed file, a command or the clock") {
  const TempBook book({{"book.toml", ""},
                       {"chapters/d.txt", "1 1\n2 2\n"},
                       {"chapters/now.gp", "now = time(0)\n"}});
  book.write_script("tools/gnuplot", "echo >> '" + (book.root() / "log").string() + "'\nexec '" +
                                         find_program("gnuplot")->string() + "' \"$@\"\n");
  const ScopedVariable path("PATH", book.root() / "tools");
  const auto runs_again = [&](const std::string& script) {
    book.write("chapters/a.md", fence("gnuplot", script));
    CHECK(Drawn(book, samples).faults() == "");
    fs::remove(book.root() / "log");
    CHECK(Drawn(book, samples).faults() == "");
    return book.has("log");
  };
  CHECK(!runs_again("set xlabel 'time (s)'\nplot 'd.txt'"));
  CHECK(!runs_again("set table 'own.txt'\nplot x\nunset table\nplot 'own.txt'"));
  CHECK(runs_again("plot x title system('echo a')"));
  CHECK(runs_again("set timestamp\nplot x"));
  CHECK(runs_again("load 'now.gp'\nplot x + now"));
}

TEST_CASE("a tool is required only by a book that uses it") {
  const ScopedVariable path("PATH", "/nowhere");
  CHECK(Drawn(fence("table", "data = 'runs'"), samples).faults() == "");
  CHECK_THROWS_AS(diagram("digraph { a }"), Fatal);
  CHECK_THROWS_AS(Drawn(fence("chart", "data = 'runs'\nx = 'n'\ny = 'v'"), samples), Fatal);
}

TEST_CASE("a diagram may link to its page, and is not left to look for its images") {
  CHECK(contains(diagram("digraph { a [URL=\"#target\"] }")[0].svg, "href=\"#target\""));
  CHECK(contains(messages(diagram("digraph { imagepath=\"img\"; a }").diagnostics), "`imagepath`"));
}

}  // namespace
}  // namespace galley::testing
