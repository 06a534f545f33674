#include <doctest/doctest.h>

#include <string>
#include <variant>

#include "galley/model/figure.hpp"
#include "galley/source/fences/figure_toml.hpp"
#include "support/temp_book.hpp"

namespace galley {
namespace {

/// A fence whose opening line is the first, inside a quote so that offsets are not trivial.
struct Parsed {
  Parsed(std::string_view kind, const std::string& toml, const Figure* original = nullptr) {
    std::string text = "> ```\n";
    Excerpt body;
    for (std::size_t at = 0; at < toml.size();) {
      const auto line = toml.substr(at, toml.find('\n', at) - at) + "\n";
      text += "> ";
      body.append(line, {text.size(), text.size() + line.size()});
      text += line;
      at += line.size();
    }
    source = std::get<SourceText>(SourceText::decode("a.md", text));
    figure = parse_figure_toml(kind, source, {2, 5}, body, original, diagnostics);
  }

  [[nodiscard]] std::string faults() const { return testing::lines_and_codes(diagnostics); }
  [[nodiscard]] std::string said() const { return testing::messages(diagnostics); }
  [[nodiscard]] const ChartSpec& chart() const { return std::get<ChartSpec>(figure.body); }

  SourceText source;
  Diagnostics diagnostics;
  Figure figure;
};

TEST_CASE("a caption's bytes keep their origins in every kind of string") {
  const std::pair<std::string, std::string> cases[]{
      {R"-(caption = "高 \"q\" \u00e9\\ [0.75](=y)")-", "高 \"q\" é\\ [0.75](=y)"},
      {R"(  "caption"='$\theta$ [0.75](=y)' # "note")", R"($\theta$ [0.75](=y))"},
      {"caption = \"\"\"\nOne \\\n    two\n\"[0.75](=y)\"\"\"\"", "One two\n\"[0.75](=y)\""},
      {"caption = '''\n$\\nu$\n'[0.75](=y)''''", "$\\nu$\n'[0.75](=y)'"},
  };
  for (const auto& test : cases) {
    CAPTURE(test.first);
    const Parsed parsed("table", "data = \"表\"\n" + test.first);
    REQUIRE(parsed.faults() == "");
    const auto& caption = parsed.figure.caption;
    REQUIRE(caption.text() == test.second);
    const auto at = caption.text().find("0.75");
    CHECK(parsed.source.slice(caption.origin(at, at + 4)) == "0.75");
  }
}

TEST_CASE("TeX that TOML would read as an escape is an error") {
  CHECK(Parsed("chart", R"(caption = "$\theta$")").faults() == "2:figure-escape");
  CHECK(Parsed("chart", R"(caption = "$\frac12$")").faults() == "2:figure-escape");
  CHECK(Parsed("chart", R"(caption = "One.\nTwo.")").faults() == "");
  const Parsed unknown("chart", "id = \"a\"\ncaption = \"$\\omega$\"");
  CHECK(unknown.faults() == "3:figure-syntax");
  CHECK(contains(unknown.said(), "write TeX in '…'"));
  CHECK(unknown.figure.id == "a");
}

TEST_CASE("every faulty key is reported at its line") {
  const Parsed parsed("chart", R"-(id = "../a"
xlable = "t"
kind = "bar"
logx = "yes"
yrange = [1]
title = 3
hlines = [nan]
[[series]]
colour = "rd"
caption = "too late")-");
  CHECK(parsed.faults() ==
        "2:figure-value 3:unknown-key 4:figure-value 5:figure-value 6:figure-value "
        "7:figure-value 8:figure-value 10:figure-value 11:unknown-key");
  CHECK(contains(parsed.said(), "did you mean `xlabel`?"));
  CHECK(contains(parsed.said(), "did you mean \"bars\"?"));
  CHECK(contains(parsed.said(), "above the first [[…]] line"));
  CHECK(std::holds_alternative<std::monostate>(parsed.figure.body));
}

TEST_CASE("a table needs data, and a misspelt key is not also missing") {
  CHECK(Parsed("table", "").faults() == "1:missing-key");
  CHECK(Parsed("table", "dat = 'a'").faults() == "2:unknown-key");
  CHECK(Parsed("table", "data = 'a'\ncolumns = [{ title = 'b' }]").faults() == "3:missing-key");
  CHECK(Parsed("table", "data = 'a'\ncolumns = []").faults() == "3:figure-value");
}

TEST_CASE("a translation replaces texts and nothing else") {
  const Parsed original("chart", R"(id = "a"
caption = "One"
data = "d"
vlines = [{ at = 1, label = "limit" }]
series = [{ y = "p", label = "first" }, { y = "q", label = "second" }]
panel = [{ title = "Fast" }])");
  const auto translated = [&](const std::string& toml) {
    return Parsed("chart", "caption = '一'\n" + toml, &original.figure);
  };
  const auto good = translated(
      "vlines = [{ label = '界限' }]\nseries = [{}, { label = '二' }]\npanel = [{ title = '快' }]");
  REQUIRE(good.faults() == "");
  CHECK(good.figure.id == "a");
  CHECK(good.chart().whole.common.data.text == "d");
  CHECK(good.chart().whole.x.lines->front().label == "界限");
  CHECK(good.chart().whole.series[0].labels.front() == "first");
  CHECK(good.chart().whole.series[1].labels.front() == "二");
  CHECK(good.chart().panels[0].title == "快");

  CHECK(translated("data = 'other'").faults() == "3:unknown-key");
  CHECK(translated("series = [{ y = 'q' }, {}]").faults() == "3:unknown-key");
  CHECK(translated("series = [{ label = '一' }]").faults() == "3:figure-value");
  CHECK(Parsed("table", "caption = '一'", &original.figure).faults() == "1:figure-value");
}

}  // namespace
}  // namespace galley
