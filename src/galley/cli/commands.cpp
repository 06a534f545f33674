#include "galley/cli/commands.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "galley/base/output_folder.hpp"
#include "galley/base/text.hpp"
#include "galley/cli/pipeline.hpp"
#include "galley/figure/figure_files.hpp"
#include "galley/render/markdown/markdown.hpp"
#include "galley/render/pdf/pdf.hpp"
#include "galley/render/site/site.hpp"
#include "galley/source/load.hpp"

namespace galley {
namespace {

struct Format {
  std::string_view name;
  FileSet (*render)(const CheckedBook&, BuildContext&);
  std::string_view entry;  ///< What to open, from the output folder.
};

constexpr std::array<Format, 3> formats{{{"html", render_site, "index.html"},
                                         {"pdf", render_pdf, "book.pdf"},
                                         {"markdown", render_markdown, "markdown"}}};

fs::path output_folder(const Options& options, const Config& config, std::string_view usual) {
  return options.out.empty() ? config.root / usual : options.out;
}

/// From the working directory, if it lies below.
std::string shown(const fs::path& path) { return path_from_root(fs::current_path(), path); }

/// A run on one chapter, or on a lone file, speaks only for that chapter's figures.
OutputFolder::Scope figure_scope(const Book& book) {
  std::vector<fs::path> folders;
  std::size_t checked = 0;
  for (const Chapter& chapter : book.chapters) {
    if (!chapter.checked) continue;
    ++checked;
    folders.emplace_back(chapter.key);
    for (const std::string& language : book.config.translations) {
      folders.push_back(fs::path(language) / chapter.key);
    }
  }
  if (checked == book.chapters.size() && !book.config.lone_file) return {};
  return
      [folders](std::string_view path) { return is_among(fs::path(path).parent_path(), folders); };
}

/// For a command that ends the process, which freeing the book piece by piece would only delay.
Inspection& inspect_for_good(Pipeline& pipeline) {
  static Inspection* volatile kept = nullptr;  // So that a leak checker sees it.
  kept = new Inspection(pipeline.inspect());
  return *kept;
}

}  // namespace

Report run_check(const Options& options) {
  Pipeline pipeline(options);
  return inspect_for_good(pipeline).report;
}

Report run_record(const Options& options) {
  return Pipeline(options, {.record = true}).inspect().report;
}

Report run_build(const Options& options) {
  Pipeline pipeline(options, {.formats = options.formats});
  Inspection& inspection = inspect_for_good(pipeline);
  if (!inspection.ok()) return inspection.report;

  std::vector<std::pair<Format, FileSet>> rendered;
  for (const Format& format : formats) {
    if (!is_among(format.name, options.formats)) continue;
    rendered.emplace_back(format, format.render(inspection.checked, pipeline.context()));
  }
  const fs::path folder = output_folder(options, inspection.checked.book.config, "_book");
  std::vector<std::string> entries;
  for (const auto& [format, files] : rendered) {
    OutputFolder(folder, format.name).update(files);
    entries.push_back(shown(folder / format.entry));
  }
  inspection.report.outcome = "wrote " + join(entries, " and ");
  return inspection.report;
}

Report run_figures(const Options& options) {
  Inspection inspection = Pipeline(options).inspect();
  Report& report = inspection.report;
  if (!inspection.ok()) return report;

  const Book& book = inspection.checked.book;
  const FigureFiles wanted = figure_files(book, inspection.checked.drawings);
  const fs::path folder = output_folder(options, book.config, "figures");
  const OutputFolder figures(folder, "figures", figure_scope(book));
  if (options.check_figures) {
    append(report.diagnostics,
           stale_figures(wanted, figures.compare(wanted.files),
                         fs::absolute(folder).lexically_proximate(book.config.root)));
    report.outcome = "compared " + count_of(wanted.files.size(), "figure file");
  } else {
    figures.update(wanted.files, wanted.provenances);
    report.outcome = "wrote " + count_of(wanted.files.size(), "file") + " to " + shown(folder);
  }
  return report;
}

Report run_list(const Options& options) {
  const Book book = load_book(options.load);
  Report report{.root = book.config.root};
  for (const Chapter& chapter : book.chapters) {
    if (!chapter.checked) continue;
    report.chapters.push_back({chapter.key, report.root / chapter.original().source.path()});
  }
  return report;
}

Report run_init(const Options& options) {
  const fs::path folder = options.load.path.empty() ? "." : options.load.path;
  const fs::path starter = resource("cli/starter");
  const std::vector<fs::path> files = glob_files(starter, "**");
  if (files.empty()) fail_on_file("read", starter, ENOENT);

  const auto is_taken = [&](const fs::path& file) { return is_there(folder / file); };
  if (const auto taken = std::ranges::find_if(files, is_taken); taken != files.end()) {
    throw Fatal("file-exists", shown(folder / *taken) + " already exists, so nothing was written",
                {"`galley init FOLDER` starts the book somewhere else"});
  }
  for (const fs::path& file : files) replace_file(folder / file, read_file(starter / file));
  if (!is_taken(".gitignore")) replace_file(folder / ".gitignore", "/_book/\n");
  return {.notes = {"next: galley serve " + shown(folder)},
          .outcome = "started a book in " + shown(folder)};
}

Report run_clean(const Options& options) {
  const Config config = load_config(options.load);
  for (const Format& format : formats) {
    OutputFolder(output_folder(options, config, "_book"), format.name).clean();
  }
  Cache::remove(cache_folder(options, config));
  return {.root = config.root, .outcome = "removed the cache and the site"};
}

}  // namespace galley
