#include "galley/source/fences/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/fences/diagram.hpp"
#include "galley/source/fences/figure_toml.hpp"
#include "galley/source/fences/labels.hpp"
#include "galley/source/markdown/inlines.hpp"

namespace galley {
namespace {

const Figure* find_original(ParseState& state, const FenceWord& from) {
  std::vector<std::string> ids;
  for (const Figure& figure : state.original->figures) {
    if (figure.id == from.value.text()) return &figure;
    if (!state.at_fault_limit()) ids.push_back(figure.id);
  }
  state.error(from.span, "unknown-original",
              fmt::format("{} has no figure or table `{}`", state.original->source.path(),
                          from.value.text()),
              suggestion(from.value.text(), ids, "it has"));
  return nullptr;
}

Figure read_script(ParseState& state, const FencedBlock& fence, const FenceWords& words,
                   const Figure* original) {
  Figure figure;
  figure.id = original == nullptr ? words.value("id") : original->id;
  figure.alt = shown_label(words.value("alt"));
  if (const FenceWord* alt = words.find("alt")) figure.label_texts = {alt->value};
  if (const FenceWord* caption = words.find("caption")) figure.caption = caption->value;
  figure.has_caption = words.has("caption");
  const bool is_diagram = words.language == "dot";
  const bool empty = trim(fence.body.text()).empty();
  if (original == nullptr && empty) {
    state.error(fence.opening, "empty-figure",
                fmt::format("this `{}` fence is empty", words.language));
    return figure;
  }
  if (original != nullptr) {
    if (std::holds_alternative<std::monostate>(original->body)) return figure;
    const auto* diagram = std::get_if<Diagram>(&original->body);
    const auto* plot = std::get_if<PlotScript>(&original->body);
    if (is_diagram ? diagram == nullptr : plot == nullptr) {
      state.error(
          fence.opening, "unknown-original",
          fmt::format("`{}` is not a `{}` fence in the original", original->id, words.language));
      return figure;
    }
    // The original's script, as if it stood on this fence's first line.
    const Excerpt script((is_diagram ? diagram->script : plot->script).text(),
                         {fence.opening.begin, fence.opening.begin + 1});
    if (empty && is_diagram) figure.body = Diagram{script, {}, true};
    if (empty && !is_diagram) figure.body = PlotScript{script};
  }
  if (!empty && is_diagram) figure.body = read_diagram(state, with_plain_spaces(fence.body));
  if (!empty && !is_diagram) figure.body = PlotScript{with_plain_spaces(fence.body)};
  return figure;
}

}  // namespace

Node read_figure(ParseState& state, const FencedBlock& fence, const FenceWords& words) {
  const FenceWord* from = words.find("from");
  const bool readable = fence.closed && words.faults.empty();
  const Figure* original = readable && from != nullptr ? find_original(state, *from) : nullptr;
  Figure figure;
  if (!readable || (from != nullptr && original == nullptr) || state.at_fault_limit()) {
    figure.id = words.value(from == nullptr ? "id" : "from");
  } else if (words.language == "table" || words.language == "chart") {
    const std::size_t reported = state.diagnostics.size();
    figure = parse_figure_toml(words.language, state.page.source, fence.opening, fence.body,
                               original, state.diagnostics);
    state.faults += state.diagnostics.size() - reported;
  } else {
    figure = read_script(state, fence, words, original);
  }
  if (std::holds_alternative<std::monostate>(figure.body)) state.exempt.push_back(fence.whole);
  figure.fence = fence.opening;
  // So far they are as written, claims included, and in the order of their keys.
  std::vector<Excerpt> labels = std::exchange(figure.label_texts, {});
  std::ranges::sort(labels, {}, [](const Excerpt& label) { return label.origin().begin; });
  for (const Excerpt& label : labels) read_label(state, label, figure.label_texts);
  Node node{node::FigureSlot{state.page.figures.size()}, fence.whole,
            read_inlines(state, figure.caption)};
  state.figure_is_table.push_back(words.language == "table");
  state.page.figures.push_back(std::move(figure));
  return node;
}

}  // namespace galley
