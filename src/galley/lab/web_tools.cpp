#include "galley/lab/web_tools.hpp"

#include <string>
#include <vector>

#include "galley/base/diagnostic.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"

namespace galley::lab {
namespace {

[[noreturn]] void report_missing(const std::string& cause, std::vector<std::string> notes = {}) {
  notes.emplace_back(
      "on Debian: apt install clang lld wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32 nodejs");
  throw Fatal("missing-tool",
              "this book has a lab, which needs a WebAssembly toolchain, but " + cause,
              std::move(notes));
}

fs::path require(const std::string& name) {
  const auto program = find_program(name);
  if (!program) report_missing(name + " was not found");
  return *program;
}

/// The first line that is no warning, since a warning may come before the cause.
std::string cause_of(const Outcome& outcome) {
  for (const std::string_view line : split_lines(outcome.err)) {
    if (!contains(line, "warning:")) return repair_utf8(line);
  }
  return "it " + outcome.describe();
}

/// WASI has two names, and a system has libraries under one. It may also lack them, or the linker.
std::string working_target(const fs::path& compiler, Cache& cache) {
  const Key key = Key("lab-toolchain").add(cache.program_identity(compiler));
  if (auto known = cache.get(key)) return *known;
  std::vector<std::string> causes;
  for (const std::string target : {"wasm32-wasi", "wasm32-wasip1"}) {
    const Outcome outcome =
        run_process({.arguments = {compiler, "--target=" + target, "-w", "-x", "c++", "-", "-o",
                                   cache.scratch() / "probe.wasm"},
                     .input = "#include <cstdlib>\nint main() { return std::rand(); }\n"});
    if (outcome.ok()) {
      cache.put(key, target);
      return target;
    }
    causes.push_back(target + ": " + cause_of(outcome));
  }
  report_missing(compiler.filename().string() + " cannot build for WASI", std::move(causes));
}

}  // namespace

WebTools find_web_tools(Cache& cache) {
  const std::string chosen(environment_variable("GALLEY_WASM_CXX"));
  WebTools tools{require(chosen.empty() ? "clang++" : chosen), require("node")};
  tools.target = working_target(tools.compiler, cache);
  return tools;
}

}  // namespace galley::lab
