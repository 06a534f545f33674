#include "galley/figure/authored.hpp"

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley::figure {

Location AuthoredScript::locate_line(int line) const {
  return source.locate(origin_of_line(text, line).value_or(fence));
}

std::string pack(const Artwork& artwork) {
  std::vector<std::string> fields{artwork.inputs, pack(artwork.wide)};
  if (artwork.narrow) fields.push_back(pack(*artwork.narrow));
  return galley::pack(fields);
}

std::optional<Artwork> unpack_artwork(const std::optional<std::string>& packed) {
  if (!packed) return std::nullopt;
  const std::vector<std::string> fields = galley::unpack(*packed);
  Artwork artwork{*unpack(fields.at(1)), std::nullopt, "", fields[0]};
  if (fields.size() > 2) artwork.narrow = unpack(fields[2]);
  return artwork;
}

std::string digests_of_named_files(const AuthoredScript& script, Cache& cache) {
  std::string digests;
  const auto text = replace_all(script.text.text(), "'", "\"");
  for (const auto piece : split(text, '"')) {
    const auto file = script.folder / piece;
    if (is_file(file)) digests += cache.file_digest(file).value_or("");
  }
  return digests;
}

}  // namespace galley::figure
