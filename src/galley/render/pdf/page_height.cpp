#include "galley/render/pdf/page_height.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/diagnostic.hpp"
#include "galley/render/pdf/pdf_file.hpp"

namespace galley {

int measure_page_height(const Printer& printer, const std::string& style_sheets, Cache& cache) {
  constexpr int tallest = 2400;  // More than A2.
  // The ruler starts on the second page, since the first may have margins of its own.
  std::string html = "<!doctype html>\n<html data-paper>\n" + style_sheets +
                     "<body><div style=\"break-after:page\">.</div>\n";
  for (int mark = 0; mark < tallest; ++mark) {
    html += fmt::format(
        "<a id=\"{0}\" href=\"#{0}\" style=\"all:initial;display:block;height:1px\"></a>", mark);
  }
  const auto height = std::ranges::count(destination_pages(printer.print(html), cache), 2,
                                         &PageNumbers::value_type::second);
  if (height == 0) {
    throw Fatal("tool-failed", "Chromium's PDF does not say how tall its pages are",
                {"look at the @page rules in the book's own CSS"});
  }
  return static_cast<int>(height);
}

}  // namespace galley
