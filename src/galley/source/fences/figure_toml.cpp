#include "galley/source/fences/figure_toml.hpp"

// The meaning of each key of a `table` or `chart` fence.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "galley/base/text.hpp"
#include "galley/source/fences/figure_values.hpp"
#include "galley/source/markdown/anchors.hpp"

namespace galley {
namespace figure_toml {
namespace {

constexpr std::array<std::string_view, 5> kind_names{"line", "points", "linepoints", "steps",
                                                     "bars"};
constexpr std::array<std::string_view, 4> dash_names{"solid", "dashed", "dotted", "dashdot"};
constexpr std::array<std::string_view, 2> aspect_names{"auto", "equal"};
constexpr int max_panel_columns = 3;

/// For a key of the whole figure that stands in one of its parts.
std::string home_of_figure_key(std::string_view key) {
  if (!is_among(key, {"id", "caption", "alt"})) return "";
  return "write it above the first [[…]] line; what follows that line belongs to it";
}

/// A misspelt key is reported as that, and not as missing too.
void require(TomlTable& keys, std::string_view key, const Location& location,
             std::string_view what) {
  if (keys.find(key) != nullptr || keys.document().faulty()) return;
  keys.document().report(error_at(location, "missing-key", fmt::format("`{}` is missing", key),
                                  {fmt::format("write {} = {}", key, what)}));
}

/// Calls `read` with the keys of `node`, which must be a table. `example` is a value for the
/// key that it must have, if any.
template <class Read>
void read_nested(TomlTable& parent, const toml::node& node, std::string_view key, std::string owner,
                 Read read, std::string_view required = {}, std::string_view example = {}) {
  if (!node.is_table()) return parent.expected(node, key, "a list of { … } tables");
  TomlTable keys(parent.document(), *node.as_table(), std::move(owner));
  read(keys);
  keys.finish(home_of_figure_key);
  if (!required.empty()) require(keys, required, keys.location(), example);
}

TableSpec read_table(TomlTable& keys) {
  TableSpec table{located(keys, "data"), located(keys, "where"), {}, {}};
  const auto* columns = keys.find("columns");
  for (const auto* node : items(columns)) {
    if (node->is_string()) {
      table.columns.push_back({located_of(keys, *node, "columns"), {}, {}});
      continue;
    }
    read_nested(
        keys, *node, "columns", "a column",
        [&](TomlTable& column) {
          table.columns.push_back({located(column, "from"), label(column, "title"),
                                   located(column, "format"), located(column, "unit")});
        },
        "from", "\"COLUMN\"");
  }
  if (columns != nullptr && items(columns).empty()) {
    keys.expected(*columns, "columns", "a list of at least one column");
  }
  return table;
}

std::string read_color(TomlTable& keys, const toml::node& node) {
  if (node.value_exact<std::string>() == "grey") return "gray";
  const auto index = keys.choice_of(node, "color", chart_colors);
  return std::string(chart_colors[index.value_or(0)]);
}

Dash read_dash(TomlTable& keys, const toml::node& node) {
  return static_cast<Dash>(keys.choice_of(node, "dash", dash_names).value_or(0));
}

Position read_position(TomlTable& keys, const toml::node& node, std::string_view key) {
  if (node.is_string()) return {0, located_of(keys, node, key)};
  return {number_of(keys, node, key).value_or(0), {"", keys.document().locate(node.source())}};
}

void read_labels(TomlTable& keys, SeriesSpec& series) {
  const auto* labels = find_either(keys, "labels", "label");
  if (labels == nullptr) return;
  series.labels.clear();
  series.labels_location = keys.document().locate(labels->source());
  for (const auto* node : items(labels)) {
    series.labels.push_back(label_of(keys, *node, "labels").value_or(""));
  }
}

SeriesSpec read_series(TomlTable& keys) {
  SeriesSpec series;
  series.location = keys.location();
  series.data = located(keys, "data");
  series.where = located(keys, "where");
  series.x = located(keys, "x");
  for (const auto* node : items(keys.find("y"))) series.y.push_back(located_of(keys, *node, "y"));
  series.x_unit = located(keys, "xunit");
  series.y_unit = located(keys, "yunit");
  series.by = located(keys, "by");
  if (const auto* kind = keys.find("kind")) {
    series.kind = static_cast<ChartKind>(keys.choice_of(*kind, "kind", kind_names).value_or(0));
  }
  read_labels(keys, series);
  for (const auto* node : items(find_either(keys, "color", "colour"))) {
    series.colors.push_back(read_color(keys, *node));
  }
  for (const auto* node : items(keys.find("dash"))) {
    series.dashes.push_back(read_dash(keys, *node));
  }
  return series;
}

std::optional<RangeSpec> read_range(TomlTable& keys, const std::string& key) {
  const auto* node = keys.find(key);
  if (node == nullptr) return std::nullopt;
  const auto ends = items(node);
  if (ends.size() != 2) {
    keys.expected(*node, key, "a list of two ends, such as [0, 10] or [0, \"auto\"]");
    return std::nullopt;
  }
  const auto read_end = [&](const toml::node& end) -> std::optional<Position> {
    if (end.value_exact<std::string>() == "auto") return std::nullopt;
    return read_position(keys, end, key);
  };
  return RangeSpec{read_end(*ends[0]), read_end(*ends[1]), keys.document().locate(node->source())};
}

ReferenceLineSpec read_reference_line(TomlTable& keys, const toml::node& node,
                                      std::string_view key) {
  ReferenceLineSpec line;
  if (!node.is_table()) {
    line.at = read_position(keys, node, key);
    return line;
  }
  read_nested(
      keys, node, key, "a reference line",
      [&](TomlTable& inner) {
        if (const auto* at = inner.find("at")) line.at = read_position(inner, *at, "at");
        line.label = label(inner, "label").value_or("");
        if (const auto* color = find_either(inner, "color", "colour")) {
          line.color = read_color(inner, *color);
        }
        if (const auto* dash = inner.find("dash")) line.dash = read_dash(inner, *dash);
      },
      "at", "NUMBER");
  return line;
}

void read_axis_label(TomlTable& keys, std::string_view key, AxisSpec& axis) {
  const auto* node = keys.find(key);
  if (node == nullptr) return;
  axis.label = label_of(keys, *node, key);
  axis.label_location = keys.document().locate(node->source());
}

AxisSpec read_axis(TomlTable& keys, const std::string& name, std::string_view lines_key) {
  AxisSpec axis;
  read_axis_label(keys, name + "label", axis);
  axis.range = read_range(keys, name + "range");
  if (const auto* ticks = keys.find(name + "ticks")) {
    axis.ticks.emplace();
    for (const auto* node : items(ticks)) {
      axis.ticks->push_back(number_of(keys, *node, name + "ticks").value_or(0));
    }
  }
  axis.log = keys.flag("log" + name);
  axis.percent = keys.flag("percent" + name);
  if (const auto* lines = keys.find(lines_key)) {
    axis.lines.emplace();
    for (const auto* node : items(lines)) {
      axis.lines->push_back(read_reference_line(keys, *node, lines_key));
    }
  }
  return axis;
}

PanelSpec read_panel(TomlTable& keys) {
  PanelSpec panel;
  panel.title = label(keys, "title").value_or("");
  panel.common = read_series(keys);
  panel.x = read_axis(keys, "x", "vlines");
  panel.y = read_axis(keys, "y", "hlines");
  if (const auto* aspect = keys.find("aspect")) {
    panel.equal_aspect = keys.choice_of(*aspect, "aspect", aspect_names) == 1U;
  }
  panel.gaps = keys.flag("gaps");
  for (const auto* node : items(keys.find("series"))) {
    read_nested(keys, *node, "series", "a series",
                [&](TomlTable& series) { panel.series.push_back(read_series(series)); });
  }
  return panel;
}

ChartSpec read_chart(TomlTable& keys) {
  ChartSpec chart;
  chart.whole = read_panel(keys);
  for (const auto* node : items(keys.find("panel"))) {
    read_nested(keys, *node, "panel", "a panel",
                [&](TomlTable& panel) { chart.panels.push_back(read_panel(panel)); });
  }
  if (const auto* columns = keys.find("panel_columns")) {
    chart.panel_columns = columns->value_exact<std::int64_t>() ? columns->value_or(0) : 0;
    if (chart.panel_columns < 1 || chart.panel_columns > max_panel_columns) {
      keys.expected(*columns, "panel_columns", "1, 2 or 3");
    }
  }
  return chart;
}

/// Pairs the translation's entries under `key` with the original's, in order.
template <class Item, class Translate>
void translate_each(TomlTable& keys, std::string_view key, std::vector<Item>& originals,
                    Translate translate) {
  const auto* list = keys.find(key);
  if (list == nullptr) return;
  const auto nodes = items(list);
  if (nodes.size() != originals.size()) {
    return keys.document().report(
        list->source(),
        fmt::format("the original has {} in `{}`, but this has {}", originals.size(), key,
                    nodes.size()),
        {"they are paired in order; write {} for one that needs no translation"});
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    read_nested(keys, *nodes[i], key, fmt::format("a translation's `{}`", key),
                [&](TomlTable& inner) { translate(inner, originals[i]); });
  }
}

void translate_axis(TomlTable& keys, AxisSpec& axis, std::string_view label_key,
                    std::string_view lines_key) {
  read_axis_label(keys, label_key, axis);
  std::vector<ReferenceLineSpec> none;
  translate_each(keys, lines_key, axis.lines ? *axis.lines : none,
                 [](TomlTable& inner, ReferenceLineSpec& line) {
                   line.label = label(inner, "label").value_or(line.label);
                 });
}

void translate_panel(TomlTable& keys, PanelSpec& panel) {
  panel.title = label(keys, "title").value_or(panel.title);
  read_labels(keys, panel.common);
  translate_axis(keys, panel.x, "xlabel", "vlines");
  translate_axis(keys, panel.y, "ylabel", "hlines");
  translate_each(keys, "series", panel.series, read_labels);
}

ChartSpec translate_chart(TomlTable& keys, ChartSpec chart) {
  translate_panel(keys, chart.whole);
  translate_each(keys, "panel", chart.panels, translate_panel);
  return chart;
}

/// An entry with `from` retitles that column; one without, the column at its place.
TableSpec translate_table(TomlTable& keys, TableSpec table) {
  const auto nodes = items(keys.find("columns"));
  const bool shows_all = table.columns.empty();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto retitle = [&](const LocatedText& from, std::optional<std::string> title) {
      if (shows_all && from.given()) return table.retitled.push_back({from, title, {}});
      auto column = table.columns.begin();
      const bool in_place =
          i < table.columns.size() && (!from.given() || table.columns[i].from.text == from.text);
      column = in_place ? column + static_cast<std::ptrdiff_t>(i)
                        : std::find_if(column, table.columns.end(), [&](const ColumnSpec& spec) {
                            return spec.from.text == from.text;
                          });
      if (column == table.columns.end()) {
        return keys.document().report(nodes[i]->source(),
                                      "the original's `columns` has no such entry",
                                      {"write { from = \"COLUMN\", title = \"…\" }"});
      }
      if (title) column->title = std::move(title);
    };
    read_nested(keys, *nodes[i], "columns", "a translation's column", [&](TomlTable& column) {
      retitle(located(column, "from"), label(column, "title"));
    });
  }
  return table;
}

std::string read_id(TomlTable& keys) {
  const auto id = located(keys, "id");
  if (is_valid_id(id.text)) return id.text;
  keys.document().report(error_at(id.location, "figure-value",
                                  "an id is letters, digits, `-`, `_` and `.`",
                                  {"it names a file under figures/ and a place in the page"}));
  return "";
}

/// A fence with a syntax error keeps its id, so that links to it are not reported as well.
std::string salvage_id(std::string_view body) {
  for (const auto line : split_lines(body)) {
    const auto parts = split(line, '"');
    if (parts.size() == 3 && replace_all(parts[0], " ", "") == "id=" && is_valid_id(parts[1])) {
      return std::string(parts[1]);
    }
  }
  return "";
}

void read_translation(std::string_view kind, const Location& opening, TomlTable& keys,
                      const Figure& original, Figure& figure) {
  const auto* table = std::get_if<TableSpec>(&original.body);
  const auto* chart = std::get_if<ChartSpec>(&original.body);
  if (table != nullptr && kind == "table") {
    figure.body = translate_table(keys, *table);
  } else if (chart != nullptr && kind == "chart") {
    figure.body = translate_chart(keys, *chart);
  } else {
    if (std::holds_alternative<std::monostate>(original.body)) return;
    return keys.document().report(
        error_at(opening, "figure-value",
                 fmt::format("`{}` is not a {} in the original", original.id, kind)));
  }
  keys.finish();
}

}  // namespace
}  // namespace figure_toml

