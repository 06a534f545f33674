#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>

#include "galley/base/text.hpp"
#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

const FileSet three_figures{
    {"book.toml", ""}, {"chapters/points.dat", "1 1\n2 4\n"}, {"chapters/a.md", R"(```cpp
book::table t("t", {"x", "y"});
t.row(1, 2);
t.row(2, 5);
```

```chart
id = "chart"
data = "t"
x = "x"
y = "y"
```

```gnuplot id=plot
plot 'points.dat' with lines
```

```dot id=graph
digraph { first -> second }
```
)"}};

/// Puts tools first on PATH that give another version, and draw with this opacity and `setting`.
std::string with_other_tools(const TempBook& book, const std::string& opacity,
                             const std::string& setting) {
  const std::string edit = "'s/<path /<path " + opacity + " /'";
  const std::string gnuplot = find_program("gnuplot").value();
  book.write_script("bin/dot", "[ $1 = -V ] && echo dot 99 >&2 && exit\n" +
                                   find_program("dot")->string() + " \"$@\" | sed " + edit);
  book.write_script("bin/gnuplot", fmt::format("[ $1 = -V ] && echo gnuplot 99 && exit\n"
                                               "[ $2 = charts.gp ] || exec {0} -e '{1}' \"$@\"\n"
                                               "{0} \"$@\" && sed -i {2} *.svg",
                                               gnuplot, setting, edit));
  return "PATH=" + (book.root() / "bin").string() + ":" + std::getenv("PATH");
}

/// The stems of the pictures whose fault, with its notes, speaks of a version.
std::string blamed_on_version(const Outcome& outcome) {
  std::vector<std::string> stems;
  std::string stem;
  for (const std::string_view line : split_lines(outcome.err)) {
    if (line.starts_with("figures/")) stem = fs::path(line.substr(0, line.find(':'))).stem();
    if (contains(line, "version") && !is_among(stem, stems)) stems.push_back(stem);
  }
  return join(stems, " ");
}

TEST_CASE("figures --check blames a tool's version just when the data are equal") {
  const TempBook book(three_figures);
  REQUIRE(book.galley({"figures"}).ok());
  const std::string manifest = book.read("figures/.galley-figures");

  const std::string other = with_other_tools(book, "opacity=\"0.9\"", "set xlabel \"x\"");
  const Outcome outcome = book.galley({"figures", "--check"}, {other});
  CHECK(outcome.status == 1);
  CHECK(blamed_on_version(outcome) == "chart graph plot");
  CHECK(contains(outcome.err, "and this is gnuplot 99"));

  SUBCASE("other data, fences and files") {
    book.edit("chapters/a.md", "row(2, 5)", "row(2, 6)");
    book.edit("chapters/a.md", "second", "third");
    book.write("chapters/points.dat", "1 1\n2 5\n");
    const Outcome changed = book.galley({"figures", "--check"}, {other});
    CHECK(lines_and_codes(changed) ==
          "0:stale-figure 0:stale-figure 0:stale-figure 0:stale-figure");
    CHECK(blamed_on_version(changed) == "");
  }
  SUBCASE("a picture that someone edited") {
    book.write("figures/a/chart.svg", "<svg/>");
    CHECK(blamed_on_version(book.galley({"figures", "--check"}, {other})) == "graph plot");
  }
  SUBCASE("a manifest that notes no provenance") {
    std::string older;
    for (const std::string_view line : split_lines(manifest)) {
      if (!line.starts_with("#   from")) older += std::string(line) + "\n";
    }
    book.write("figures/.galley-figures", older);
    CHECK(blamed_on_version(book.galley({"figures", "--check"}, {other})) == "chart");
    book.edit("chapters/a.md", "row(2, 5)", "row(2, 6)");
    CHECK(blamed_on_version(book.galley({"figures", "--check"}, {other})) == "");
  }
  SUBCASE("versions that draw the same leave the folder as it is") {
    CHECK(book.galley({"figures"}, {with_other_tools(book, "", "set angles radians")}).ok());
    CHECK(book.read("figures/.galley-figures") == manifest);
  }
}

}  // namespace
}  // namespace galley::testing
