#include <fmt/format.h>

#include <optional>

#include "galley/base/process.hpp"
#include "galley/run/run.hpp"
#include "galley/toolchain/builder.hpp"

namespace galley {
namespace {

using Words = std::vector<std::string>;

/// What lets the compiler fuse `a * b + c`, if this processor can.
std::optional<Words> fusing_flags() {
#if defined(__x86_64__) || defined(__i386__)
  if (!__builtin_cpu_supports("fma")) return std::nullopt;
  return Words{"-mfma", "-ffp-contract=fast"};
#else
  return Words{"-ffp-contract=fast"};
#endif
}

}  // namespace

PortablePlan plan_portable_runs(const Book& book, BuildContext& context) {
  PortablePlan plan;
  const std::optional<Words> fusing = fusing_flags();
  if (!fusing) plan.left_out.emplace_back("this processor has no fused multiply-add");
  Builder builder(book.config.root, context.cache);
  for (const std::string compiler : {"g++", "clang++"}) {
    if (!find_program(compiler)) {
      plan.left_out.push_back(compiler + " is not installed");
      continue;
    }
    try {
      builder.probe(compiler,
                    concat({{"-std=" + book.config.cpp.standard}, book.config.cpp.flags}));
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

}  // namespace galley
