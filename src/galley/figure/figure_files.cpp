#include "galley/figure/figure_files.hpp"

#include <fmt/format.h>

#include "galley/base/process.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using Difference = OutputFolder::Difference;

std::string version_of(const std::string& tool) {
  const Outcome outcome = run_process({.arguments = {tool, "-V"}});
  const std::string said = repair_utf8(trim(tool == "dot" ? outcome.err : outcome.out));
  return said.substr(0, said.find_first_of("\r\n"));
}

Diagnostic stale_figure(const FigureFiles& wanted, const Difference& difference,
                        const std::vector<Difference>& all) {
  const auto& [path, kind, before] = difference;
  Diagnostic fault =
      error_at({}, "stale-figure",
               kind == Difference::Kind::missing   ? "this file is missing"
               : kind == Difference::Kind::changed ? "this file is out of date"
                                                   : "the book no longer has this figure",
               {"`galley figures` brings it up to date"});
  if (!before || !wanted.provenances.contains(path)) return fault;
  const Provenance& now = wanted.provenances.at(path);
  const std::string csv = fs::path(path).replace_extension("csv");
  if (!before->inputs.empty() && before->inputs == now.inputs && before->tool != now.tool) {
    fault.message = "this file differs only because of its tool's version: the data are equal";
    fault.notes.push_back(
        fmt::format("it was drawn by {}, and this is {}", before->tool, now.tool));
  } else if (before->inputs.empty() && !now.inputs.empty() && wanted.files.contains(csv) &&
             std::ranges::count(all, csv, &Difference::path) == 0) {
    // An older Galley wrote it, and noted no provenance.
    fault.notes.push_back(
        "its data are equal; unless its fence changed, the cause is another version than " +
        now.tool);
  }
  return fault;
}

}  // namespace

FigureFiles figure_files(const Book& book, const Drawings& drawings) {
  FigureFiles wanted;
  std::map<std::string, std::string> versions;
  for (std::size_t c = 0; c < book.chapters.size(); ++c) {
    const auto& chapter = book.chapters[c];
    for (std::size_t p = 0; p < chapter.pages.size(); ++p) {
      const auto& page = chapter.pages[p];
      const auto folder = (p == 0 ? "" : page.language + "/") + chapter.key + "/";
      for (std::size_t f = 0; f < page.figures.size(); ++f) {
        const auto& drawing = drawings.pages[c][p][f];
        const auto stem = folder + page.figures[f].id;
        if (!drawing.csv.empty()) wanted.files[stem + ".csv"] = drawing.csv;
        if (drawing.svg.empty()) continue;
        wanted.files[stem + ".svg"] = drawing.svg;
        const auto* tool =
            std::holds_alternative<Diagram>(page.figures[f].body) ? "dot" : "gnuplot";
        if (!versions.contains(tool)) versions[tool] = version_of(tool);
        wanted.provenances[stem + ".svg"] = {drawing.inputs, versions[tool]};
      }
    }
  }
  return wanted;
}

Diagnostics stale_figures(const FigureFiles& wanted, const std::vector<Difference>& differences,
                          const fs::path& folder) {
  Diagnostics faults;
  for (const Difference& difference : differences) {
    faults.push_back(stale_figure(wanted, difference, differences));
    faults.back().location.file = folder / difference.path;
  }
  return faults;
}

}  // namespace galley
