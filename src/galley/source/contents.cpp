#include "galley/source/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <set>
#include "galley/base/files.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"
#include "galley/source/book_files.hpp"
#include "galley/source/chapter_list.hpp"
#include "galley/source/compile_database.hpp"
#include "galley/source/doxyfile.hpp"
#include "galley/source/example_files.hpp"

namespace galley {
namespace {

bool is_book(const fs::path& folder) {
  return is_there(folder / "book.toml") || is_folder(folder / "chapters");
}

Contents book_at(const fs::path& root) { return list_chapters(read_settings(root)); }

Contents lone_file(const fs::path& file) {
  const Config beside = read_settings(file.parent_path()).config;
  Contents contents;
  contents.config.root = file.parent_path();
  contents.config.lone_file = true;
  contents.config.cpp = beside.cpp;
  contents.chapters.push_back({.file = file.filename().string(), .key = file.stem().string()});
  return contents;
}

bool is_file_of(const ChapterFiles& chapter, const std::string& name) {
  const auto is_named = [&](const auto& translation) { return translation.second == name; };
  return chapter.file == name || std::ranges::any_of(chapter.translations, is_named);
}

/// The book that has `file` as a chapter, a translation or a file of examples; else that file
/// alone.
Contents around_file(const fs::path& file, bool takes_examples) {
  const auto root = book_around(file.parent_path());
  if (!root) return lone_file(file);
  Contents contents = book_at(*root);
  const std::string name = path_from_root(*root, file);
  for (ChapterFiles& chapter : contents.chapters) chapter.named = is_file_of(chapter, name);
  if (std::ranges::any_of(contents.chapters, &ChapterFiles::named)) return contents;
  if (takes_examples) add_listed_example_files(contents);
  if (is_among(name, contents.example_files)) return {std::move(contents.config), {}, {}, {name}};
  if (!name.starts_with("chapters/")) return lone_file(file);
  // A draft that the book leaves out is still written against the book's library.
  Contents draft{std::move(contents.config), {{.file = name, .key = key_of(name)}}, {}};
  draft.config.translations.clear();
  return draft;
}

/// Of a file only the folder is resolved: a chapter may be a link to a file elsewhere.
fs::path resolve(const fs::path& given, bool takes_examples) {
  std::error_code failure;
  const fs::path path = given.empty() ? fs::current_path(failure) : fs::absolute(given, failure);
  if (failure || !fs::exists(path, failure)) {
    throw Fatal("no-such-path", fmt::format("there is no file or folder {}", given.string()));
  }
  if (is_folder(path)) return real_path(path);
  if (path.filename() == "book.toml") return real_path(path.parent_path());
  if (!is_markdown(path) && !(takes_examples && is_cpp_file(path))) {
    throw Fatal(
        "not-markdown", fmt::format("{} is not a Markdown file", given.string()),
        {"PATH is a book's folder, or a file whose name ends in .md; `check` and `fix` also "
         "take C++ files and other folders"});
  }
  return real_path(path.parent_path()) / path.filename();
}

bool names_book(const fs::path& path, const fs::path& root) {
  return path == root || path == root / "chapters";
}

/// A header is mostly included by its path from the `include` above it.
void add_include_folders(Contents& contents) {
  for (const std::string& file : contents.example_files) {
    fs::path folder = contents.config.root / file;
    while (folder != folder.root_path() && folder.filename() != "include")
      folder = folder.parent_path();
    if (is_header(file) && folder != folder.root_path() && folder != "/usr/include")
      add_once(contents.config.cpp.flags, "-I" + path_from_root(contents.config.root, folder));
  }
}

/// The settings are those of the book around the paths, if they are all in one.
Contents of_paths(const std::vector<fs::path>& paths) {
  const auto book_of = [](const fs::path& path) {
    return book_around(is_folder(path) ? path : path.parent_path());
  };
  std::optional<fs::path> root = book_of(paths.front());
  for (const fs::path& path : paths) {
    if (book_of(path) != root) root.reset();
  }
  Contents contents = root ? book_at(*root) : Contents{read_settings(fs::current_path()).config};
  contents.is_of_paths = true;
  for (ChapterFiles& chapter : contents.chapters) chapter.named = false;
  for (const fs::path& path : paths) {
    if (root && names_book(path, *root)) {
      contents.is_whole = true;
    } else if (is_folder(path) && is_book(path)) {
      throw Fatal("usage",
                  fmt::format("{} is a book, and other paths lie outside it", path.string()),
                  {"check one book at a time"});
    } else {
      add_example_files(path, contents);
    }
  }
  const std::set<std::string> files(contents.example_files.begin(), contents.example_files.end());
  for (ChapterFiles& chapter : contents.chapters) {
    chapter.named |= files.contains(chapter.file) ||
                     std::ranges::any_of(chapter.translations, [&](const auto& each) {
                       return files.contains(each.second);
                     });
  }
  return contents;
}

Contents locate(const LoadOptions& options) {
  const fs::path& given = options.path;
  const bool takes_paths = options.purpose == LoadOptions::Purpose::checking;
  std::vector<fs::path> paths{resolve(given, takes_paths)};
  for (const fs::path& more : options.more_paths) paths.push_back(resolve(more, true));
  const fs::path& path = paths.front();
  if (paths.size() == 1 && !is_folder(path) && is_markdown(path))
    return around_file(path, takes_paths);
  const auto root = paths.size() == 1 && is_folder(path) ? book_around(path) : std::nullopt;
  if (root && (given.empty() || given == "." || names_book(path, *root))) {
    Contents contents = book_at(*root);
    contents.is_whole = true;
    if (takes_paths && given == "." && !names_book(path, *root))
      contents.notes.emplace_back(
          "`.` stands for the book around this folder; to check the folder's own examples, give `./`");
    return contents;
  }
  if (takes_paths && !given.empty()) {
    Contents contents = of_paths(paths);
    if (!contents.example_files.empty() || paths.size() > 1) return contents;
  }
  throw Fatal(
      "no-chapters",
      fmt::format(
          "{} has neither book.toml nor chapters/{}",
          given.empty() ? "this folder" : given.string(),
          takes_paths && !given.empty() ? ", and no Markdown or C++ file with examples" : ""),
      {"`galley init` starts a book; to check a file or the examples in a folder, name it"});
}

/// Leaves each file once, in order, and none that is a chapter.
void settle_example_files(Contents& contents) {
  std::set<fs::path> seen;
  for (const ChapterFiles& chapter : contents.chapters) {
    if (contents.example_files.empty()) break;
    seen.insert(real_path(contents.config.root / chapter.file));
    for (const auto& [language, file] : chapter.translations)
      seen.insert(real_path(contents.config.root / file));
  }
  std::ranges::sort(contents.example_files, natural_less);
  std::erase_if(contents.example_files, [&](const std::string& file) {
    return !seen.insert(real_path(contents.config.root / file)).second;
  });
}

void apply_options(const LoadOptions& options, Config& config) {
  if (!options.extra_config.empty()) read_extra_config(options.extra_config, config.cpp);
  if (!options.compile_database.empty())
    read_compile_database(options.compile_database, resolve(options.path, true), config);
  config.strict = config.strict || options.strict;
  config.deny_warnings = config.deny_warnings || options.deny_warnings;
  config.is_hosted = config.lone_file && options.purpose == LoadOptions::Purpose::checking;
  CppConfig& cpp = config.cpp;
  append(cpp.include, options.include);
  append(cpp.packages, options.packages);
  append(cpp.link, options.link);
  append(cpp.sources, options.sources);
  for (const std::string& macro : options.definitions) cpp.flags.push_back("-D" + macro);
  const auto replace = [](std::string& setting, const std::string& given) {
    if (!given.empty()) setting = given;
  };
  replace(cpp.standard, options.standard);
  replace(cpp.prelude, options.prelude);
  replace(config.api.doxyfile, options.doxyfile);
  replace(config.examples.baseline, options.baseline);
  if (cpp.standard.empty()) cpp.standard = CppConfig().standard;
  if (cpp.compiler.empty()) cpp.compiler = trim(environment_variable("CXX"));
  if (cpp.compiler.empty()) cpp.compiler = "c++";
  if (!config.api.doxyfile.empty())
    config.doxyfile = read_doxyfile(config.root, config.api.doxyfile);
}

}  // namespace

std::optional<fs::path> book_around(fs::path folder) {
  for (; !is_book(folder); folder = folder.parent_path()) {
    if (folder == folder.root_path()) return std::nullopt;
  }
  return folder;
}

Contents find_contents(const LoadOptions& options) {
  Contents contents = locate(options);
  contents.is_whole = contents.is_whole || options.whole_book;
  if (contents.is_whole) {
    for (ChapterFiles& chapter : contents.chapters) chapter.named = true;
    if (options.purpose != LoadOptions::Purpose::other) add_listed_example_files(contents);
  }
  settle_example_files(contents);
  apply_options(options, contents.config);
  if (contents.is_of_paths) add_include_folders(contents);
  return contents;
}

}  // namespace galley
