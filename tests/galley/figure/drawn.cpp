#include "drawn.hpp"

#include <doctest/doctest.h>

#include <pugixml.hpp>

#include "galley/source/load.hpp"

namespace galley::testing {

Column numbers(const std::string& heading, const std::vector<double>& values) {
  const auto open = heading.find(" [");
  const auto unit =
      open == std::string::npos ? "" : heading.substr(open + 2, heading.size() - open - 3);
  return {heading.substr(0, open), unit, {values.begin(), values.end()}};
}

Column numbers(const std::string& heading, int rows, const std::function<double(int)>& cell) {
  auto column = numbers(heading, {});
  for (int row = 0; row < rows; ++row) column.cells.emplace_back(cell(row));
  return column;
}

Column words(const std::string& name, const std::vector<std::string>& values) {
  return {name, "", {values.begin(), values.end()}};
}

std::string fence(const std::string& info, const std::string& body) {
  return "```" + info + "\n" + body + "\n```\n";
}

Drawn::Drawn(const TempBook& folder, const Published& published, bool complete)
    : book(load_book({.path = folder.root()})) {
  Results results;
  results.chapters.resize(book.chapters.size());
  results.chapters.front().published = published;
  results.chapters.front().complete = complete;
  Build build(folder);
  drawings = draw_figures(book, results, build.context);
  diagnostics = book.diagnostics;
  append(diagnostics, drawings.diagnostics);
}

std::string texts(const std::string& svg) {
  pugi::xml_document document;
  REQUIRE(document.load_string(svg.c_str()));
  std::string all = "|";
  for (const auto& found : document.select_nodes("//text")) {
    all += found.node().text().get();
    if (const auto raised = found.node().child("tspan"))
      all += std::string("^") + raised.text().get();
    all += "|";
  }
  return all;
}

}  // namespace galley::testing
