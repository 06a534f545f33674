#include "galley/source/example_files.hpp"

#include <fmt/format.h>

#include <set>

#include "galley/base/files.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"
#include "galley/model/limits.hpp"
#include "galley/source/chapter_list.hpp"

namespace galley {
namespace {

bool may_hold_examples(const fs::path& file) { return is_markdown(file) || is_cpp_file(file); }

/// Files and whole folders. Outside a repository there are none.
std::set<fs::path> ignored_by_git(const fs::path& folder, Texts& notes) {
  fs::path top = folder;
  while (!is_there(top / ".git") && top != top.root_path()) top = top.parent_path();
  if (!is_there(top / ".git")) return {};
  const Outcome outcome =
      run_process({{require_program("git", "git", "tell which files of a repository are ignored"),
                    "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"},
                   folder});
  if (!outcome.ok())
    notes.push_back("git " + outcome.describe() + ", so the files that it ignores are read too");
  std::set<fs::path> ignored;
  for (std::string_view name : split(outcome.out, '\0')) {
    if (name.ends_with('/')) name.remove_suffix(1);
    if (!name.empty()) ignored.insert(folder / name);
  }
  return ignored;
}

void add_example_file(const fs::path& file, Contents& contents) {
  contents.example_files.push_back(path_from_root(contents.config.root, file.lexically_normal()));
  if (contents.example_files.size() <= max_example_files) return;
  throw Fatal("too-large",
              fmt::format("there are more than {} Markdown and C++ files", max_example_files),
              {"name the folders that hold the documentation"});
}

void add_folder(const fs::path& folder, const std::set<fs::path>& ignored, Contents& contents) {
  std::error_code failure;
  if (fs::directory_iterator(folder, failure); failure)
    fail_on_file("read", folder, failure.value());
  for (const fs::directory_entry& entry : entries_of(folder)) {
    const fs::path& path = entry.path();
    if (path.filename().native().starts_with('.') || ignored.contains(path)) continue;
    if (!is_folder(path)) {
      if (may_hold_examples(path) && is_file(path)) add_example_file(path, contents);
    } else if (is_there(path / "book.toml") && is_folder(path / "chapters")) {
      contents.notes.push_back(fmt::format("{} is a book, and is left for `galley check` on it",
                                           path_from_root(fs::current_path(), path)));
    } else if (link_target(path).empty()) {
      add_folder(path, ignored, contents);
    } else {
      contents.notes.push_back(
          fmt::format("{} is a link to a folder, and is checked only if you name it",
                      path_from_root(fs::current_path(), folder) + "/" + path.filename().string()));
    }
  }
}

}  // namespace

void add_example_files(const fs::path& path, Contents& contents) {
  if (is_folder(path)) return add_folder(path, ignored_by_git(path, contents.notes), contents);
  add_example_file(path, contents);
}

void add_listed_example_files(Contents& contents) {
  const fs::path& root = contents.config.root;
  for (const std::string& entry : contents.config.examples.files) {
    const std::size_t before = contents.example_files.size();
    if (is_folder(root / entry)) add_example_files(real_path(root / entry), contents);
    for (const fs::path& file : glob_files(root, entry)) {
      if (may_hold_examples(file)) add_example_file(root / file, contents);
    }
    if (contents.example_files.size() > before) continue;
    throw Fatal(
        {error_at({.file = "book.toml"}, "no-examples",
                  fmt::format("`{}` in [examples] files names no Markdown or C++ file", entry),
                  {"give files, folders or globs from the book's root"})});
  }
}

}  // namespace galley
