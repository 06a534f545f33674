#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "galley/run/chapter_code.hpp"

namespace galley {

/// One of several cases that are compiled together.
struct CaseInUnit {
  const ChapterCode& code;
  const Case& subject;
};

/// Goes before each of them. After an error the compiler may lose count of braces, which shows
/// here, since this is allowed only at global scope.
std::string case_boundary(std::size_t position);

/// The errors that are plainly one case's own, by its position. None counts after one that is not.
/// Nor do those of a case that one of `definitions` parts from an earlier case: the compiler may
/// remember what it concluded before it saw them. Nor do those of a case that clashes with a
/// declaration outside it, which another case may have made or instantiated.
std::map<std::size_t, std::vector<CompilerError>> share_out_errors(
    const std::vector<CaseInUnit>& cases, const std::vector<std::size_t>& definitions,
    const Built& built);

/// For a unit whose errors name none of its members.
template <class Member>
std::vector<std::vector<Member>> halves(const std::vector<Member>& members) {
  const auto middle = members.begin() + static_cast<std::ptrdiff_t>(members.size() / 2);
  return {{members.begin(), middle}, {middle, members.end()}};
}

/// What the unit would have come to with only these errors.
Built refused_for(const std::vector<CompilerError>& errors, const Built& built);

}  // namespace galley
