#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "galley/run/case_result.hpp"
#include "galley/run/example_reading.hpp"

namespace galley {

/// Takes the probes' marks out of what was printed. Gives for each probe where its marks stood.
std::map<int, std::vector<std::size_t>> take_marks(std::string& printed);

/// Gives each snippet of the result what was seen at its comments.
void add_observations(const ChapterCode& code, const Case& subject, const ExampleReading& reading,
                      const std::map<int, RunnerReport::Sight>& sights, CaseResult& result);

/// For a snippet that was built without probes.
std::vector<Observation> unobserved_comments(const ChapterCode& code, std::size_t snippet);

}  // namespace galley
