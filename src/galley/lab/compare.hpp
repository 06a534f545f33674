#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "galley/lab/lab_report.hpp"
#include "galley/value/data.hpp"

namespace galley::lab {

/// Whether two texts differ only by rounding in their floating numbers: a relative 1e-9 or an
/// absolute 1e-12, and 1e-5 or 1e-6 for a float, which a trace ends in "f".
bool same_but_for_rounding(std::string_view left, std::string_view right);

/// How a message tells two runs apart.
struct RunNames {
  std::string one = "natively";
  std::string other = "in WebAssembly";
};

/// The first difference between two runs, in words: "`rate` is 1 natively but 2 in WebAssembly".
std::optional<std::string> first_difference(const LabReport& one, const LabReport& other,
                                            const RunNames& names = {});

/// The first value or cell that the lab's case published, and that the lab's own run at its
/// defaults gives otherwise: "`rate` is 2 in the lab but 1 in the run that the claims quote".
std::optional<std::string> difference_from_case(const LabReport& own, const Published& published,
                                                std::size_t snippet);

}  // namespace galley::lab