Figure parse_figure_toml(std::string_view kind, const SourceText& source, Span fence,
                         const Excerpt& body, const Figure* original, Diagnostics& diagnostics) {
  using namespace figure_toml;
  Figure figure;
  figure.fence = fence;
  const TomlDocument document(source, body, {"figure-syntax", "figure-value", "unknown-key"},
                              diagnostics);
  if (document.faulty()) {
    figure.id = original != nullptr ? original->id : salvage_id(document.text().text());
    return figure;
  }

  const Location opening = source.locate(fence);
  TomlTable keys(document, document.root(),
                 fmt::format("a {}{}", original != nullptr ? "translation's " : "", kind));
  figure.id = original != nullptr ? original->id : read_id(keys);
  figure.caption = traced(keys, "caption");
  figure.has_caption = document.root().contains("caption");
  figure.alt = label(keys, "alt").value_or("");
  gather_labels(document, document.root(), figure.label_texts);
  if (original != nullptr) {
    read_translation(kind, opening, keys, *original, figure);
  } else if (kind == "table") {
    figure.body = read_table(keys);
    keys.finish();
    require(keys, "data", opening, "\"TABLE\"");
  } else {
    figure.body.emplace<ChartSpec>(read_chart(keys)).whole.common.location = opening;
    keys.finish();
  }
  if (document.faulty()) figure.body = std::monostate{};
  return figure;
}

}  // namespace galley
