#include "galley/figure/chart_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "galley/figure/chart_labels.hpp"
#include "galley/figure/label_text.hpp"

namespace galley::figure {
namespace {

using TextAnchor = Label::TextAnchor;

constexpr double label_size = 13;
constexpr double title_size = 14;
constexpr double least_font_size = 10;
constexpr double line_height = 18;
constexpr double tick_line_height = 15;
constexpr double edge = 2;
constexpr double column_gap = 22;
constexpr double row_gap = 18;
constexpr double sample_width = 24;
constexpr double legend_gap = 20;
/// Points in all the curves of a picture, which keeps two pictures well under 1 MiB.
constexpr std::size_t point_budget = 20'000;

/// Adds wrapped text whose top is at `at`, and returns its height.
double add_text(Layout& layout, const std::string& text, Point at, double width, Label look) {
  const auto lines = wrap_text(text, look.size * (look.bold ? 1.06 : 1), width);
  for (const auto& line : lines) {
    at.y += line_height;
    look.text = line;
    look.at = {at.x, at.y - 5};
    layout.labels.push_back(look);
  }
  return line_height * static_cast<double>(lines.size());
}

double widest(const std::vector<Tick>& ticks) {
  double width = 0;
  for (const auto& tick : ticks) width = std::max(width, tick.width());
  return width;
}

/// Shrinks the frame to the shape of its data, within reason, and stretches one axis for the rest.
void make_aspect_equal(Frame& frame, const Panel& panel, double max_height) {
  auto& box = frame.box;
  frame.x = choose_scale(panel.x, std::min(box.width, max_height), Direction::upward);
  frame.y = choose_scale(panel.y, std::min(box.width, max_height), Direction::upward);
  const double natural = frame.x.length() / frame.y.length();
  // Frames that are nearly square are made so, and then match their neighbours.
  const double ratio = natural > 0.75 && natural < 1.33 ? 1 : std::clamp(natural, 0.7, 3.0);
  box.width = std::min(box.width, ratio * max_height);
  box.height = box.width / ratio;
  frame.x = stretch_scale(frame.x, std::max(1.0, ratio / natural), panel.x, box.width);
  frame.y = stretch_scale(frame.y, std::max(1.0, natural / ratio), panel.y, box.height);
}

double frame_height(double cell_width) { return std::clamp(cell_width * 0.62, 170.0, 270.0); }

/// The frame in a cell of the grid, but for its top. `margin` is the room for the ticks of y.
Frame fit_frame(const Panel& panel, const Box& cell, double margin) {
  Frame frame;
  auto& box = frame.box;
  box = {cell.left + margin, 0, cell.width - margin - 8, std::round(frame_height(cell.width))};
  if (panel.equal_aspect) {
    const double room = box.width;
    make_aspect_equal(frame, panel, 340);
    box.left += (room - box.width) / 2;
    return frame;
  }
  frame.y = choose_scale(panel.y, box.height, Direction::upward);
  frame.x = choose_scale(panel.x, box.width, Direction::across);
  if (panel.x.categories.empty() && !frame.x.ticks.empty()) {
    for (const auto& tick : {frame.x.ticks.front(), frame.x.ticks.back()}) {
      const double reach = frame.pixel({tick.value, frame.y.low}).x + tick.width() / 2;
      box.width -= std::ceil(std::max(0.0, reach - cell.right()));
    }
  }
  return frame;
}

Label tick_label(const Tick& tick, Point at, TextAnchor anchor) {
  return {.text = tick.text,
          .at = at,
          .anchor = anchor,
          .size = tick_font_size,
          .color = "muted",
          .exponent = tick.exponent};
}

bool all_fit(const std::vector<Tick>& ticks, double size, double room) {
  for (const auto& tick : ticks) {
    const auto lines = wrap_text(tick.text, size, room);
    const auto too_wide = [&](const std::string& line) { return text_width(line, size) > room; };
    if (lines.size() > 3 || std::ranges::any_of(lines, too_wide)) return false;
  }
  return true;
}

/// Category names are wrapped under their bars and made smaller, or slanted if that is not enough.
double add_categories(Layout& layout, const Frame& frame) {
  const auto& ticks = frame.x.ticks;
  const double room = frame.box.width / static_cast<double>(ticks.size()) - 4;
  double size = tick_font_size;
  while (size >= least_font_size && !all_fit(ticks, size, room)) --size;
  double height = tick_line_height;
  for (const auto& tick : ticks) {
    const Point under{frame.pixel({tick.value, frame.y.low}).x, frame.box.bottom() + 2};
    auto label = tick_label(tick, {under.x + 3, under.y + 10}, TextAnchor::end);
    label.color = "text";
    if (size < least_font_size) {
      label.slanted = true;
      label.size = std::clamp(room + 3, 6.0, tick_font_size);
      layout.labels.push_back(label);
      height = std::max(height, 12 + text_width(tick.text, label.size) * 0.87);
      continue;
    }
    label.anchor = TextAnchor::middle;
    label.at = under;
    label.size = size;
    for (const auto& line : wrap_text(tick.text, size, room)) {
      label.text = line;
      label.at.y += tick_line_height;
      layout.labels.push_back(label);
      height = std::max(height, label.at.y - under.y);
    }
  }
  return height + 8;
}

/// Adds the ticks of both axes and the label of x. Returns the height that they take under the
/// frame.
double add_axes(Layout& layout, const PlacedPanel& placed) {
  const auto& [box, x, y] = placed.frame;
  for (const auto& tick : y.ticks) {
    const double height = placed.frame.pixel({x.low, tick.value}).y;
    layout.labels.push_back(tick_label(tick, {box.left - 7, height + 4}, TextAnchor::end));
  }
  double below = 24;
  if (placed.panel->x.categories.empty()) {
    for (const auto& tick : x.ticks) {
      const double across = placed.frame.pixel({tick.value, y.low}).x;
      layout.labels.push_back(tick_label(tick, {across, box.bottom() + 18}, TextAnchor::middle));
    }
  } else {
    below = add_categories(layout, placed.frame);
  }
  return below + add_text(layout, placed.panel->x.label,
                          {box.left + box.width / 2, box.bottom() + below}, box.width,
                          {.anchor = TextAnchor::middle, .size = label_size});
}

/// The room left of the frames: for the ticks of y, and for slanted category names.
double margin_for(const Panel& panel, const Box& cell) {
  const auto frame = fit_frame(panel, cell, 36);
  double margin = std::max(widest(frame.y.ticks) + 9, 20.0);
  if (panel.x.categories.empty()) return std::ceil(margin);
  Layout trial;
  add_categories(trial, fit_frame(panel, cell, margin));
  const double base = margin;
  for (const auto& label : trial.labels) {
    const double reach = label.at.x - text_width(label.text, label.size) / 2 - label.size;
    if (label.slanted) margin = std::max(margin, base + 1.2 * (cell.left - reach));
  }
  return std::ceil(std::min(margin, cell.width / 2));
}

/// Adds panels side by side, with their frames level, and returns the row's height.
double add_row(Layout& layout, const std::vector<const Panel*>& panels, Box cell,
               const std::vector<double>& margins, std::size_t budget) {
  std::vector<Frame> frames;
  std::vector<Box> heads;
  double title_height = 0;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    frames.push_back(fit_frame(*panels[i], cell, margins[i]));
    const double left = frames[i].box.left - margins[i];
    heads.push_back({left, cell.top, cell.right() - left, 0});
    const double height = add_text(layout, panels[i]->title, {left, cell.top}, heads[i].width,
                                   {.size = title_size, .bold = true});
    if (height > 0) title_height = std::max(title_height, height + 3);
    cell.left += cell.width + column_gap;
  }
  // The label of y stands upright above its axis: it takes no width, and is easier to read than a
  // turned one.
  double label_height = 0;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    label_height = std::max(
        label_height, add_text(layout, panels[i]->y.label, {heads[i].left, cell.top + title_height},
                               heads[i].width, {.size = label_size}));
  }
  double bottom = 0;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    // Half a pixel keeps the frame's thin lines sharp.
    frames[i].box.top = std::round(cell.top + title_height + label_height) + 11.5;
    PlacedPanel placed{panels[i], frames[i], {}};
    for (const auto& curve : panels[i]->curves) {
      const bool wordy = curve.style.kind == ChartKind::bars ||
                         curve.style.kind == ChartKind::linepoints ||
                         curve.style.kind == ChartKind::steps;
      const auto share = std::max<std::size_t>(budget / (wordy ? 5 : 1), 40);
      placed.curves.push_back({curve.label, curve.style, thin(curve, frames[i], share)});
    }
    const auto& [box, x, y] = frames[i];
    for (const auto& [at, label, style] : panels[i]->x.lines) {
      placed.lines.push_back({label, style, {{at, y.low}, {at, y.high}}});
    }
    for (const auto& [at, label, style] : panels[i]->y.lines) {
      placed.lines.push_back({label, style, {{x.low, at}, {x.high, at}}});
    }
    bottom = std::max(bottom, box.bottom() + add_axes(layout, placed));
    append(layout.labels, place_line_labels(placed));
    layout.panels.push_back(std::move(placed));
  }
  return bottom - cell.top;
}

