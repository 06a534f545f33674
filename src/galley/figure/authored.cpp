#include "galley/figure/authored.hpp"

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley::figure {

Location AuthoredScript::locate_line(int line) const {
  return source.locate(origin_of_line(text, line).value_or(fence));
}

std::string pack(const Artwork& artwork) {
  std::vector<std::string> pictures{pack(artwork.wide)};
  if (artwork.narrow) pictures.push_back(pack(*artwork.narrow));
  return galley::pack(pictures);
}

std::optional<Artwork> unpack_artwork(const std::optional<std::string>& packed) {
  if (!packed) return std::nullopt;
  const std::vector<std::string> pictures = galley::unpack(*packed);
  Artwork artwork{*unpack(pictures.at(0)), std::nullopt, ""};
  if (pictures.size() > 1) artwork.narrow = unpack(pictures[1]);
  return artwork;
}

void watch_named_files(const AuthoredScript& script, Cache& cache) {
  const auto text = replace_all(script.text.text(), "'", "\"");
  for (const auto piece : split(text, '"')) {
    const auto file = script.folder / piece;
    if (is_file(file)) cache.file_digest(file);
  }
}

}  // namespace galley::figure
