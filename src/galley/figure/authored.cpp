#include "galley/figure/authored.hpp"

#include "galley/base/text.hpp"

namespace galley::figure {

Location AuthoredScript::locate_line(int line) const {
  const auto lines = split_lines(text.text());
  if (line < 1 || static_cast<std::size_t>(line) > lines.size()) return source.locate(fence);
  const auto words = trim(lines[static_cast<std::size_t>(line) - 1]);
  if (words.empty()) return source.locate(fence);
  const auto begin = static_cast<std::size_t>(words.data() - text.text().data());
  return source.locate(text.origin(begin, begin + words.size()));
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
    std::error_code unusable;
    const auto file = script.folder / piece;
    if (fs::is_regular_file(file, unusable)) cache.file_digest(file);
  }
}

}  // namespace galley::figure
