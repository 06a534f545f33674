#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "galley/base/text.hpp"
#include "galley/check/unified_diff.hpp"
#include "galley/cli/commands.hpp"
#include "galley/cli/pipeline.hpp"

namespace galley {
namespace {

/// A file and all that is to change in it.
struct Mend {
  const SourceText* source = nullptr;
  std::vector<Edit> edits;
  std::vector<std::string> changes;  ///< For the user, one line for each fix.
};

std::vector<Mend> mends_of(const Book& book, const Verdicts& verdicts) {
  std::vector<Mend> mends;
  for (std::size_t chapter = 0; chapter < book.chapters.size(); ++chapter) {
    for (std::size_t page = 0; page < book.chapters[chapter].pages.size(); ++page) {
      std::vector<Fix> fixes = verdicts.pages[chapter][page].fixes;
      if (fixes.empty()) continue;
      std::ranges::sort(fixes, {}, [](const Fix& fix) { return fix.mends.begin; });

      Mend& mend = mends.emplace_back(Mend{&book.chapters[chapter].pages[page].source});
      for (const Fix& fix : fixes) {
        const Location at = mend.source->locate(fix.mends);
        mend.edits.insert(mend.edits.end(), fix.edits.begin(), fix.edits.end());
        mend.changes.push_back(
            fmt::format("{}:{}:{}: {}", at.file, at.line, at.column, fix.summary));
      }
    }
  }
  return mends;
}

/// Of the bytes as saved, so that it applies; a UTF-16 file is shown as its text.
std::string diff_of(const Mend& mend) {
  SourceText source = *mend.source;
  if (find_invalid_utf8(source.saved_bytes())) {
    source = std::get<SourceText>(SourceText::decode(source.path(), source.text()));
  }
  return unified_diff(source.path(), source.saved_bytes(), source.saved_bytes_with(mend.edits));
}

/// False, with nothing written, if the file is no longer what was checked.
bool write_mend(const Mend& mend, const fs::path& root) {
  const fs::path file = root / mend.source->path();
  const std::string mended = mend.source->saved_bytes_with(mend.edits);
  const std::optional<std::string> current = try_read_file(file);
  if (current == mend.source->saved_bytes()) {
    replace_file(file, mended);
    return true;
  }
  // Two chapters may be links to one file.
  return current == mended;
}

Report preview_mends(const std::vector<Mend>& mends, Report report) {
  std::size_t changes = 0;
  for (const Mend& mend : mends) {
    report.diff += diff_of(mend);
    changes += mend.changes.size();
  }
  report.outcome = "would make " + count_of(changes, "change");
  return report;
}

}  // namespace

Report run_fix(const Options& options) {
  Pipeline pipeline(options);
  const Inspection before = pipeline.inspect();
  const Book& book = before.checked.book;
  const std::vector<Mend> mends = mends_of(book, before.checked.verdicts);
  if (mends.empty()) {
    Report report = before.report;
    report.outcome = "changed nothing";
    return report;
  }
  if (options.dry_run) return preview_mends(mends, before.report);

  std::vector<std::string> changes;
  Diagnostics skipped;
  for (const Mend& mend : mends) {
    if (write_mend(mend, book.config.root)) {
      changes.insert(changes.end(), mend.changes.begin(), mend.changes.end());
    } else {
      skipped.push_back(error_at({mend.source->path()}, "file-changed",
                                 "the file changed while `galley fix` ran, and is left alone",
                                 {"run `galley fix` again"}));
    }
  }

  Report report = pipeline.inspect().report;
  append(report.diagnostics, std::move(skipped));
  report.diagnostics = in_reading_order(std::move(report.diagnostics));
  report.snippets = before.report.snippets;
  report.notes.insert(report.notes.begin(), changes.begin(), changes.end());
  report.outcome = "made " + count_of(changes.size(), "change");
  return report;
}

}  // namespace galley
