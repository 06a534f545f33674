#include "galley/run/netpbm.hpp"

#include <fmt/format.h>

#include "galley/base/text.hpp"
#include "galley/model/limits.hpp"

namespace galley {
namespace {

constexpr std::string_view netpbm_spaces = " \t\r\n\v\f";
constexpr std::uint32_t largest_level = 65535;
constexpr std::uint32_t largest_byte = 255;

class NetpbmReader {
 public:
  explicit NetpbmReader(std::string_view bytes) : rest_(bytes) {}

  std::variant<Raster, PictureFault> run() && {
    auto fault = read_header();
    if (!fault) fault = read_samples();
    if (fault) return *fault;
    return std::move(raster_);
  }

 private:
  /// Empty at the end.
  std::string_view take_word() {
    for (;;) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(netpbm_spaces), rest_.size()));
      if (!rest_.starts_with('#')) break;
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n\v\f#"));
    rest_.remove_prefix(word.size());
    return word;
  }

  static std::string quoted(std::string_view word) {
    constexpr std::size_t most_shown = 20;
    return "`" + with_control_pictures(repair_utf8(word.substr(0, most_shown)), "") + "`";
  }

  std::optional<PictureFault> read_header() {
    const std::string_view magic = take_word();
    if (magic.empty()) return PictureFault{"it is empty"};
    if (!is_among(magic, {"P2", "P3", "P5", "P6"}))
      return PictureFault{
          fmt::format("it starts with {}, not with P2, P3, P5 or P6", quoted(magic))};
    raster_.is_grey = magic == "P2" || magic == "P5";
    is_binary_ = magic == "P5" || magic == "P6";
    const auto width = parse_number<std::uint64_t>(take_word()).value_or(0);
    const auto height = parse_number<std::uint64_t>(take_word()).value_or(0);
    white_ = parse_number<std::uint32_t>(take_word()).value_or(0);
    if (width == 0 || height == 0 || white_ == 0 || white_ > largest_level) {
      return PictureFault{fmt::format(
          "{} must be followed by the width, the height, and the brightest level from 1 to {}",
          magic, largest_level)};
    }
    // One space ends the header, and the next byte may be a sample that looks like one.
    if (is_binary_ && !rest_.empty()) rest_.remove_prefix(1);
    if (auto fault = fault_of_size(width, height)) {
      fault->is_too_large = rest_.size() / width >= height;
      return fault;
    }
    raster_.width = static_cast<std::uint32_t>(width);
    raster_.height = static_cast<std::uint32_t>(height);
    return std::nullopt;
  }

  /// Gives its bytes, which are empty at the end.
  std::string_view take_sample(std::optional<std::uint32_t>& level) {
    if (!is_binary_) {
      const std::string_view word = take_word();
      level = parse_number<std::uint32_t>(word);
      return word;
    }
    const std::size_t size = white_ > largest_byte ? 2 : 1;
    if (rest_.size() < size) return {};
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    level = 0;
    for (const char byte : bytes) level = *level << 8 | static_cast<unsigned char>(byte);
    return bytes;
  }

  std::optional<PictureFault> read_samples() {
    const std::size_t channels = raster_.is_grey ? 1 : 3;
    const std::size_t pixels = std::size_t{raster_.width} * raster_.height;
    for (std::size_t i = 0; i < pixels * channels; ++i) {
      std::optional<std::uint32_t> level;
      const std::string_view sample = take_sample(level);
      if (sample.empty())
        return PictureFault{fmt::format("it ends after {} of its {} pixels", i / channels, pixels)};
      if (!level || *level > white_) {
        return PictureFault{fmt::format(
            "the pixel in column {} of row {} has {}, which is no whole number from 0 to {}",
            i / channels % raster_.width, i / channels / raster_.width,
            level ? std::to_string(*level) : quoted(sample), white_)};
      }
      raster_.samples.push_back(
          static_cast<std::uint8_t>((*level * largest_byte + white_ / 2) / white_));
    }
    // A file may go on with further pictures.
    const std::string_view more = take_word();
    if (more.empty() || is_among(more, {"P2", "P3", "P5", "P6"})) return std::nullopt;
    return PictureFault{
        fmt::format("more follows the last of its {} pixels: {}", pixels, quoted(more))};
  }

  std::string_view rest_;
  bool is_binary_ = false;
  std::uint32_t white_ = 0;
  Raster raster_;
};

}  // namespace

std::optional<PictureFault> fault_of_size(std::uint64_t width, std::uint64_t height) {
  if (width <= max_picture_side && height <= max_picture_side) return std::nullopt;
  return PictureFault{fmt::format("it has {} by {} pixels, and a side may have {}", width, height,
                                  max_picture_side),
                      true};
}

std::variant<Raster, PictureFault> read_netpbm(std::string_view bytes) {
  return NetpbmReader(bytes).run();
}

}  // namespace galley
