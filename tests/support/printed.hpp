#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "temp_book.hpp"

namespace galley::testing {

/// A PDF as Poppler reads and draws it. Pages count from 1.
class Printed {
 public:
  explicit Printed(const std::string& pdf);

  [[nodiscard]] std::size_t count() const { return pages_.size(); }
  /// With each run of spaces and line ends as one space.
  [[nodiscard]] std::string text(std::size_t page) const;
  [[nodiscard]] std::string text() const;
  /// The first page that has the words. The test ends if none does.
  [[nodiscard]] std::size_t page_with(std::string_view words) const;
  /// What one of Poppler's programs prints, given where `arguments` has "FILE".
  [[nodiscard]] std::string ask(std::vector<std::string> arguments) const;

  /// A line for each page that is over half empty and ends no chapter, that starts with the output
  /// of code on the page before, or that ends in the arrow of a flow.
  [[nodiscard]] std::string faults() const;

 private:
  TempBook folder_;
  std::vector<std::string> pages_;
};

}  // namespace galley::testing
