#include "galley/run/portable.hpp"

#include <fmt/format.h>

#include <optional>
#include <set>
#include <tuple>

#include "galley/base/process.hpp"
#include "galley/base/response_files.hpp"
#include "galley/toolchain/compiler_probe.hpp"
#include "galley/toolchain/toolchain.hpp"

namespace galley {
namespace {

/// What lets the compiler fuse `a * b + c`, if this processor can.
std::optional<Texts> fusing_flags() {
#if defined(__x86_64__) || defined(__i386__)
  if (!__builtin_cpu_supports("fma")) return std::nullopt;
  return Texts{"-mfma", "-ffp-contract=fast"};
#else
  return Texts{"-ffp-contract=fast"};
#endif
}

}  // namespace

PortablePlan plan_portable_runs(const Book& book, BuildContext& context) {
  PortablePlan plan;
  const std::optional<Texts> fusing = fusing_flags();
  if (!fusing) plan.left_out.emplace_back("this processor has no fused multiply-add");
  Builder builder(book.config.root, context.cache);
  const Texts flags = expand_response_files(book.config.cpp.flags, book.config.root).flags;
  for (const std::string compiler : {"g++", "clang++"}) {
    if (!find_program(compiler)) {
      plan.left_out.push_back(compiler + " is not installed");
      continue;
    }
    try {
      probe_compiler(builder, compiler, concat({{standard_flag(book.config)}, flags}));
    } catch (const Fatal& refusal) {
      if (refusal.diagnostics().front().code != "compiler-failed") throw;
      plan.left_out.push_back(compiler + " does not accept the book's standard or flags");
      continue;
    }
    for (const std::string level : {"-O0", "-O2"}) {
      const std::string name = fmt::format("{} {}", compiler, level);
      plan.configurations.push_back({name, compiler, {level, "-ffp-contract=off"}});
      if (fusing) {
        plan.configurations.push_back(
            {name + " with fused multiply-add", compiler, concat({{level}, *fusing})});
      }
    }
  }
  return plan;
}

PortableRuns run_portably(const Book& book, BuildContext& context, const Results& own) {
  std::set<std::tuple<std::string, int, std::string, Severity>> seen;
  const auto is_new = [&](const Diagnostic& each) {
    return seen.emplace(each.location.file, each.location.line, each.code, each.severity).second;
  };
  for (const Diagnostic& fault : own.diagnostics) is_new(fault);
  const PortablePlan plan = plan_portable_runs(book, context);
  PortableRuns runs{.results = {own}};
  for (const Configuration& configuration : plan.configurations) {
    runs.results.push_back(run_book(book, context, configuration));
    runs.notes.push_back("ran: " + configuration.name);
    for (const Diagnostic& fault : runs.results.back().diagnostics) {
      if (!is_new(fault)) continue;
      runs.diagnostics.emplace_back(fault).notes.push_back("seen under " + configuration.name);
    }
  }
  for (const std::string& reason : plan.left_out) runs.notes.push_back("not run: " + reason);
  return runs;
}

}  // namespace galley
