#include "galley/render/html/lab_settings.hpp"

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/check/lab_links.hpp"

namespace galley {
namespace {

/// A form such as "{name}: {value}", filled in. A text that looks like a gap stays as it is.
std::string with_pair(const std::string& form, std::string_view one_gap, std::string_view one,
                      std::string_view other_gap, std::string_view other) {
  const std::size_t at = form.find(one_gap);
  if (at == std::string::npos) return replace_all(form, other_gap, other);
  return replace_all(form.substr(0, at), other_gap, other).append(one) +
         replace_all(form.substr(at + one_gap.size()), other_gap, other);
}

std::string shown_setting(const LabControl& control, const std::string& setting) {
  if (const auto* option = find_by(control.options, setting, &LabControl::Option::name))
    return option->label;
  if (control.kind == "handle") {
    // As in the lab's own read-out, an axis that is fixed is left out.
    const auto low = split(control.min, ','), high = split(control.max, ',');
    const std::string signed_setting = replace_all(setting, "-", "−");
    const auto place = split(signed_setting, ',');
    if (low.at(0) == high.at(0)) return std::string(place.at(1));
    if (low.at(1) == high.at(1)) return std::string(place.at(0));
    return "(" + replace_all(signed_setting, ",", ", ") + ")";
  }
  if (control.kind != "slider") return setting;
  // The unit is what follows the number of the default setting.
  const std::size_t unit =
      control.text.find_first_not_of("0123456789.", control.text.find_first_of("0123456789"));
  return replace_all(setting, "-", "−") + control.text.substr(std::min(unit, control.text.size()));
}

}  // namespace

std::string lab_settings_text(const Edition& edition, const Link& link) {
  if (link.kind != Link::Kind::page || link.query.empty()) return {};
  const std::vector<Snippet>& snippets = edition.book.chapters[link.chapter].snippets;
  const auto snippet = std::ranges::find(snippets, link.anchor, &Snippet::anchor);
  const LabView* lab =
      edition.lab(link.chapter, static_cast<std::size_t>(snippet - snippets.begin()));
  if (lab == nullptr) return {};

  const LabSettings settings = read_query(link.query, lab->controls, {}).settings;
  std::string text;
  for (const LabControl& control : lab->controls) {
    if (!settings.contains(control.name)) continue;
    const std::string one =
        with_pair(edition.words(control.kind == "button" ? "lab-presses" : "lab-setting"), "{name}",
                  control.label, "{value}", shown_setting(control, settings.at(control.name)));
    text = text.empty() ? one
                        : with_pair(edition.words("lab-settings"), "{first}", text, "{last}", one);
  }
  return text;
}

}  // namespace galley
