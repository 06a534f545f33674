#pragma once

#include <string_view>

#include "galley/figure/data_source.hpp"

namespace galley::figure {

/// Whether a label already says its unit: "height (m)", "高度（米）", "speed in m/s".
bool names_unit(std::string_view label, std::string_view unit);

/// Reports a label that states another unit than `unit`, in which its numbers are shown. `key` is
/// the one that converts them, such as "yunit".
void check_label_unit(std::string_view label, std::string_view unit, std::string_view key,
                      const Location& location, DataSource& data);

}  // namespace galley::figure