struct LegendEntry {
  Style style;
  std::vector<std::string> lines;
  double width = 0;
};

std::vector<LegendEntry> legend_entries(const Chart& chart, double width) {
  std::vector<const Curve*> listed;
  std::vector<LegendEntry> entries;
  for (const auto& panel : chart.panels) {
    for (const auto& curve : panel.curves) {
      const auto same = [&](const Curve* other) {
        auto style = other->style;
        style.heavy = curve.style.heavy;
        return other->label == curve.label && style == curve.style;
      };
      if (curve.label.empty() || std::ranges::any_of(listed, same)) continue;
      listed.push_back(&curve);
      LegendEntry entry{curve.style, wrap_text(curve.label, label_size, width - sample_width - 10),
                        0};
      for (const auto& line : entry.lines) {
        entry.width = std::max(entry.width, sample_width + 6 + text_width(line, label_size));
      }
      entries.push_back(entry);
    }
  }
  return entries;
}

/// The width of each column when the entries are set in as many columns as fit.
std::vector<double> legend_columns(const std::vector<LegendEntry>& entries, double width) {
  for (std::size_t rows = 1;; ++rows) {
    std::vector<double> columns((entries.size() + rows - 1) / rows);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      auto& column = columns[i % columns.size()];
      column = std::max(column, entries[i].width + legend_gap);
    }
    const double total = std::accumulate(columns.begin(), columns.end(), -legend_gap);
    if (total <= width || columns.size() == 1) return columns;
  }
}

