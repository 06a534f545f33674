#include "galley/source/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <set>
#include <span>
#include "galley/base/build_context.hpp"
#include "galley/base/files.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"
#include "galley/model/limits.hpp"
#include "galley/model/tree.hpp"
#include "galley/source/bibliography/bibliography.hpp"
#include "galley/source/book_files.hpp"
#include "galley/source/chapter_list.hpp"
#include "galley/source/comments/comment_page.hpp"
#include "galley/source/contents.hpp"
#include "galley/source/macro_file.hpp"
#include "galley/source/markdown/equations.hpp"
#include "galley/source/markdown/front_matter.hpp"
#include "galley/source/markdown/page.hpp"
#include "galley/value/expression.hpp"
#include "galley/value/names.hpp"

namespace galley {
namespace {

std::variant<SourceText, Diagnostic> read_chapter_file(const fs::path& root,
                                                       const std::string& file) {
  std::error_code unknown;
  if (const auto size = fs::file_size(root / file, unknown); !unknown && size > max_chapter_bytes) {
    return error_at({file, 1}, "too-large",
                    fmt::format("this {} is larger than {} MiB",
                                is_markdown(file) ? "chapter" : "file", max_chapter_bytes >> 20),
                    {"split it, or keep its data in a file that a snippet reads"});
  }
  return (is_markdown(file) ? SourceText::decode : SourceText::decode_code)(file,
                                                                            read_file(root / file));
}

/// "A" for 1, "AA" for 27.
std::string appendix_letters(int count) {
  constexpr int alphabet = 26;
  if (count == 0) return {};
  return appendix_letters((count - 1) / alphabet) + static_cast<char>('A' + (count - 1) % alphabet);
}

/// Counts "1", "1.1", "1.2", "2"; and apart, appendices as "A", "A.1", "B".
class ChapterCounter {
 public:
  std::string next(int depth, bool numbered, bool is_appendix) {
    const auto level = static_cast<std::size_t>(depth);
    if (level > depth_numbered_) return {};  // Under an unnumbered chapter.
    depth_numbered_ = numbered ? level + 1 : level;
    if (!numbered) return {};
    std::vector<int>& counts = is_appendix ? appendices_ : counts_;
    counts.resize(level + 1);
    ++counts.back();
    Texts parts = map_each(counts, [](int count) { return std::to_string(count); });
    if (is_appendix) parts.front() = appendix_letters(counts.front());
    return join(parts, ".");
  }

