#include "galley/run/collect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "galley/base/text.hpp"
#include "galley/model/site_layout.hpp"
#include "galley/run/hints.hpp"
#include "galley/run/observations.hpp"
#include "galley/run/prerequisites.hpp"
#include "galley/tangle/project.hpp"
#include "galley/tangle/zip.hpp"
#include "galley/value/format.hpp"

namespace galley {
namespace {

using Status = SnippetResult::Status;
using Kind = Snippet::Kind;

bool should_build(const Snippet& snippet) {
  if (snippet.kind == Kind::input) return snippet.subject.has_value();
  return snippet.kind != Kind::ignored && snippet.kind != Kind::quotation;
}

/// `defs` gets one result from its build and one from each TEST_CASE, and a program one for each
/// input. It fails if any of them does.
void merge(SnippetResult& into, SnippetResult more) {
  if (more.status == Status::not_run && into.status != Status::not_run) return;
  more.cached = more.cached && (into.cached || into.status < Status::passed);
  more.status = std::max(into.status, more.status);
  more.output.insert(0, into.output);
  more.error_output.insert(0, into.error_output);
  more.is_volatile = more.is_volatile || into.is_volatile;
  more.seconds += into.seconds;
  if (more.observations.empty()) more.observations = std::move(into.observations);
  append(more.faults, std::move(into.faults));
  into = std::move(more);
}

class ChapterCollector {
 public:
  ChapterCollector(const ChapterCode& code, ChapterResults& results, Diagnostics& diagnostics)
      : code_(code), results_(results), diagnostics_(diagnostics) {}

  void add(CaseResult& verdict) {
    append(diagnostics_, verdict.diagnostics);
    for (std::size_t i = 0; i < verdict.parts.size(); ++i) {
      if (verdict.results[i].status == Status::failed && verdict.results[i].faults.empty())
        verdict.results[i].faults = verdict.diagnostics;
      merge(results_.snippets[verdict.parts[i]], std::move(verdict.results[i]));
    }
    // Nothing can quote what a doc comment publishes, and each stands alone.
    if (code_.chapter().is_of_doc_comments) return;
    if (verdict.is_repeat) drop_repeats(verdict);
    for (Value& value : verdict.published.values) {
      if (claim("name", value.name, value.origin))
        results_.published.values.push_back(std::move(value));
    }
    for (Table& table : verdict.published.tables) {
      const auto claim_column = [&](const Column& column) {
        return claim("name", table.name + "." + column.name, table.origin);
      };
      if (claim("table", table.name, table.origin) &&
          std::ranges::all_of(table.columns, claim_column)) {
        results_.published.tables.push_back(std::move(table));
      }
    }
    append(downloads_, std::move(verdict.downloads));
  }

  void finish() {
    for (Download& download : downloads_) add_download(download);
    for (Download& download : downloads_) add_picture(download);
    for (std::size_t index = 0; index < results_.snippets.size(); ++index) {
      SnippetResult& result = results_.snippets[index];
      const bool holds = result.status == Status::passed || result.status == Status::compiled;
      if (holds && result.observations.empty())
        result.observations = unobserved_comments(code_, index);
      result.only_defines = code_.is_plain(index) && !code_.example(index).has_statements() &&
                            code_.outline(index).tests.empty();
      for (const std::string& glob : code_.snippet(index).inputs) {
        if (!glob_files(code_.chapter().folder, glob).empty()) continue;
        diagnostics_.push_back(warning_at(code_.locate({index}), "inputs-empty",
                                          fmt::format("no file matches `inputs={}`", glob),
                                          {"the pattern is from the chapter's folder"}));
      }
    }
  }

 private:
  void fail(const Origin& origin, std::string code, std::string message, std::string note) {
    results_.snippets[origin.snippet].status = Status::failed;
    if (!faulty_lines_.emplace(origin.file, origin.line).second) return;
    diagnostics_.push_back(error_at(code_.locate_origin(origin), std::move(code),
                                    std::move(message), {std::move(note)}));
  }

  /// Each run of a case may say the same again, but a name cannot have two values.
  void drop_repeats(CaseResult& verdict) const {
    std::erase_if(verdict.published.values, [&](const Value& value) {
      const Value* const first = find_by(results_.published.values, value.name, &Value::name);
      return first != nullptr && first->origin.line == value.origin.line &&
             values_to_json({{*first}}) == values_to_json({{value}});
    });
    std::erase_if(verdict.published.tables, [&](const Table& table) {
      const Table* const first = find_by(results_.published.tables, table.name, &Table::name);
      return first != nullptr && first->origin.line == table.origin.line &&
             to_csv(*first) == to_csv(table);
    });
    std::erase_if(verdict.downloads, [&](const Download& download) {
      const Download* const first = find_by(downloads_, download.name, &Download::name);
      return first != nullptr && first->origin.line == download.origin.line &&
             first->content == download.content;
    });
  }

