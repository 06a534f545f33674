#include "findings.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace galley::testing {

Findings check_examples(const TempBook& project, Texts arguments, Texts environment) {
  arguments.insert(arguments.begin(), {"check", "--json"});
  const Outcome outcome = project.galley(std::move(arguments), std::move(environment));
  const auto json = nlohmann::json::parse(outcome.out);
  const auto fault = [](const nlohmann::json& each) {
    return fmt::format("{}:{}", each["line"].get<int>(), each["code"].get<std::string>());
  };
  const auto status = [](const nlohmann::json& each) { return each["status"].get<std::string>(); };
  const auto count = [&](const char* key) { return json["results"][key].get<int>(); };
  return {outcome.status, join(map_each(json["diagnostics"], fault), " "),
          join(map_each(json["examples"], status), " "),
          fmt::format("{} checked, {} failed, {} unread", count("checked"), count("failed"),
                      count("unread")),
          outcome.out};
}

std::string fences(const Texts& codes) {
  std::string page;
  for (const std::string& code : codes)
    page += fmt::format("```cpp{}{}\n```\n", code.starts_with(' ') ? "" : "\n", code);
  return page;
}

}  // namespace galley::testing
