#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace bytes {

constexpr std::uint64_t kibibyte = 1024;

/// A size for people to read.
/// @code
/// pretty(1000);  // -> "1000 B"
/// pretty(1536);  // -> "1.5 KiB"
/// @endcode
inline std::string pretty(std::uint64_t count) {
  if (count < kibibyte) return fmt::format("{} B", count);
  return fmt::format("{:.1f} KiB", static_cast<double>(count) / kibibyte);
}

}  // namespace bytes