  /// Each kind has its own namespace.
  bool claim(const std::string& kind, const std::string& name, const Origin& origin) {
    const auto [first, is_new] = taken_.try_emplace({kind, name}, origin);
    if (is_new) return true;
    fail(
        origin, kind == "download" ? "duplicate-output" : "duplicate-name",
        fmt::format("the {} `{}` is published twice", kind, name),
        code_.snippet(origin.snippet).samples.size() > 1
            ? "each input is a run of its own; let the name depend on the input"
        : first->second.file == origin.file && first->second.line == origin.line
            ? "both times from this line; for a loop or a SUBCASE, add rows to a table or vary the name"
            : fmt::format("first published at {}:{}", first->second.file, first->second.line));
    return false;
  }

  // Names are compared without case, since the site may be copied to a disk that ignores it.
  void add_download(Download& download) {
    const std::string name = ascii_lower(download.name);
    const std::vector<Table>& tables = results_.published.tables;
    const bool is_table = std::ranges::any_of(tables, [&](const Table& table) {
      return table_download(ascii_lower(table.name)) == name;
    });
    const bool is_program = name == program_download && code_.chapter().written != nullptr;
    if (is_table || is_program || name == values_download) {
      return fail(download.origin, "duplicate-output",
                  fmt::format("`{}` is the download that Galley makes of {}", download.name,
                              is_table     ? "the table of that name"
                              : is_program ? "the program"
                                           : "the chapter's values"),
                  "choose another name");
    }
    if (claim("download", name, download.origin))
      results_.outputs[download.name] = std::move(download.content);
  }

  void add_picture(Download& download) {
    if (download.png.empty()) return;
    std::string name = fs::path(download.name).replace_extension(".png");
    for (std::string longer = download.name; taken_.contains({"download", ascii_lower(name)});)
      name = longer += ".png";
    claim("download", ascii_lower(name), download.origin);
    results_.pictures[download.name] = name;
    results_.outputs[name] = std::move(download.png);
  }

  const ChapterCode& code_;
  ChapterResults& results_;
  Diagnostics& diagnostics_;
  std::map<std::pair<std::string, std::string>, Origin> taken_;
  std::set<std::pair<std::string, int>> faulty_lines_;
  std::vector<Download> downloads_;
};

/// What an example ran again for its own use is the lender's doing.
void forget_borrowed_files(std::vector<CaseResult>& verdicts) {
  std::map<std::size_t, FileUse> uses;
  for (const CaseResult& verdict : verdicts) {
    for (const std::size_t part : verdict.parts) uses.try_emplace(part, verdict.files);
  }
  for (CaseResult& verdict : verdicts) {
    for (const std::size_t lender : verdict.replayed) {
      for (const std::string& path : uses[lender].written) verdict.files.written.erase(path);
      for (const std::string& path : uses[lender].written) verdict.files.read.erase(path);
      for (const std::string& path : uses[lender].read) verdict.files.read.erase(path);
    }
  }
}

/// A maintainer who only asked for a check would not expect them.
Texts name_files_left(const Book& book, const std::vector<CaseResults>& chapters) {
  Texts notes;
  for (const CaseResults& chapter : chapters) {
    for (const CaseResult& verdict : chapter.verdicts) {
      Texts left;
      std::ranges::copy_if(
          verdict.files.written, std::back_inserter(left),
          [&](const std::string& path) { return is_there(book.config.root / path); });
      if (left.empty()) continue;
      constexpr std::size_t most_named = 10;
      notes.push_back(
          fmt::format("the example at {} left {}", chapter.code->describe({verdict.parts.front()}),
                      with_control_pictures(repair_utf8(list_some(left, most_named)), "")));
    }
  }
  return notes;
}

/// Cases run in any order, or not at all, so what one writes another cannot count on.
void check_shared_files(std::vector<CaseResults>& chapters) {
  std::map<std::string, std::pair<const ChapterCode*, const CaseResult*>> writers;
  for (const CaseResults& chapter : chapters) {
    for (const CaseResult& verdict : chapter.verdicts) {
      for (const std::string& path : verdict.files.written)
        writers.try_emplace(path, chapter.code, &verdict);
    }
  }
  for (CaseResults& chapter : chapters) {
    for (CaseResult& verdict : chapter.verdicts) {
      for (const auto& [path, writer] : writers) {
        const bool reads =
            verdict.files.read.contains(path) && !verdict.files.written.contains(path);
        const bool is_same_case = writer.first == chapter.code && !verdict.parts.empty() &&
                                  writer.second->parts.front() == verdict.parts.front() &&
                                  (verdict.is_repeat || writer.second->is_repeat);
        if (writer.second == &verdict || (is_same_case && !reads) ||
            (!reads && !verdict.files.written.contains(path)))
          continue;
        // Programs that a case starts keep files of their own, such as Python's __pycache__.
        const std::size_t direct_users =
            verdict.files.direct.count(path) + writer.second->files.direct.count(path);
        if (direct_users == 0) continue;
        const bool is_error = reads && direct_users == 2;
        const bool can_join =
            writer.first == chapter.code &&
            could_continue(*chapter.code, writer.second->parts.back(), verdict.parts.front());
        const std::string mend = can_join
                                     ? "join the two with `cpp continue`, or give each its own file"
                                     : "give each its own file";
        const std::string message = fmt::format(
            "this snippet {} {}, which the snippet at {} writes", reads ? "reads" : "also writes",
            repair_utf8(path), writer.first->describe({writer.second->parts.front()}));
        verdict.diagnostics.push_back((is_error ? error_at : warning_at)(
            chapter.code->locate({verdict.parts.front()}), "shared-file", message,
            {"cases run side by side and in any order; " + mend}));
        if (is_error) verdict.results.front().status = Status::failed;
      }
    }
  }
}

/// A fault in a header, an include or the start of a chain is met by each unit that holds it.
void sort_without_repeats(Diagnostics& diagnostics) {
  const auto place = [](const Diagnostic& each) {
    return std::tie(each.location.file, each.location.line);
  };
  std::ranges::stable_sort(
      diagnostics, [&](const Diagnostic& a, const Diagnostic& b) { return place(a) < place(b); });
  std::set<std::string> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& each) {
    const std::string detail = each.code == "compile-error" ? ""
                               : each.code == "link-error"  ? each.message
                                                            : each.message + join(each.notes, "\n");
    const Location& where = each.location;
    return !seen.insert(fmt::format("{}:{}:{}:{}", where.file, where.line, each.code, detail))
                .second;
  });
}

