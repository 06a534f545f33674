#include "galley/figure/chart_axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "galley/base/text.hpp"
#include "galley/figure/label_unit.hpp"
#include "galley/value/format.hpp"

namespace galley::figure {
namespace {

/// Beyond these, the length of an axis would overflow or vanish.
constexpr double largest_value = 1e300;
constexpr double smallest_log_value = 1e-300;

/// Whether a value lies within the range that the author set.
bool within(const Axis& axis, double value) {
  const auto categories = static_cast<double>(axis.categories.size());
  if (categories > 0 && (value < -0.5 || value > categories - 0.5)) return false;
  if (axis.low && axis.high) {
    return std::min(*axis.low, *axis.high) <= value && value <= std::max(*axis.low, *axis.high);
  }
  return value >= axis.low.value_or(value) && value <= axis.high.value_or(value);
}

void include(Axis& axis, double value) {
  axis.least = std::min(axis.least, value);
  axis.most = std::max(axis.most, value);
}

/// One axis of a panel while it is being filled in.
class AxisResolver {
 public:
  AxisResolver(Axis& axis, const AxisSpec& spec, DataSource& data)
      : axis_(axis), spec_(spec), data_(data) {
    axis.least = std::numeric_limits<double>::infinity();
    axis.most = -axis.least;
    axis.whole = true;
    axis.ticks = spec.ticks;
  }

  void add_column(const Column& column) {
    add_once(names_, data_.translate(column.name));
    add_once(units_, column.unit);
    axis_.whole = axis_.whole && !std::holds_alternative<double>(column.cells.back()) &&
                  !std::holds_alternative<float>(column.cells.back()) &&
                  !std::holds_alternative<long double>(column.cells.back());
  }

  [[nodiscard]] bool has_one_unit() const { return units_.size() == 1; }
  [[nodiscard]] std::string units() const { return "[" + join(units_, "], [") + "]"; }

  /// Call after adding the columns.
  bool resolve(const Location& location, std::string_view unit_key) {
    const bool in_percent = has_one_unit() && units_.front() == "%";
    if (spec_.percent.value_or(false) && !in_percent && units() != "[]") {
      data_.report(location, "chart-units",
                   fmt::format("an axis in {} cannot be shown as percent", units()));
      return false;
    }
    if (axis_.categories.empty()) {
      axis_.percent_factor = in_percent ? 1 : spec_.percent.value_or(false) ? 100 : 0;
    }
    if (axis_.percent_factor == 100) axis_.whole = false;
    if (spec_.label && has_one_unit()) {
      check_label_unit(data_.translate(*spec_.label), units_.front(), unit_key,
                       spec_.label_location, data_);
    }
    choose_label();
    return resolve_range() && resolve_lines();
  }

 private:
  void choose_label() {
    constexpr std::size_t max_names = 3;
    auto& label = axis_.label;
    label = spec_.label ? data_.translate(*spec_.label)
                        : (names_.size() > max_names ? "" : join(names_, ", "));
    if ((spec_.label && label.empty()) || axis_.percent_factor != 0) return;
    auto units = units_;
    std::erase(units, "");
    const auto unit = join(units, ", ");
    if (!names_unit(label, unit)) label = trim(label + " [" + unit + "]");
  }

  std::optional<double> place(const Position& position) {
    auto quantity = data_.quantity(position);
    if (!quantity) return std::nullopt;
    const auto& location = position.expression.location;
    if (quantity->unit == "%" && units() == "[]") {
      quantity = {quantity->number / 100, ""};
    } else if (!quantity->unit.empty() && units() != "[]" && !is_among(quantity->unit, units_)) {
      const auto converted = in_unit({"", quantity->unit, {quantity->number}}, units_.front());
      if (!converted) {
        data_.report(location, "chart-units",
                     fmt::format("`{}` is in [{}], but the axis is in {}", position.expression.text,
                                 quantity->unit, units()));
        return std::nullopt;
      }
      quantity->number = *to_double(converted->cells.front());
    }
    if (can_show(axis_, quantity->number)) return quantity->number;
    data_.report(location, "chart-axis",
                 fmt::format("{} has no place on {} axis", quantity->number,
                             axis_.log ? "a logarithmic" : "an"));
    return std::nullopt;
  }

