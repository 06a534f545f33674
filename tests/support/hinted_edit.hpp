#pragma once

#include <string>

namespace galley::testing {

/// `text` gives `hint`, and following it means replacing `before` by `after`.
struct HintedEdit {
  std::string hint;
  std::string text;
  std::string before;
  std::string after;
};

}  // namespace galley::testing
