#include "textbook.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

namespace galley::testing {

FileSet from_checkout(std::initializer_list<std::string_view> patterns) {
  FileSet files;
  for (const std::string_view pattern : patterns)
    for (const fs::path& path : glob_files(checkout(), pattern))
      files[path.generic_string()] = read_file(checkout() / path);
  return files;
}

std::string download_of(const std::string& chapter, const std::string& name) {
  const char* site = std::getenv("GALLEY_SITE");
  REQUIRE_MESSAGE(site != nullptr, "set GALLEY_SITE to the folder of the built book");
  const std::string page = read_file(fs::path(site) / (chapter + ".html"));
  const std::size_t end = page.find("/" + name + "\"");
  REQUIRE_MESSAGE(end != std::string::npos, "the page has no link to ", name);
  const std::size_t begin = page.rfind('"', end) + 1;
  return read_file(fs::path(site) / page.substr(begin, end + 1 - begin) / name);
}

std::string codes_at(const Outcome& run, std::string_view file, std::size_t line) {
  const auto report = nlohmann::json::parse(run.out);
  std::string codes;
  for (const auto& diagnostic : report.at("diagnostics")) {
    if (diagnostic.at("file").get<std::string>() != file || diagnostic.at("line") != line) continue;
    codes += (codes.empty() ? "" : " ") + diagnostic.at("code").get<std::string>();
  }
  return codes;
}

}  // namespace galley::testing
