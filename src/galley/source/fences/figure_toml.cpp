#include "galley/source/fences/figure_toml.hpp"

// The meaning of each key of a `table` or `chart` fence.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "galley/base/text.hpp"
#include "galley/source/fences/figure_toml_keys.hpp"
#include "galley/source/markdown/anchors.hpp"

namespace galley {
namespace figure_toml {
namespace {

constexpr std::array<std::string_view, 5> kind_names{"line", "points", "linepoints", "steps",
                                                     "bars"};
constexpr std::array<std::string_view, 4> dash_names{"solid", "dashed", "dotted", "dashdot"};
constexpr std::array<std::string_view, 2> aspect_names{"auto", "equal"};
constexpr int max_panel_columns = 3;

/// Calls `read` with the keys of `node`, which must be a table.
template <class Read>
void read_nested(Keys& parent, const toml::node& node, std::string_view key, std::string owner,
                 Read read) {
  if (!node.is_table()) return parent.expected(node, key, "a list of { … } tables");
  Keys keys(parent.fence(), *node.as_table(), std::move(owner));
  read(keys);
  keys.finish();
}

void require(Keys& keys, std::string_view key, const Location& location, std::string_view what) {
  if (keys.find(key) != nullptr) return;
  keys.fence().report(location, "missing-key", fmt::format("`{}` is missing", key),
                      {fmt::format("write {} = {}", key, what)});
}

TableSpec read_table(Keys& keys) {
  TableSpec table{keys.mention("data"), keys.mention("where"), {}, {}};
  const auto* columns = keys.find("columns");
  for (const auto* node : Keys::items(columns)) {
    if (node->is_string()) {
      table.columns.push_back({keys.mention_of(*node, "columns"), {}, {}});
      continue;
    }
    read_nested(keys, *node, "columns", "a column", [&](Keys& column) {
      table.columns.push_back({column.mention("from"), column.text("title"),
                               column.mention("format"), column.mention("unit")});
      column.finish();
      if (!column.fence().faulty()) require(column, "from", column.location(), "\"COLUMN\"");
    });
  }
  if (columns != nullptr && Keys::items(columns).empty()) {
    keys.expected(*columns, "columns", "a list of at least one column");
  }
  return table;
}

std::string read_color(Keys& keys, const toml::node& node) {
  if (node.value_exact<std::string>() == "grey") return "gray";
  const auto index = keys.choice_of(node, "color", chart_colors);
  return std::string(chart_colors[index.value_or(0)]);
}

Dash read_dash(Keys& keys, const toml::node& node) {
  return static_cast<Dash>(keys.choice_of(node, "dash", dash_names).value_or(0));
}

Position read_position(Keys& keys, const toml::node& node, std::string_view key) {
  if (node.is_string()) return {0, keys.mention_of(node, key)};
  return {keys.number_of(node, key).value_or(0), {"", keys.fence().locate(node.source())}};
}

void read_labels(Keys& keys, SeriesSpec& series) {
  const auto* labels = keys.find_either("labels", "label");
  if (labels == nullptr) return;
  series.labels.clear();
  series.labels_location = keys.fence().locate(labels->source());
  for (const auto* node : Keys::items(labels)) {
    series.labels.push_back(keys.text_of(*node, "labels").value_or(""));
  }
}

SeriesSpec read_series(Keys& keys) {
  SeriesSpec series;
  series.location = keys.location();
  series.data = keys.mention("data");
  series.where = keys.mention("where");
  series.x = keys.mention("x");
  for (const auto* node : Keys::items(keys.find("y"))) {
    series.y.push_back(keys.mention_of(*node, "y"));
  }
  series.x_unit = keys.mention("xunit");
  series.y_unit = keys.mention("yunit");
  series.by = keys.mention("by");
  if (const auto* kind = keys.find("kind")) {
    series.kind = static_cast<ChartKind>(keys.choice_of(*kind, "kind", kind_names).value_or(0));
  }
  read_labels(keys, series);
  for (const auto* node : Keys::items(keys.find_either("color", "colour"))) {
    series.colors.push_back(read_color(keys, *node));
  }
  for (const auto* node : Keys::items(keys.find("dash"))) {
    series.dashes.push_back(read_dash(keys, *node));
  }
  return series;
}

std::optional<RangeSpec> read_range(Keys& keys, const std::string& key) {
  const auto* node = keys.find(key);
  if (node == nullptr) return std::nullopt;
  const auto ends = Keys::items(node);
  if (ends.size() != 2) {
    keys.expected(*node, key, "a list of two ends, such as [0, 10] or [0, \"auto\"]");
    return std::nullopt;
  }
  const auto read_end = [&](const toml::node& end) -> std::optional<Position> {
    if (end.value_exact<std::string>() == "auto") return std::nullopt;
    return read_position(keys, end, key);
  };
  return RangeSpec{read_end(*ends[0]), read_end(*ends[1]), keys.fence().locate(node->source())};
}

ReferenceLineSpec read_reference_line(Keys& keys, const toml::node& node, std::string_view key) {
  ReferenceLineSpec line;
  if (!node.is_table()) {
    line.at = read_position(keys, node, key);
    return line;
  }
  read_nested(keys, node, key, "a reference line", [&](Keys& inner) {
    if (const auto* at = inner.find("at")) line.at = read_position(inner, *at, "at");
    line.label = inner.text("label").value_or("");
    if (const auto* color = inner.find_either("color", "colour")) {
      line.color = read_color(inner, *color);
    }
    if (const auto* dash = inner.find("dash")) line.dash = read_dash(inner, *dash);
    inner.finish();
    if (!inner.fence().faulty()) require(inner, "at", inner.location(), "NUMBER");
  });
  return line;
}

AxisSpec read_axis(Keys& keys, const std::string& name, std::string_view lines_key) {
  AxisSpec axis;
  axis.label = keys.text(name + "label");
  axis.range = read_range(keys, name + "range");
  if (const auto* ticks = keys.find(name + "ticks")) {
    axis.ticks.emplace();
    for (const auto* node : Keys::items(ticks)) {
      axis.ticks->push_back(keys.number_of(*node, name + "ticks").value_or(0));
    }
  }
  axis.log = keys.flag("log" + name);
  axis.percent = keys.flag("percent" + name);
  if (const auto* lines = keys.find(lines_key)) {
    axis.lines.emplace();
    for (const auto* node : Keys::items(lines)) {
      axis.lines->push_back(read_reference_line(keys, *node, lines_key));
    }
  }
  return axis;
}

PanelSpec read_panel(Keys& keys) {
  PanelSpec panel;
  panel.title = keys.text("title").value_or("");
  panel.common = read_series(keys);
  panel.x = read_axis(keys, "x", "vlines");
  panel.y = read_axis(keys, "y", "hlines");
  if (const auto* aspect = keys.find("aspect")) {
    panel.equal_aspect = keys.choice_of(*aspect, "aspect", aspect_names) == 1U;
  }
  panel.gaps = keys.flag("gaps");
  for (const auto* node : Keys::items(keys.find("series"))) {
    read_nested(keys, *node, "series", "a series",
                [&](Keys& series) { panel.series.push_back(read_series(series)); });
  }
  return panel;
}

ChartSpec read_chart(Keys& keys) {
  ChartSpec chart;
  chart.whole = read_panel(keys);
  chart.whole.common.location = keys.fence().locate();
  for (const auto* node : Keys::items(keys.find("panel"))) {
    read_nested(keys, *node, "panel", "a panel",
                [&](Keys& panel) { chart.panels.push_back(read_panel(panel)); });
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
void translate_each(Keys& keys, std::string_view key, std::vector<Item>& originals,
                    Translate translate) {
  const auto* list = keys.find(key);
  if (list == nullptr) return;
  const auto nodes = Keys::items(list);
  if (nodes.size() != originals.size()) {
    return keys.fence().report(
        keys.fence().locate(list->source()), "figure-value",
        fmt::format("the original has {} in `{}`, but this has {}", originals.size(), key,
                    nodes.size()),
        {"they are paired in order; write {} for one that needs no translation"});
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    read_nested(keys, *nodes[i], key, fmt::format("a translation's `{}`", key),
                [&](Keys& inner) { translate(inner, originals[i]); });
  }
}

void translate_axis(Keys& keys, AxisSpec& axis, std::string_view label_key,
                    std::string_view lines_key) {
  if (auto label = keys.text(label_key)) axis.label = std::move(label);
  std::vector<ReferenceLineSpec> none;
  translate_each(keys, lines_key, axis.lines ? *axis.lines : none,
                 [](Keys& inner, ReferenceLineSpec& line) {
                   line.label = inner.text("label").value_or(line.label);
                 });
}

void translate_panel(Keys& keys, PanelSpec& panel) {
  panel.title = keys.text("title").value_or(panel.title);
  read_labels(keys, panel.common);
  translate_axis(keys, panel.x, "xlabel", "vlines");
  translate_axis(keys, panel.y, "ylabel", "hlines");
  translate_each(keys, "series", panel.series, read_labels);
}

ChartSpec translate_chart(Keys& keys, ChartSpec chart) {
  translate_panel(keys, chart.whole);
  translate_each(keys, "panel", chart.panels, translate_panel);
  return chart;
}

/// An entry with `from` retitles that column; one without, the column at its place.
TableSpec translate_table(Keys& keys, TableSpec table) {
  const auto nodes = Keys::items(keys.find("columns"));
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
        return keys.fence().report(keys.fence().locate(nodes[i]->source()), "figure-value",
                                   "the original's `columns` has no such entry",
                                   {"write { from = \"COLUMN\", title = \"…\" }"});
      }
      if (title) column->title = std::move(title);
    };
    read_nested(keys, *nodes[i], "columns", "a translation's column",
                [&](Keys& column) { retitle(column.mention("from"), column.text("title")); });
  }
  return table;
}

std::string read_id(Keys& keys) {
  const auto id = keys.mention("id");
  if (is_valid_id(id.text)) return id.text;
  keys.fence().report(id.location, "figure-value", "an id is letters, digits, `-`, `_` and `.`",
                      {"it names a file under figures/ and a place in the page"});
  return "";
}

Excerpt read_caption(Keys& keys) {
  const auto* node = keys.find("caption");
  if (node == nullptr) return {};
  if (node->is_string()) return keys.fence().excerpt(*node->as_string());
  keys.expected(*node, "caption", "a string");
  return {};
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

void read_translation(std::string_view kind, Keys& keys, const Figure& original, Figure& figure) {
  const auto* table = std::get_if<TableSpec>(&original.body);
  const auto* chart = std::get_if<ChartSpec>(&original.body);
  if (table != nullptr && kind == "table") {
    figure.body = translate_table(keys, *table);
  } else if (chart != nullptr && kind == "chart") {
    figure.body = translate_chart(keys, *chart);
  } else {
    if (std::holds_alternative<std::monostate>(original.body)) return;
    return keys.fence().report(keys.fence().locate(), "figure-value",
                               fmt::format("`{}` is not a {} in the original", original.id, kind));
  }
  keys.finish();
}

Figure read_fence(std::string_view kind, const SourceText& source, Span fence, const Excerpt& body,
                  const Figure* original, Diagnostics& diagnostics) {
  Figure figure;
  figure.fence = fence;
  Fence toml_fence(source, fence, body, diagnostics);
  const auto root = toml_fence.parse();
  if (!root) {
    figure.id = original != nullptr ? original->id : salvage_id(body.text());
    return figure;
  }

  Keys keys(toml_fence, *root,
            fmt::format(fmt::runtime(original != nullptr ? "a translation's {}" : "a {}"), kind));
  figure.id = original != nullptr ? original->id : read_id(keys);
  figure.caption = read_caption(keys);
  figure.alt = keys.text("alt").value_or("");
  if (original != nullptr) {
    read_translation(kind, keys, *original, figure);
    if (!root->contains("caption") && !original->caption.text().empty()) {
      diagnostics.push_back(warning_at(toml_fence.locate(), "translation-incomplete",
                                       fmt::format("`{}` has lost its caption", original->id),
                                       {"write caption = \"…\" in this fence"}));
    }
  } else if (kind == "table") {
    figure.body = read_table(keys);
    keys.finish();
    if (!toml_fence.faulty()) require(keys, "data", toml_fence.locate(), "\"TABLE\"");
  } else {
    figure.body = read_chart(keys);
    keys.finish();
  }
  if (toml_fence.faulty()) figure.body = std::monostate{};
  return figure;
}

}  // namespace
}  // namespace figure_toml

Figure parse_figure_toml(std::string_view kind, const SourceText& source, Span fence,
                         const Excerpt& body, const Figure* original, Diagnostics& diagnostics) {
  return figure_toml::read_fence(kind, source, fence, body, original, diagnostics);
}

}  // namespace galley
