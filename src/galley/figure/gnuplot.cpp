#include "galley/figure/gnuplot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/diagnostic.hpp"
#include "galley/base/text.hpp"
#include "galley/figure/tool_svg.hpp"

namespace galley::figure {
namespace {

/// About as much script as gnuplot reads in the time that it takes to start.
constexpr std::size_t bytes_worth_a_process = 300'000;

fs::path gnuplot() { return require_program("gnuplot", "gnuplot-nox", "draw charts"); }

std::vector<Picture> draw_batch(const std::vector<const std::string*>& scripts, Cache& cache) {
  const TemporaryFolder folder(cache.scratch());
  std::string batch = "set encoding utf8\n";
  for (std::size_t i = 0; i < scripts.size(); ++i) {
    batch += fmt::format("reset\nset output '{}.svg'\n{}unset output\n", i, *scripts[i]);
  }
  write_file(folder.path() / "charts.gp", batch);
  auto command = gnuplot_command({"charts.gp"});
  command.directory = folder.path();
  const auto outcome = run_process(command);

  std::vector<Picture> pictures;
  for (std::size_t i = 0; i < scripts.size(); ++i) {
    const auto svg = try_read_file(folder.path() / fmt::format("{}.svg", i));
    auto picture = read_gnuplot_svg(svg.value_or(""));
    if (!outcome.ok() || !picture) {
      throw Fatal("tool-failed",
                  outcome.ok() ? "gnuplot wrote no picture" : "gnuplot " + outcome.describe(),
                  {std::string(trim(outcome.err))});
    }
    pictures.push_back(std::move(*picture));
  }
  return pictures;
}

}  // namespace

Command gnuplot_command(const std::vector<std::string>& files) {
  Command command{{gnuplot(), "--default-settings"},
                  {},
                  {"LC_ALL=C.UTF-8", "TZ=UTC", "GNUTERM=svg", "GNUPLOT_LIB="}};
  append(command.arguments, files);
  return command;
}

Key gnuplot_key(Cache& cache) { return Key("gnuplot").add(cache.program_identity(gnuplot())); }

std::vector<Picture> draw_chart_scripts(const std::vector<std::string>& scripts,
                                        BuildContext& context) {
  if (scripts.empty()) return {};
  const auto base = gnuplot_key(context.cache);
  std::vector<Picture> pictures(scripts.size());
  std::vector<std::size_t> missing;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < scripts.size(); ++i) {
    if (auto picture = unpack(context.cache.get(Key(base).add(scripts[i])))) {
      pictures[i] = std::move(*picture);
    } else {
      missing.push_back(i);
      bytes += scripts[i].size();
    }
  }
  if (missing.empty()) return pictures;

  context.progress("drawing charts");
  const auto processes = std::min({1 + bytes / bytes_worth_a_process, missing.size(),
                                   static_cast<std::size_t>(std::max(context.jobs, 1))});
  parallel_for(processes, context.jobs, [&](std::size_t process) {
    std::vector<const std::string*> batch;
    for (auto i = process; i < missing.size(); i += processes)
      batch.push_back(&scripts[missing[i]]);
    auto drawn = draw_batch(batch, context.cache);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      context.cache.put(Key(base).add(*batch[i]), pack(drawn[i]));
      pictures[missing[process + i * processes]] = std::move(drawn[i]);
    }
  });
  return pictures;
}

}  // namespace galley::figure