 private:
  std::vector<int> counts_;
  std::vector<int> appendices_;
  std::size_t depth_numbered_ = 0;
};

bool is_numbered_zero(const std::string& key) {
  const std::string name = fs::path(key).filename().string();
  const std::size_t end = skip_digits(name, 0);
  return end > 0 && name.find_first_not_of('0') >= end;
}

/// All but its pages. `original` is null if the file could not be read.
Chapter outline_chapter(const Config& config, const ChapterFiles& files, const SourceText* original,
                        ChapterCounter& counter) {
  Chapter chapter;
  chapter.key = files.key;
  chapter.name = chapter_name(files.key);
  chapter.part = files.part;
  chapter.depth = files.depth;
  chapter.listed_at = files.listed_at;
  chapter.folder = (config.root / files.file).lexically_normal().parent_path();
  chapter.checked = chapter.runs = files.named;
  const bool numbered = !config.lone_file && !is_numbered_zero(files.key) &&
                        files.key != front_page &&
                        (original == nullptr || read_front_matter(*original).numbered);
  chapter.number = counter.next(files.depth, numbered, files.is_appendix);
  chapter.is_appendix = files.is_appendix;
  return chapter;
}

void add_pages(const Book& book, Chapter& chapter, const ChapterFiles& files,
               std::variant<SourceText, Diagnostic> original, Diagnostics& faults,
               ProgramGrowth* growth) {
  const Config& config = book.config;
  if (auto* fault = std::get_if<Diagnostic>(&original)) {
    faults.push_back(std::move(*fault));
    // Its translations are not read: all that they place would be reported as missing.
    return add_page(book, chapter, std::get<SourceText>(SourceText::decode(files.file, "")),
                    config.language, faults, growth);
  }
  add_page(book, chapter, std::get<SourceText>(std::move(original)), config.language, faults,
           growth);
  for (const std::string& language : config.translations) {
    const auto file = files.translations.find(language);
    if (file == files.translations.end()) continue;
    auto translation = read_chapter_file(config.root, file->second);
    if (auto* fault = std::get_if<Diagnostic>(&translation))
      faults.push_back(std::move(*fault));
    else
      add_page(book, chapter, std::get<SourceText>(std::move(translation)), language, faults);
  }
}

/// The chapters whose data a page may read.
void add_quoted_chapters(Texts& names, const Book& book, const Page& page) {
  for (const Claim& claim : page.claims) append(names, chapters_named(claim.expression.text()));
  // A figure names a chapter in its data, conditions or script, so any `name:` in its fence counts.
  for_each_of_kind<node::FigureSlot>(page.root, [&](const node::FigureSlot&, const Node& fence) {
    for (const Chapter& chapter : book.chapters) {
      if (contains(page.source.slice(fence.span), chapter.name + ':'))
        names.push_back(chapter.name);
    }
  });
}

void run_quoted_chapters(Book& book) {
  if (std::ranges::all_of(book.chapters, &Chapter::runs)) return;
  Texts names;
  for (const Chapter& chapter : book.chapters) {
    if (!chapter.checked) continue;
    for (const Page& page : chapter.pages) add_quoted_chapters(names, book, page);
  }
  for (Chapter& chapter : book.chapters)
    chapter.runs = chapter.runs || is_among(chapter.name, names);
}

bool may_write(const std::variant<SourceText, Diagnostic>& chapter) {
  const auto* const source = std::get_if<SourceText>(&chapter);
  return source != nullptr && contains_any(source->text(), {"write=", "fragment="});
}

/// A fragment may wait for a later chapter's file before anything compiles it.
void run_compiling_chapters(Book& book) {
  if (book.chapters.front().program == nullptr) return;
  for (const Chunk& chunk : book.chapters.front().program->chunks) {
    if (book.chapters[chunk.chapter].runs && chunk.first_chapter)
      book.chapters[*chunk.first_chapter].runs = true;
  }
}

/// Whether a chapter that runs sees this one's listings.
bool is_built_on(const Book& book, std::size_t chapter) {
  const auto is_listing = [](const Snippet& snippet) {
    return snippet.chunk || snippet.kind == Snippet::Kind::invalid;
  };
  return book.chapters[chapter].program != nullptr &&
         std::ranges::any_of(book.chapters[chapter].snippets, is_listing) &&
         std::ranges::any_of(std::span(book.chapters).subspan(chapter), &Chapter::runs);
}

[[noreturn]] void refuse_empty_book(Diagnostics diagnostics) {
  diagnostics.push_back(
      error_at({}, "no-chapters", "the book has no chapters",
               {"write chapters/NAME.md, or list other files under `chapters` in book.toml"}));
  throw Fatal(std::move(diagnostics));
}

Book book_with(Config config) {
  Book book{std::move(config)};
  const std::string& prelude = book.config.cpp.prelude;
  if (prelude.empty()) return book;
  book.prelude = read_setting_file(book.config.root, prelude, "prelude").text();
  if ((book.config.root / prelude).native().find_first_of("\"\n") != std::string::npos)
    throw Fatal("bad-config",
                "no `#include` can name the prelude, whose path has a quote or a line end");
  return book;
}

/// A C++ file without examples is no chapter.
void read_example_files(const Texts& files, int jobs, Book& book) {
  std::vector<Chapter> chapters(files.size());
  std::vector<Diagnostics> faults(files.size());
  parallel_for(files.size(), jobs, [&](std::size_t i) {
    Chapter& chapter = chapters[i];
    chapter.key = files[i];
    chapter.folder = (book.config.root / files[i]).parent_path();
    auto source = read_chapter_file(book.config.root, files[i]);
    if (auto* fault = std::get_if<Diagnostic>(&source))
      return faults[i].push_back(std::move(*fault));
    if (is_markdown(files[i]))
      return add_page(book, chapter, std::get<SourceText>(std::move(source)), book.config.language,
                      faults[i]);
    add_comment_page(book, chapter, std::get<SourceText>(std::move(source)), faults[i]);
    if (chapter.snippets.empty()) chapter.pages.clear();
  });
  std::erase_if(chapters, [](const Chapter& chapter) { return chapter.pages.empty(); });
  book.chapters = std::move(chapters);
  for (Diagnostics& found : faults) append(book.diagnostics, std::move(found));
}

/// They have the book's settings for C++, and none of those for its prose.
Book read_examples(const Contents& contents, const LoadOptions& options) {
  Book book = book_with(contents.config);
  Config& config = book.config;
  config.lone_file = config.is_hosted = config.is_of_examples = true;
  config.strict = options.strict;
  config.translations.clear();
  config.api.sources.clear();
  append(config.examples.skip, options.skip);
  read_example_files(contents.example_files, options.jobs, book);
  return book;
}

std::vector<Location> find_uncovered_examples(const Contents& contents, int jobs) {
  std::set<std::string> files;
  for (const std::string& entry : contents.config.api.sources) {
    for (const fs::path& file : cpp_files_of(contents.config.root, entry))
      files.insert(path_from_root(contents.config.root, file.lexically_normal()));
  }
  for (const std::string& file : contents.example_files) files.erase(file);
  Book sources{contents.config};
  read_example_files({files.begin(), files.end()}, jobs, sources);
  std::vector<Location> places;
  for (const Chapter& chapter : sources.chapters)
    append(places, map_each(chapter.snippets, &Snippet::location));
  return places;
}

Book read_book(Contents contents, const LoadOptions& options) {
  Book book = book_with(std::move(contents.config));
  book.config.examples.skip = options.skip;
  if (std::ranges::all_of(contents.chapters, &ChapterFiles::named))
    book.diagnostics = std::move(contents.diagnostics);
  BibliographyReader bibliography(book);
  read_strings(book);

  ChapterCounter counter;
  std::vector<std::variant<SourceText, Diagnostic>> originals;
  for (const ChapterFiles& files : contents.chapters) {
    originals.push_back(read_chapter_file(book.config.root, files.file));
    book.chapters.push_back(
        outline_chapter(book.config, files, std::get_if<SourceText>(&originals.back()), counter));
  }
  std::vector<Diagnostics> faults(originals.size());
  // Chapters that write a program are read in order, since each goes on from the one before.
  const bool is_in_order = std::ranges::any_of(originals, may_write);
  ProgramGrowth growth;
  parallel_for(originals.size(), is_in_order ? 1 : options.jobs, [&](std::size_t i) {
    add_pages(book, book.chapters[i], contents.chapters[i], std::move(originals[i]), faults[i],
              is_in_order ? &growth : nullptr);
  });
  for (std::size_t i = 0; i < faults.size(); ++i) growth.finish(book.chapters[i], faults[i]);
  bibliography.report_faults();
  read_macro_file(book);
  number_equation_references(book);
  run_quoted_chapters(book);
  run_compiling_chapters(book);
  for (std::size_t i = 0; i < faults.size(); ++i) {
    // A fault in a chapter that is only quoted can still be why a value is missing.
    if (book.chapters[i].runs || is_built_on(book, i))
      append(book.diagnostics, std::move(faults[i]));
  }
  if (book.config.title.empty()) book.config.title = book.chapters.front().original().title;
  return book;
}

}  // namespace

Config load_config(const LoadOptions& options) { return find_contents(options).config; }

Book load_book(const LoadOptions& options) {
  Contents contents = find_contents(options);
  if (contents.chapters.empty()) refuse_empty_book(std::move(contents.diagnostics));
  return read_book(std::move(contents), options);
}

Project load_project(const LoadOptions& options) {
  const Contents contents = find_contents(options);
  Project project{{contents.config},
                  {contents.config},
                  contents.example_files,
                  contents.is_of_paths,
                  contents.notes};
  if (!contents.example_files.empty()) project.examples = read_examples(contents, options);
  if (std::ranges::any_of(contents.chapters, &ChapterFiles::named)) {
    project.book = read_book(contents, options);
    if (options.purpose != LoadOptions::Purpose::other && contents.is_whole)
      project.book.uncovered_examples = find_uncovered_examples(contents, options.jobs);
    return project;
  }
  if (contents.example_files.empty() || options.purpose != LoadOptions::Purpose::checking)
    refuse_empty_book(contents.diagnostics);
  if (contents.is_whole) append(project.examples.diagnostics, contents.diagnostics);
  const auto has_something = [](const Chapter& chapter) {
    return !chapter.snippets.empty() || !chapter.original().claims.empty();
  };
  const bool is_lone_page =
      !contents.is_of_paths && !options.path.empty() && is_markdown(options.path);
  if (!is_lone_page && !has_errors(project.examples.diagnostics) &&
      std::ranges::none_of(project.examples.chapters, has_something)) {
    throw Fatal(
        "no-examples",
        fmt::format("there is no C++ example in {}",
                    count_of(contents.example_files.size(), "Markdown or C++ file")),
        {"an example is a `cpp` fence, or a `@code` block or fence in a doc comment; if the "
         "project has its own commands for these, give its --doxyfile"});
  }
  return project;
}

}  // namespace galley
