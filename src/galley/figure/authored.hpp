#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "galley/base/build_context.hpp"
#include "galley/figure/data_source.hpp"
#include "galley/figure/picture.hpp"

namespace galley::figure {

/// The body of a `gnuplot` or `dot` fence, and where it stands.
struct AuthoredScript {
  const Excerpt& text;
  const SourceText& source;
  Span fence;
  std::filesystem::path folder;  ///< The chapter's.
  double timeout = 60;

  /// The line of the chapter that is this line of the script, counted from 1; else the fence.
  [[nodiscard]] Location locate_line(int line) const;
};

struct Artwork {
  Picture wide;
  std::optional<Picture> narrow;
  std::string csv;
  std::string inputs;  ///< The digest of all that the tool was given. Empty if that is unknown.
};

/// Each gives nothing after a fault, which is reported through `data`.
std::optional<Artwork> draw_plot_script(const AuthoredScript& script, DataSource& data,
                                        BuildContext& context);
std::optional<Artwork> draw_diagram(const AuthoredScript& script, DataSource& data,
                                    BuildContext& context);

/// For the cache; the CSV is left out.
std::string pack(const Artwork& artwork);
std::optional<Artwork> unpack_artwork(const std::optional<std::string>& packed);

/// Of the files that the script names in quotes. A preview then watches them.
std::string digests_of_named_files(const AuthoredScript& script, Cache& cache);

}  // namespace galley::figure
