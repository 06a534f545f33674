#pragma once

#include <map>
#include <string>
#include <vector>

namespace galley {

/// A slider, choice or button, as a lab describes it when it runs.
struct LabControl {
  struct Option {
    std::string name;
    std::string label;
    bool operator==(const Option&) const = default;
  };

  std::string kind;  ///< "slider", "choice" or "button".
  std::string name;
  std::string label;
  std::string setting;
  std::string text;  ///< The setting as the reader sees it.
  std::string min;
  std::string max;
  std::string step;
  std::vector<Option> options;
};

/// By control, as a link writes them. A control that is left out has its default.
using LabSettings = std::map<std::string, std::string>;

}  // namespace galley
