#include "galley/run/pictures.hpp"

#include <fmt/format.h>
#include <png.h>

#include "galley/base/text.hpp"
#include "galley/model/tree.hpp"
#include "galley/run/netpbm.hpp"

namespace galley {
namespace {

std::string encode_png(const Raster& raster) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = raster.width;
  image.height = raster.height;
  image.format = raster.is_grey ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, raster.samples.data(), 0,
                                nullptr) == 0)
    throw Fatal("internal-error",
                fmt::format("libpng could not write a picture: {}", image.message));
  bytes.resize(size);
  return bytes;
}

std::optional<PictureFault> fault_of_png(std::string_view bytes) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (bytes.empty()) return PictureFault{"it is empty"};
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0)
    return PictureFault{image.message};
  auto fault = fault_of_size(image.width, image.height);
  image.format = PNG_FORMAT_GA;
  std::vector<png_byte> pixels(fault ? 0 : PNG_IMAGE_SIZE(image));
  if (!fault && png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0)
    fault = PictureFault{image.message};
  png_image_free(&image);
  return fault;
}

std::optional<PictureFault> convert_netpbm(Download& download, Cache& cache) {
  const Key key = Key("png").add(digest(download.content));
  if (auto known = cache.get(key)) {
    download.png = std::move(*known);
    return std::nullopt;
  }
  const auto picture = read_netpbm(download.content);
  if (const auto* const fault = std::get_if<PictureFault>(&picture)) return *fault;
  download.png = encode_png(std::get<Raster>(picture));
  cache.put(key, download.png);
  return std::nullopt;
}

bool is_shown(const Chapter& chapter, const fs::path& name) {
  bool found = false;
  for (const Page& page : chapter.pages) {
    for_each_of_kind<node::Image>(page.root, [&](const node::Image& image, const Node&) {
      const fs::path shown = decode_url(page.links[image.index].destination);
      found = found || shown == name || shown == fs::path(name).replace_extension(".png");
    });
  }
  return found;
}

std::optional<PictureFault> check_picture(const Chapter& chapter, Download& download,
                                          Cache& cache) {
  const std::string extension = ascii_lower(fs::path(download.name).extension().native());
  if (extension == ".png" && is_shown(chapter, download.name))
    return fault_of_png(download.content);
  if (extension != ".ppm" && extension != ".pgm") return std::nullopt;
  auto fault = convert_netpbm(download, cache);
  const bool is_only_offered = !download.is_standard_output && !is_shown(chapter, download.name);
  return fault && fault->is_too_large && is_only_offered ? std::nullopt : fault;
}

}  // namespace

void convert_pictures(const ChapterCode& code, Cache& cache, std::vector<CaseResult>& results) {
  for (CaseResult& result : results) {
    for (Download& download : result.downloads) {
      const auto fault = check_picture(code.chapter(), download, cache);
      if (!fault) continue;
      result.diagnostics.push_back(
          error_at(code.locate_origin(download.origin), "bad-picture",
                   fmt::format("{} cannot be shown: {}", download.name, fault->cause)));
      result.results.front().status = SnippetResult::Status::failed;
    }
  }
}

}  // namespace galley
