#include "galley/check/lab_links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "galley/base/text.hpp"

namespace galley::lab {
namespace {

constexpr int most_presses = 1000000;

/// Only what a browser takes as the value of a slider: not "+1", "1." or "inf".
std::optional<double> to_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return {};
  const std::size_t point = text.find('.');
  const bool bare_point =
      point != std::string_view::npos &&
      (point + 1 == text.size() || text[point + 1] == 'e' || text[point + 1] == 'E');
  return bare_point ? std::nullopt : std::optional(number);
}

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& names,
                       std::string_view plural) {
  if (const auto close = nearest(word, names)) return fmt::format("did you mean `{}`?", *close);
  if (names.empty()) return fmt::format("it has no {}", plural);
  return fmt::format("its {} are `{}`", plural, join(names, "`, `"));
}

std::optional<Diagnostic> check_slider(const Control& slider, const std::string& setting,
                                       const Location& where) {
  const std::string range =
      fmt::format("it goes from {} to {} in steps of {}", slider.min, slider.max, slider.step);
  const auto number = to_number(setting);
  if (!number) {
    return error_at(where, "lab-link-value",
                    fmt::format("the slider `{}` needs a number, not `{}`", slider.name, setting),
                    {range});
  }
  const double min = to_number(slider.min).value_or(0);
  if (*number < min || *number > to_number(slider.max).value_or(0)) {
    return error_at(where, "lab-link-range",
                    fmt::format("{} is outside the slider `{}`", setting, slider.name), {range});
  }
  const double steps = (*number - min) / to_number(slider.step).value_or(1);
  if (std::abs(steps - std::round(steps)) > 1e-6) {
    return error_at(where, "lab-link-step",
                    fmt::format("{} is between two steps of the slider `{}`", setting, slider.name),
                    {range});
  }
  return std::nullopt;
}

std::optional<Diagnostic> check_setting(const Control& control, const std::string& setting,
                                        const Location& where) {
  if (control.kind == "slider") return check_slider(control, setting, where);
  if (control.kind == "choice") {
    const auto names = names_of(control.options);
    if (std::find(names.begin(), names.end(), setting) != names.end()) return std::nullopt;
    return error_at(where, "lab-link-option",
                    fmt::format("the choice `{}` has no option `{}`", control.name, setting),
                    {suggestion(setting, names, "options")});
  }
  const bool digits = setting.find_first_not_of("0123456789") == std::string::npos;
  if (digits && to_number(setting).value_or(most_presses + 1) <= most_presses) return std::nullopt;
  return error_at(
      where, "lab-link-value",
      fmt::format("the button `{}` needs a count of presses, not `{}`", control.name, setting),
      {fmt::format("write `{}=1`", control.name)});
}

}  // namespace

std::vector<Settings> end_settings(const std::vector<Control>& controls) {
  std::vector<Settings> all(1);
  for (const Control& control : controls) {
    std::vector<std::string> ends = names_of(control.options);
    if (control.kind == "slider") ends = {control.min, control.max};
    if (control.kind == "button") ends = {"1"};
    for (const std::string& end : ends) {
      if (end != control.setting) all.push_back({{control.name, end}});
    }
  }
  return all;
}

LinkSettings read_query(std::string_view query, const std::vector<Control>& controls,
                        const Location& where) {
  LinkSettings result;
  for (const std::string_view part : split(query, '&')) {
    if (part.empty()) continue;
    const std::size_t equals = std::min(part.find('='), part.size());
    const std::string name = decode_url(part.substr(0, equals));
    const std::string setting = decode_url(part.substr(std::min(equals + 1, part.size())));
    const auto control = std::find_if(controls.begin(), controls.end(),
                                      [&](const Control& each) { return each.name == name; });
    if (control == controls.end()) {
      result.diagnostics.push_back(error_at(where, "lab-link-control",
                                            fmt::format("the lab has no control `{}`", name),
                                            {suggestion(name, names_of(controls), "controls")}));
    } else if (!result.settings.emplace(name, setting).second) {
      result.diagnostics.push_back(
          error_at(where, "lab-link-control", fmt::format("the link sets `{}` twice", name)));
    } else if (auto fault = check_setting(*control, setting, where)) {
      result.diagnostics.push_back(std::move(*fault));
    }
  }
  return result;
}

}  // namespace galley::lab
