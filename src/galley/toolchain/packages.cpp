#include "galley/toolchain/packages.hpp"

#include <cstdlib>
#include <set>

#include "galley/base/diagnostic.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr const char* package_variables[] = {"PKG_CONFIG_PATH",
                                             "PKG_CONFIG_LIBDIR",
                                             "PKG_CONFIG_SYSROOT_DIR",
                                             "PKG_CONFIG_ALLOW_SYSTEM_CFLAGS",
                                             "PKG_CONFIG_ALLOW_SYSTEM_LIBS",
                                             "CPATH",
                                             "CPLUS_INCLUDE_PATH",
                                             "LIBRARY_PATH"};

std::string ask(Builder& builder, const fs::path& tool, Texts options, const Texts& packages) {
  const Outcome outcome = builder.run_tool(concat({{tool}, options, {"--"}, packages}));
  if (outcome.ok()) return outcome.out;
  Texts notes;
  for (const std::string_view line : split_lines(outcome.err)) {
    if (line.starts_with("Package '")) notes.push_back(repair_utf8(line));
  }
  notes.emplace_back("install its development package, or add its folder to PKG_CONFIG_PATH");
  throw Fatal("missing-package", "pkg-config cannot give the flags for " + join(packages, ", "),
              notes);
}

/// Every .pc file that gave the answer, or would if it existed.
Inputs description_files(Builder& builder, const fs::path& tool, const Texts& packages) {
  std::string path(trim(ask(builder, tool, {"--variable=pc_path"}, {"pkg-config"})));
  for (const char* variable : {"PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"}) {
    if (const char* const value = std::getenv(variable)) path.append(":").append(value);
  }
  Inputs inputs;
  std::set<std::string> seen;
  for (std::string found = join(packages, "\n"); !found.empty();) {
    Texts fresh;
    for (const std::string_view line : split_lines(found)) {
      const std::string name(line.substr(0, line.find(' ')));
      if (!name.empty() && seen.insert(name).second) fresh.push_back(name);
    }
    if (fresh.empty()) break;
    found = ask(builder, tool, {"--print-requires", "--print-requires-private"}, fresh);
  }
  for (const std::string& name : seen) {
    if (name.ends_with(".pc")) inputs.insert({Input::Kind::file, name});
    for (const std::string_view folder : split(path, ':')) {
      inputs.insert({Input::Kind::file, fs::path(folder) / (name + ".pc")});
      inputs.insert({Input::Kind::file, fs::path(folder) / (name + "-uninstalled.pc")});
    }
  }
  return inputs;
}

}  // namespace

PackageFlags package_flags(const Texts& packages, Builder& builder) {
  if (packages.empty()) return {};
  const fs::path tool = require_program("pkg-config", "pkg-config", "find the book's `packages`");
  InputCache& input_cache = builder.input_cache();
  Key key("pkg-config");
  key.add(input_cache.state_of({Input::Kind::program, tool})).add_all(packages);
  for (const char* variable : package_variables) {
    key.add(input_cache.state_of({Input::Kind::variable, variable}));
  }
  auto entry = input_cache.find(key);
  if (!entry) {
    const std::string answers = pack(
        {ask(builder, tool, {"--cflags"}, packages), ask(builder, tool, {"--libs"}, packages)});
    entry = {input_cache.snapshot(description_files(builder, tool, packages)), answers};
    input_cache.store(key, entry->snapshot, entry->content);
  }
  const Texts answers = unpack(entry->content);
  return {split_shell_words(answers.at(0)), split_shell_words(answers.at(1))};
}

}  // namespace galley
