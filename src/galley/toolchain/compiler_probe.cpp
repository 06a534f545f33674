#include "galley/toolchain/compiler_probe.hpp"

#include <fmt/format.h>

#include "galley/base/diagnostic.hpp"
#include "galley/base/text.hpp"
#include "galley/toolchain/author_macros.hpp"

namespace galley {
namespace {

constexpr const char* steering_variables[] = {
    "CPATH",           "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH",       "LIBRARY_PATH",
    "COMPILER_PATH",   "GCC_EXEC_PREFIX",    "CCC_OVERRIDE_OPTIONS", "SOURCE_DATE_EPOCH",
    "LD_LIBRARY_PATH", "LD_PRELOAD",         "LD_RUN_PATH",          "GLIBC_TUNABLES"};

std::string_view line_starting(std::string_view text, std::string_view start) {
  for (const std::string_view line : split_lines(text)) {
    if (std::string_view rest = trim(line); take_prefix(rest, start)) return trim(rest);
  }
  return {};
}

/// What `-march=native` means here.
std::string processor_features() {
  const std::string about = try_read_file("/proc/cpuinfo").value_or("");
  return fmt::format("{}{}{}", line_starting(about, "model name"), line_starting(about, "flags"),
                     line_starting(about, "Features"));
}

std::string tidy_folder(std::string_view folder) {
  while (folder.starts_with("./") && folder.size() > 2) folder.remove_prefix(2);
  while (folder.ends_with('/') && folder.size() > 1) folder.remove_suffix(1);
  return std::string(folder);
}

struct VerboseOutput {
  std::vector<std::string> folders;
  Inputs inputs;  ///< The programs behind the driver, and the folders that it found missing.
};

VerboseOutput parse_verbose_output(std::string_view text) {
  constexpr std::string_view missing = "ignoring nonexistent directory \"";
  VerboseOutput parsed;
  bool in_list = false;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with(missing)) {
      const std::string_view folder = line.substr(missing.size(), line.size() - missing.size() - 1);
      parsed.inputs.insert({Input::Kind::path, std::string(folder)});
    } else if (line.starts_with("#include ") || line.starts_with("End of search list")) {
      in_list = line.starts_with('#');
    } else if (in_list && line.starts_with(' ')) {
      parsed.folders.push_back(tidy_folder(line.substr(1)));
    } else if (line.starts_with(" \"/") || line.starts_with(" /")) {
      const bool is_quoted = line[1] == '"';
      const std::string_view program = split(line.substr(1 + is_quoted), is_quoted ? '"' : ' ')[0];
      parsed.inputs.insert({Input::Kind::program, std::string(program)});
    }
  }
  return parsed;
}

[[noreturn]] void refuse(const std::string& name, const Outcome& outcome) {
  std::vector<std::string> notes;
  for (const std::string_view line : split_lines(outcome.err)) {
    if (contains(line, "error") && !line.starts_with(' ') && line.size() < 500) {
      notes.push_back(repair_utf8(line));
    }
  }
  notes.emplace_back("see `compiler`, `standard` and `flags` under [cpp] in book.toml");
  throw Fatal("compiler-failed",
              fmt::format("{} {} when tried with the book's flags", name, outcome.describe()),
              notes);
}

}  // namespace

std::string abi_line(std::string_view preprocessed) {
  return std::string(line_starting(preprocessed, "galley_abi"));
}

Compiler probe_compiler(Builder& builder, const std::string& name, std::vector<std::string> flags,
                        const std::string& launcher) {
  InputCache& input_cache = builder.input_cache();
  const bool is_path = contains(name, '/');
  const bool names_clang = contains(name, "clang");
  Compiler compiler{.program = require_program(is_path ? (builder.root() / name).string() : name,
                                               names_clang ? "clang" : "g++", "compile snippets"),
                    .flags = std::move(flags),
                    .launcher = launcher};

  Key key("compiler");
  key.add(name).add(builder.cache().program_identity(compiler.program)).add_all(compiler.flags);
  for (const char* variable : steering_variables) {
    key.add(input_cache.state_of({Input::Kind::variable, variable}));
  }
  for (const std::string& flag : compiler.flags) {
    if (flag.ends_with("=native")) key.add(processor_features());
  }

  auto entry = input_cache.find(key);
  compiler.known_before = entry.has_value();
  if (!entry) {
    const auto preprocess = [&](const std::vector<std::string>& arguments) {
      const Outcome outcome = builder.run_tool(
          concat({{compiler.program}, compiler.flags, {"-w", "-E", "-x", "c++"}, arguments}));
      if (!outcome.ok()) refuse(name, outcome);
      return outcome;
    };
    const Outcome outcome = preprocess({"-v", "-P", resource("book/runner/abi.hpp")});
    VerboseOutput verbose = parse_verbose_output(outcome.err);
    for (const std::string& folder : verbose.folders) {
      verbose.inputs.insert({Input::Kind::path, folder});
      verbose.inputs.insert({Input::Kind::file, folder + "/doctest/doctest.h"});
    }
    std::vector<std::string> macros;
    for (const auto& [macro, origin] :
         parse_author_macros(preprocess({"-dD", "/dev/null"}).out, verbose.inputs)) {
      macros.insert(macros.end(), {macro, origin});
    }
    const std::string about(line_starting(outcome.out, "galley_compiler"));
    entry = {input_cache.snapshot(verbose.inputs),
             pack({about, abi_line(outcome.out), pack(verbose.folders), pack(macros)})};
    input_cache.store(key, entry->snapshot, entry->content);
  }

  const std::vector<std::string> fields = unpack(entry->content);
  const std::vector<std::string_view> about = split(fields.at(0), ' ');
  if (about.size() != 4) {
    throw Fatal("compiler-failed", fmt::format("{} is neither GCC nor Clang", name));
  }
  compiler.version = fmt::format("{} {}.{}.{}", about[0], about[1], about[2], about[3]);
  compiler.is_clang = about[0] == "Clang";
  compiler.abi = fields.at(1);
  compiler.folders = unpack(fields.at(2));
  const std::vector<std::string> macros = unpack(fields.at(3));
  for (std::size_t i = 0; i + 1 < macros.size(); i += 2) compiler.macros[macros[i]] = macros[i + 1];
  compiler.identity = key.add(launcher).add(entry->content).add_all(entry->snapshot.ids()).digest();
  return compiler;
}

}  // namespace galley