/// Under all the panels, where it can cover no data.
void add_legend(Layout& layout, const Chart& chart) {
  const auto entries = legend_entries(chart, layout.width);
  if (entries.empty()) return;
  const auto columns = legend_columns(entries, layout.width - 2 * edge);
  double start = layout.width + legend_gap;
  for (const double column : columns) start -= column;
  start = std::max(edge, std::round(start / 2));

  layout.height += 8;
  Point at{start, layout.height};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i % columns.size() == 0) at = {start, layout.height};
    layout.samples.push_back({entries[i].style, {at.x, at.y + 4, sample_width, 11}});
    double baseline = at.y - 4;
    for (const auto& line : entries[i].lines) {
      baseline += line_height;
      layout.labels.push_back({.text = line, .at = {at.x + sample_width + 6, baseline}});
    }
    layout.height = std::max(layout.height, baseline + 6);
    at.x += columns[i % columns.size()];
  }
}

}  // namespace

Layout lay_out(const Chart& chart, double width) {
  Layout layout;
  layout.width = width;
  if (!chart.title.empty()) {
    layout.height =
        10 + add_text(layout, chart.title, {edge, 0}, width, {.size = 15, .bold = true});
  }
  const auto wanted = static_cast<std::size_t>(width < wide_width ? 1 : chart.panel_columns);
  const auto columns = std::min(wanted, chart.panels.size());
  const double cell_width =
      std::floor((width - 2 * edge + column_gap) / static_cast<double>(columns)) - column_gap;

  std::size_t curves = 0;
  std::vector<double> margins(columns);
  for (std::size_t i = 0; i < chart.panels.size(); ++i) {
    curves += chart.panels[i].curves.size();
    auto& margin = margins[i % columns];
    margin = std::max(margin, margin_for(chart.panels[i], {0, 0, cell_width, 0}));
  }
  for (std::size_t first = 0; first < chart.panels.size(); first += columns) {
    std::vector<const Panel*> row;
    for (auto i = first; i < std::min(first + columns, chart.panels.size()); ++i) {
      row.push_back(&chart.panels[i]);
    }
    if (first > 0) layout.height += row_gap;
    layout.height +=
        add_row(layout, row, {edge, layout.height, cell_width, 0}, margins, point_budget / curves);
  }
  add_legend(layout, chart);
  layout.height = std::ceil(layout.height + edge);
  return layout;
}

}  // namespace galley::figure
