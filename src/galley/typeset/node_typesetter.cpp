#include "galley/typeset/node_typesetter.hpp"

#include <fmt/format.h>

#include <span>

#include "galley/base/cache.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/typeset/libraries.hpp"

namespace galley::typeset {
namespace {

constexpr int seconds_for_a_job = 10;
constexpr std::size_t node_memory_bytes = std::size_t{1} << 30;

std::string node_input(std::span<const Job> jobs) {
  std::vector<std::string> rows;
  fs::path katex;
  fs::path prism;
  for (const auto& [tool, mode, text] : jobs) {
    if (tool == "katex" && katex.empty()) katex = katex_folder();
    if (tool == "prism" && prism.empty()) prism = prism_folder();
    rows.push_back(fmt::format(R"(["{}",{},{}])", tool, quote_json(mode), quote_json(text)));
  }
  return fmt::format(R"({{"katex":{},"prism":{},"seconds":{},"jobs":[{}]}})",
                     quote_json(katex.string()), quote_json(prism.string()), seconds_for_a_job,
                     join(rows, ","));
}

}  // namespace

std::vector<std::string> run_in_node(const std::vector<Job>& jobs) {
  const fs::path node = require_program("node", "nodejs", "typeset formulas and highlight code");
  std::vector<std::string> answers;
  while (answers.size() < jobs.size()) {
    const Outcome outcome =
        run_process({.arguments = {node, resource("typeset/typeset.cjs")},
                     .environment = {"NODE_OPTIONS="},
                     .input = node_input(std::span(jobs).subspan(answers.size())),
                     .max_output_bytes = node_memory_bytes,
                     .max_memory_bytes = node_memory_bytes});
    const std::vector<std::string> fields = unpack(outcome.out);
    if (fields.empty()) {
      throw Fatal("tool-failed", "node, which runs KaTeX and Prism, " + outcome.describe(),
                  {repair_utf8(trim(outcome.err)), "Galley needs Node.js 18 or later"});
    }
    answers.insert(answers.end(), fields.begin() + 1, fields.end());
    if (answers.size() < jobs.size())
      answers.push_back(gave_up + ("Node.js " + outcome.describe()));
  }
  return answers;
}

}  // namespace galley::typeset
