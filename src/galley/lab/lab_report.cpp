#include "galley/lab/lab_report.hpp"

#include <initializer_list>
#include <nlohmann/json.hpp>

#include "galley/base/text.hpp"

namespace galley::lab {
namespace {

using nlohmann::json;

std::string fields(std::initializer_list<std::string_view> triple) {
  std::string text;
  for (const std::string_view field : triple) text.append(field).push_back('\0');
  return text;
}

std::string text_at(const json& object, const char* key) {
  return object.at(key).get<std::string>();
}

Control to_control(const json& given) {
  Control control{text_at(given, "kind"),    text_at(given, "name"), text_at(given, "label"),
                  text_at(given, "setting"), text_at(given, "text"), text_at(given, "min"),
                  text_at(given, "max"),     text_at(given, "step"), {}};
  for (const json& option : given.at("options")) {
    control.options.push_back({text_at(option, "name"), text_at(option, "label")});
  }
  return control;
}

StillFrame to_still(const json& animation) {
  const json& frames = animation.at("frames");
  StillFrame still;
  still.index = animation.at("still").get<std::size_t>();
  still.count = frames.size();
  still.aspect = text_at(animation, "aspect");
  still.description = text_at(animation, "description");
  still.backdrop = text_at(animation, "backdrop");
  for (std::size_t i = 0; i <= still.index; ++i) still.trails += text_at(frames.at(i), "trail");
  still.shapes = text_at(frames.at(still.index), "shapes");
  still.readout = text_at(frames.at(still.index), "readout");
  return still;
}

}  // namespace

std::string describe(const Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, setting] : settings) parts.push_back(name + "=" + setting);
  return parts.empty() ? "at its defaults" : "at " + join(parts, "&");
}

std::string trace_request(const Settings& settings) {
  std::string request = fields({"want", "trace", ""});
  for (const auto& [name, setting] : settings) request += fields({"set", name, setting});
  return request;
}

std::string still_request(const Strings& strings) {
  std::string request = fields({"want", "picture", ""});
  for (const auto& [text, translation] : strings) request += fields({"string", text, translation});
  return request;
}

std::optional<Report> parse_report(std::string_view output) {
  const std::size_t end = output.rfind('\0');
  if (end == std::string_view::npos) return std::nullopt;
  try {
    const json given = json::parse(repair_utf8(output.substr(end + 1)));
    Report report;
    report.printed = repair_utf8(output.substr(0, end));
    for (const json& control : given.at("controls")) report.controls.push_back(to_control(control));
    report.values = text_at(given, "values");
    report.plots = text_at(given, "plots");
    report.tables = text_at(given, "tables");
    if (!given.at("animation").is_null()) report.still = to_still(given.at("animation"));
    report.picture = text_at(given, "picture");
    report.trace = text_at(given, "trace");
    report.untranslated = given.value("untranslated", std::set<std::string>());
    report.faults = given.at("faults").get<std::vector<std::string>>();
    return report;
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

}  // namespace galley::lab
