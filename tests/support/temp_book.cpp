#include "support/temp_book.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "galley/base/text.hpp"

namespace galley::testing {

TempBook::TempBook(const FileSet& files) {
  for (const auto& [path, content] : files) write(path, content);
}

void TempBook::write(const std::string& path, std::string_view content) const {
  write_file(root() / path, content);
}

std::string TempBook::read(const std::string& path) const { return read_file(root() / path); }

bool TempBook::has(const std::string& path) const { return fs::exists(root() / path); }

void TempBook::edit(const std::string& path, std::string_view from, std::string_view to) const {
  std::string content = read(path);
  const std::size_t at = content.find(from);
  REQUIRE_MESSAGE(at != std::string::npos, path, " lacks ", std::string(from));
  write(path, content.replace(at, from.size(), to));
}

Outcome TempBook::galley(std::vector<std::string> arguments,
                         std::vector<std::string> environment) const {
  arguments.insert(arguments.begin(), galley_program());
  // Annotations are asked for by the tests that want them, not by the machine that runs them.
  const auto sets_actions = [](const std::string& each) {
    return each.starts_with("GITHUB_ACTIONS=");
  };
  if (std::none_of(environment.begin(), environment.end(), sets_actions)) {
    environment.emplace_back("GITHUB_ACTIONS=");
  }
  return run_process({std::move(arguments), root(), std::move(environment)});
}

void TempBook::write_script(const std::string& path, const std::string& body) const {
  write(path, "#!/bin/sh\n" + body + "\n");
  fs::permissions(root() / path, fs::perms::owner_all);
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
  if (const char* before = std::getenv(name)) before_ = before;
  ::setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
  before_ ? ::setenv(name_, before_->c_str(), 1) : ::unsetenv(name_);
}

fs::path galley_program() { return fs::read_symlink("/proc/self/exe").parent_path() / "galley"; }

fs::path checkout() {
  const char* given = std::getenv("GALLEY_CHECKOUT");
  return given != nullptr ? given : galley_program().parent_path().parent_path().parent_path();
}

std::string lines_and_codes(const Diagnostics& diagnostics) {
  Diagnostics sorted = diagnostics;
  std::stable_sort(sorted.begin(), sorted.end(), [](const Diagnostic& a, const Diagnostic& b) {
    return std::tie(a.location.file, a.location.line) < std::tie(b.location.file, b.location.line);
  });
  std::vector<std::string> parts;
  for (const Diagnostic& each : sorted) {
    parts.push_back(fmt::format("{}:{}", each.location.line, each.code));
  }
  return join(parts, " ");
}

std::string lines_and_codes(const Outcome& outcome) {
  std::vector<std::string> parts;
  for (const std::string_view line : split_lines(outcome.err)) {
    const std::size_t place_end = std::min(line.find(": error: "), line.find(": warning: "));
    if (place_end == std::string_view::npos || line.starts_with(' ') || !line.ends_with(']')) {
      continue;
    }
    const auto place = split(line.substr(0, place_end), ':');
    const std::string_view code = line.substr(line.rfind('[') + 1);
    parts.push_back(
        fmt::format("{}:{}", place.size() > 1 ? place[1] : "0", code.substr(0, code.size() - 1)));
  }
  return join(parts, " ");
}

std::string messages(const Diagnostics& diagnostics) {
  std::string all;
  for (const Diagnostic& each : diagnostics) {
    all += each.message + '\n';
    for (const std::string& note : each.notes) all += note + '\n';
  }
  return all;
}

}  // namespace galley::testing
