#pragma once

#include <string>
#include <vector>

#include "galley/base/build_context.hpp"
#include "galley/base/process.hpp"
#include "galley/figure/picture.hpp"

namespace galley::figure {

/// gnuplot on these script files, without the user's start-up files, locale and search path.
/// Throws Fatal if it is not installed.
Command gnuplot_command(const std::vector<std::string>& files);

/// Starts the cache key of anything that gnuplot draws.
Key gnuplot_key(Cache& cache);

/// A picture for each script of chart_script's. Those not in the cache share a few processes,
/// since gnuplot takes ten times as long to start as to draw.
std::vector<Picture> draw_chart_scripts(const std::vector<std::string>& scripts,
                                        BuildContext& context);

}  // namespace galley::figure
