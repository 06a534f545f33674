#include "galley/toolchain/arguments.hpp"

namespace galley {

std::vector<std::string> concat(std::initializer_list<std::vector<std::string>> lists) {
  std::vector<std::string> all;
  for (const auto& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

std::vector<std::string> option_values(const std::vector<std::string>& arguments,
                                       std::string_view option) {
  std::vector<std::string> values;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == option && i + 1 < arguments.size()) {
      values.push_back(arguments[++i]);
    } else if (arguments[i].starts_with(option)) {
      values.push_back(arguments[i].substr(option.size()));
    }
  }
  return values;
}

}  // namespace galley
