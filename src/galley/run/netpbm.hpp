#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace galley {

struct Raster {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool is_grey = false;
  std::vector<std::uint8_t> samples;  ///< Row by row; red, green and blue unless it is grey.
};

struct PictureFault {
  std::string cause;
  bool is_too_large = false;  ///< It may be sound.
};

/// Reads a PPM or PGM picture, as text or binary. Takes any bytes.
std::variant<Raster, PictureFault> read_netpbm(std::string_view bytes);

/// Nothing if a picture of this size is within the limit.
std::optional<PictureFault> fault_of_size(std::uint64_t width, std::uint64_t height);

}  // namespace galley
