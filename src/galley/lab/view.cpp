#include "galley/lab/view.hpp"

#include <nlohmann/json.hpp>

#include "galley/base/text.hpp"
#include "galley/model/page_template.hpp"

namespace galley::lab {
namespace {

using nlohmann::json;

std::string asset(const std::string& name) { return read_file(resource("lab/" + name)); }

std::string fill_part(const std::string& name, const InterfaceWords& words,
                      const TemplateFields& fields) {
  return std::string(trim(fill_template("lab/parts/" + name + ".html", words, fields)));
}

std::string control_html(const InterfaceWords& words, const LabControl& control) {
  std::string options;
  for (const LabControl::Option& option : control.options) {
    options += fill_part("option", words,
                         {{"name", control.name},
                          {"option", option.name},
                          {"label", option.label},
                          {"checked", option.name == control.setting ? "checked" : ""}});
  }
  return fill_part(control.kind, words,
                   {{"name", control.name},
                    {"label", control.label},
                    {"setting", control.setting},
                    {"text", control.text},
                    {"min", control.min},
                    {"max", control.max},
                    {"step", control.step},
                    {"options", options}});
}

std::string film_html(const InterfaceWords& words, TemplateFields still) {
  if (still["description"].empty()) still["description"] = words("player-scene");
  return fill_part("film", words, still);
}

std::string setup_json(const Embedding& embedding, const InterfaceWords& words,
                       const Strings& strings) {
  json pairs = json::array();
  for (const auto& [text, translation] : strings) pairs.push_back(json::array({text, translation}));
  return json{{"module", embedding.module},
              {"seconds", embedding.seconds},
              {"strings", pairs},
              {"words", words.starting_with("player-")}}
      .dump();
}

std::string styled(std::string picture) {
  return picture.insert(picture.find('>') + 1, "<style>" + asset("picture.css") + "</style>") +
         "\n";
}

}  // namespace

LabView make_view(const LabReport& report, const Embedding& embedding, const std::string& language,
                  const Strings& strings) {
  const InterfaceWords words(language, strings);
  TemplateFields fields{{"id", embedding.id},
                        {"setup", setup_json(embedding, words, strings)},
                        {"printed", report.printed},
                        {"targets", ""},
                        {"controls", ""},
                        {"buttons", ""},
                        {"film", report.still ? film_html(words, *report.still) : ""},
                        {"values", report.values},
                        {"plots", report.plots},
                        {"tables", report.tables}};
  for (const std::string& query : embedding.queries) {
    fields["targets"] += fill_part("target", words, {{"id", embedding.id + "?" + query}});
  }
  for (const LabControl& control : report.controls) {
    fields[control.kind == "button" ? "buttons" : "controls"] += control_html(words, control);
  }
  return {fill_part("lab", words, fields), styled(report.picture)};
}

FileSet shared_files() {
  // The braces keep the names of these files from the page's other scripts.
  std::string script = "\"use strict\";\n{\n";
  for (const char* name : {"loader.js", "engine.js", "player.js", "page.js"}) script += asset(name);
  return {{"labs/lab.js", script + "}\n"},
          {"labs/lab.css", asset("picture.css") + "\n" + asset("lab.css")}};
}

}  // namespace galley::lab
