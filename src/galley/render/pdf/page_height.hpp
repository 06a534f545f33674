#pragma once

#include <string>

#include "galley/render/pdf/printer.hpp"

namespace galley {

/// The CSS pixels between the upper and lower margins of print.css.
inline constexpr int a4_page_height = 938;

/// The same under the style sheets that these elements load, which may choose other paper. No
/// script can ask for it, so a ruler is printed.
int measure_page_height(const Printer& printer, const std::string& style_sheets, Cache& cache);

}  // namespace galley
