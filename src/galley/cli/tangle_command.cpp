#include "galley/cli/tangle_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <functional>
#include "galley/base/output_folder.hpp"
#include "galley/base/text.hpp"
#include "galley/cli/pipeline.hpp"
#include "galley/report/diagnostic_text.hpp"
#include "galley/tangle/project.hpp"

namespace galley {
namespace {

/// The last that PATH names, unless there is a key.
const Chapter& chapter_to_tangle(const Book& book, const std::string& key) {
  if (key.empty())
    return *std::find_if(book.chapters.rbegin(), book.chapters.rend(),
                         std::mem_fn(&Chapter::checked));
  if (const Chapter* const chapter = find_by(book.chapters, key, &Chapter::key)) return *chapter;
  throw Fatal("no-such-path", fmt::format("there is no file, folder or chapter {}", key),
              suggestion(key, map_each(book.chapters, &Chapter::key), "the keys are"));
}

}  // namespace

Report run_tangle(const Options& options) {
  Book book = load_book(options.load);
  const Chapter& chapter = chapter_to_tangle(book, options.chapter_key);
  const std::string& file = chapter.original().source.path();
  if (!options.chapter_key.empty()) {
    // Read as for that chapter alone, so that a fault in a later one does not count.
    Options by_path = options;
    by_path.load.path = book.config.root / file;
    by_path.chapter_key.clear();
    return run_tangle(by_path);
  }
  Report report{.root = book.config.root,
                .diagnostics = in_reading_order(std::move(book.diagnostics))};
  if (book.config.deny_warnings) deny_warnings(report.diagnostics);
  if (has_errors(report.diagnostics)) return report;
  if (chapter.written == nullptr) {
    throw Fatal("no-program", fmt::format("no listing has written a file by the end of {}", file),
                {"a fence `cpp write=PATH` gives one"});
  }
  const FileSet files = tangle(book, chapter);
  const OutputFolder folder(options.out, "tangle");
  folder.require_untouched(files);
  folder.update(files);
  report.outcome =
      fmt::format("wrote {} to {}, as at the end of {}", count_of(files.size(), "file"),
                  path_from_root(fs::current_path(), options.out), chapter.key);
  return report;
}

}  // namespace galley
