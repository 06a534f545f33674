#include "galley/run/shared_unit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "galley/base/scanning.hpp"

namespace galley {
namespace {

/// The positions of the cases that hold any of the places.
std::vector<std::size_t> cases_at(const std::vector<CaseInUnit>& cases,
                                  const std::vector<CodePlace>& places) {
  std::vector<std::size_t> positions;
  for (std::size_t at = 0; at < cases.size(); ++at) {
    const auto is_in_case = [&](const CodePlace& each) {
      const auto place = cases[at].code.find(each);
      return place && is_among(place->owner(), cases[at].subject.parts);
    };
    if (std::ranges::any_of(places, is_in_case)) positions.push_back(at);
  }
  return positions;
}

}  // namespace

std::string case_boundary(std::size_t position) {
  return fmt::format("\n#line 1 \"galley_boundary\"\ntemplate <> struct galley_type<char[{}]>;\n",
                     position + 1);
}

std::map<std::size_t, std::vector<CompilerError>> share_out_errors(
    const std::vector<CaseInUnit>& cases, const std::vector<std::size_t>& definitions,
    const Built& built) {
  std::map<std::size_t, std::vector<CompilerError>> errors;
  if (built.stage != Built::Stage::compiling) return errors;
  std::set<std::size_t> clashing;
  for (CompilerError& error : parse_compiler_errors(built.product.messages)) {
    const std::vector<std::size_t> owners = cases_at(cases, error.trail());
    if (owners.size() != 1) break;
    for (const CodePlace& earlier : error.earlier_declarations) {
      if (cases_at(cases, {earlier}) != owners) clashing.insert(owners[0]);
    }
    errors[owners[0]].push_back(std::move(error));
  }
  std::size_t first = nowhere;
  for (const CaseInUnit& each : cases) first = std::min(first, each.subject.parts.back());
  std::erase_if(errors, [&](const auto& own) {
    const auto is_between = [&](std::size_t index) {
      return first < index && index < cases[own.first].subject.parts.back();
    };
    return clashing.contains(own.first) || std::ranges::any_of(definitions, is_between);
  });
  return errors;
}

Built refused_for(const std::vector<CompilerError>& errors, const Built& built) {
  return {Built::Stage::compiling,
          {.messages = format_compiler_errors(errors), .snapshot = built.product.snapshot}};
}

}  // namespace galley