  bool resolve_range() {
    if (!spec_.range) return true;
    const auto& [low, high, location] = *spec_.range;
    if (low) axis_.low = place(*low);
    if (high) axis_.high = place(*high);
    if ((low && !axis_.low) || (high && !axis_.high)) return false;
    if (!low || !high || *axis_.low != *axis_.high) return true;
    data_.report(location, "chart-axis", "the ends of this range are equal");
    return false;
  }

  bool resolve_lines() {
    bool sound = true;
    for (const auto& line : spec_.lines.value_or(std::vector<ReferenceLineSpec>{})) {
      const auto at = place(line.at);
      const bool shown = at && within(axis_, *at);
      if (at && !shown) {
        data_.report(line.at.expression.location, "chart-axis",
                     fmt::format("the line at {} lies outside the range", *at));
      }
      sound = sound && shown;
      if (!shown) continue;
      // An unlabelled line, such as the floor, is solid like the frame; a labelled one is dashed.
      const auto dash = line.dash.value_or(line.label.empty() ? Dash::solid : Dash::dashed);
      axis_.lines.push_back(
          {*at,
           data_.translate(line.label),
           {ChartKind::line, line.color.empty() ? "muted" : line.color, dash, 0}});
      include(axis_, *at);
    }
    return sound;
  }

  Axis& axis_;
  const AxisSpec& spec_;
  DataSource& data_;
  std::vector<std::string> names_;
  std::vector<std::string> units_;
};

/// Stretches the axes over the curve. False if none of it is within their ranges.
bool include_curve(Panel& panel, const Curve& curve) {
  const auto kind = curve.style.kind;
  bool visible = false;
  for (const auto& point : curve.points) {
    if (std::isnan(point.y) || !within(panel.x, point.x)) continue;
    include(panel.x, point.x);
    // A bar that is cut off at the top can still be seen.
    const bool cut_bar = kind == ChartKind::bars && panel.y.high && point.y > *panel.y.high;
    if (!within(panel.y, point.y) && !cut_bar) continue;
    visible = true;
    include(panel.y, point.y);
  }
  if (kind != ChartKind::line && kind != ChartKind::steps) panel.x.needs_margin = true;
  if (kind == ChartKind::bars && !panel.y.log) include(panel.y, panel.y.low.value_or(0));
  if (kind == ChartKind::bars && panel.y.log) panel.y.needs_margin = true;
  return visible;
}

}  // namespace

bool can_show(const Axis& axis, double value) {
  return std::abs(value) <= largest_value && (!axis.log || value >= smallest_log_value);
}

bool resolve_axes(Panel& panel, const AxisSpec& x, const AxisSpec& y,
                  const std::vector<Series>& all, DataSource& data) {
  AxisResolver across(panel.x, x, data);
  AxisResolver upward(panel.y, y, data);
  for (const auto& series : all) {
    across.add_column(*series.x);
    upward.add_column(*series.y);
  }
  const auto& location = all.back().location;
  if (!across.has_one_unit()) {
    data.report(location, "chart-units",
                fmt::format("the series have different units along x: {}", across.units()),
                {"publish them in one unit, or give each a [[panel]]"});
    return false;
  }
  const bool across_sound = across.resolve(location, "xunit");
  if (!upward.resolve(location, "yunit") || !across_sound) return false;

  bool sound = true;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (include_curve(panel, panel.curves[i])) continue;
    data.report(all[i].location, "chart-empty",
                fmt::format("no point of `{}` lies within the ranges", all[i].y->name));
    sound = false;
  }
  return sound;
}

}  // namespace galley::figure