void count_snippets(const Book& book, const ChapterCode& code, ChapterResults& chapter,
                    Results& results) {
  for (std::size_t index = 0; index < chapter.snippets.size(); ++index) {
    const Snippet& snippet = code.snippet(index);
    const Status status = chapter.snippets[index].status;
    results.counts.total += snippet.kind != Kind::quotation && snippet.kind != Kind::input;
    results.counts.ignored += snippet.kind == Kind::ignored;
    results.counts.failed += status == Status::failed && snippet.kind != Kind::input;
    const bool is_skipped = status == Status::not_run && should_build(snippet);
    if (is_skipped || status == Status::failed) chapter.complete = false;
    // A snippet is left out only for a fault that is reported elsewhere.
    if (is_skipped && !has_errors(results.diagnostics) && !has_errors(book.diagnostics)) {
      results.diagnostics.push_back(
          error_at(code.locate({index}), "not-started", "the snippet never ran"));
    }
  }
}

}  // namespace

void collect(const Book& book, std::vector<CaseResults> chapters, Cache& cache, Results& results) {
  for (CaseResults& chapter : chapters) forget_borrowed_files(chapter.verdicts);
  check_shared_files(chapters);
  if (book.config.lone_file) append(results.notes, name_files_left(book, chapters));
  results.chapters.resize(chapters.size());
  for (std::size_t i = 0; i < chapters.size(); ++i) {
    results.chapters[i].snippets.resize(book.chapters[i].snippets.size());
    results.chapters[i].complete = chapters[i].code != nullptr;
    if (chapters[i].code == nullptr) continue;
    std::vector<CaseResult>& verdicts = chapters[i].verdicts;
    std::erase_if(verdicts, [](const CaseResult& verdict) { return verdict.parts.empty(); });
    std::ranges::stable_sort(verdicts, [](const CaseResult& a, const CaseResult& b) {
      return a.parts.front() < b.parts.front();
    });
    ChapterCollector collector(*chapters[i].code, results.chapters[i], results.diagnostics);
    for (CaseResult& verdict : verdicts) {
      results.counts.executed += verdict.run == CaseResult::Run::executed;
      results.counts.cached += verdict.run == CaseResult::Run::cached;
      append(results.notes, verdict.notes);
      collector.add(verdict);
    }
    collector.finish();
    const Published& published = results.chapters[i].published;
    if (!published.values.empty() || !published.tables.empty())
      results.chapters[i].prerequisites = prerequisites_of(chapters[i]);
    const Chapter& chapter = book.chapters[i];
    if (chapter.written != nullptr && !book.config.is_hosted) {
      results.chapters[i].outputs[std::string(program_download)] =
          zip_archive(fs::path(chapter.key).filename(), tangle(book, chapter), cache.scratch());
    }
  }
  for (std::size_t i = 0; i < chapters.size(); ++i) {
    if (chapters[i].code != nullptr)
      count_snippets(book, *chapters[i].code, results.chapters[i], results);
  }
  sort_without_repeats(results.diagnostics);
}

}  // namespace galley
