#include "galley/source/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "galley/base/files.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/source/book_files.hpp"
#include "galley/source/chapter_list.hpp"

namespace galley {
namespace {

bool is_book(const fs::path& folder) {
  return is_there(folder / "book.toml") || is_folder(folder / "chapters");
}

Contents book_at(const fs::path& root) { return list_chapters(read_settings(root)); }

Contents lone_file(const fs::path& file) {
  Contents contents;
  contents.config.root = file.parent_path();
  contents.config.lone_file = true;
  contents.config.cpp = read_settings(file.parent_path()).config.cpp;
  contents.chapters.push_back({.file = file.filename().string(), .key = file.stem().string()});
  return contents;
}

/// The book that has `file` as a chapter or translation; else that file alone.
Contents around_file(const fs::path& file) {
  const auto root = book_around(file.parent_path());
  if (!root) return lone_file(file);
  Contents contents = book_at(*root);
  const std::string name = path_from_root(*root, file);
  for (ChapterFiles& chapter : contents.chapters) {
    const auto is_named = [&](const auto& translation) { return translation.second == name; };
    chapter.named = chapter.file == name || std::ranges::any_of(chapter.translations, is_named);
  }
  if (std::ranges::any_of(contents.chapters, &ChapterFiles::named)) return contents;
  if (!name.starts_with("chapters/")) return lone_file(file);
  // A draft that the book leaves out is still written against the book's library.
  Contents draft{std::move(contents.config), {{.file = name, .key = key_of(name)}}, {}};
  draft.config.translations.clear();
  return draft;
}

Contents locate(const fs::path& given) {
  std::error_code failure;
  const fs::path path = given.empty() ? fs::current_path(failure) : fs::absolute(given, failure);
  if (failure || !fs::exists(path, failure)) {
    throw Fatal("no-such-path", fmt::format("there is no file or folder {}", given.string()));
  }
  if (!fs::is_directory(path, failure)) {
    // Only the folder is resolved: a chapter may be a link to a file elsewhere.
    const fs::path folder = fs::canonical(path.parent_path(), failure);
    if (path.filename() == "book.toml") return book_at(folder);
    if (!is_markdown(path)) {
      throw Fatal("not-markdown", fmt::format("{} is not a Markdown file", given.string()),
                  {"PATH is a book's folder, or a file whose name ends in .md"});
    }
    return around_file(folder / path.filename());
  }
  const fs::path folder = fs::canonical(path, failure);
  const auto root = book_around(folder);
  const bool meant =
      root && (given.empty() || given == "." || *root == folder || *root / "chapters" == folder);
  if (meant) return book_at(*root);
  throw Fatal("no-chapters",
              fmt::format("{} has neither book.toml nor chapters/",
                          given.empty() ? "this folder" : given.string()),
              {"`galley init` starts a book; to check a single file, name it"});
}

}  // namespace

std::optional<fs::path> book_around(fs::path folder) {
  for (; !is_book(folder); folder = folder.parent_path()) {
    if (folder == folder.root_path()) return std::nullopt;
  }
  return folder;
}

Contents find_contents(const LoadOptions& options) {
  Contents contents = locate(options.path);
  Config& config = contents.config;
  if (!options.extra_config.empty()) read_extra_config(options.extra_config, config.cpp);
  config.strict = config.strict || options.strict;
  config.deny_warnings = config.deny_warnings || options.deny_warnings;
  append(config.cpp.include, options.include);
  append(config.cpp.packages, options.packages);
  if (config.cpp.standard.empty()) config.cpp.standard = CppConfig().standard;
  if (config.cpp.compiler.empty()) config.cpp.compiler = trim(environment_variable("CXX"));
  if (config.cpp.compiler.empty()) config.cpp.compiler = "c++";
  if (options.whole_book) {
    for (ChapterFiles& chapter : contents.chapters) chapter.named = true;
  }
  return contents;
}

}  // namespace galley
