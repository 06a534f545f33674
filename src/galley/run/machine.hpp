#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace galley {

/// "AMD EPYC, 2 cores, Linux x86_64"
std::string describe_machine();

/// Waits a moment, and says in words how busy other programs kept the machine meanwhile. Nothing if
/// they would not disturb a timing.
std::optional<std::string> measure_other_work();
/// The same, from /proc/stat as it was before and after.
std::optional<std::string> other_work_between(std::string_view before, std::string_view after);

}  // namespace galley
