#pragma once

#include <vector>

#include "galley/figure/chart.hpp"
#include "galley/figure/chart_series.hpp"

namespace galley::figure {

/// Whether the value has a place on such an axis at all.
bool can_show(const Axis& axis, double value);

/// Gives a panel, whose curves are those of `all`, the labels, extents and reference lines of its
/// axes. False after a fault, which is reported.
bool resolve_axes(Panel& panel, const AxisSpec& x, const AxisSpec& y,
                  const std::vector<Series>& all, DataSource& data);

}  // namespace galley::figure
