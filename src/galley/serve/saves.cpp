#include "galley/serve/saves.hpp"

#include <algorithm>
#include <utility>

#include "galley/base/process.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using std::chrono::milliseconds;

/// Swap files, backups and the like, which editors keep beside the real file.
bool is_editor_file(std::string_view name) {
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') ||
         name.ends_with(".tmp") || name.ends_with("___") || name == "4913";
}

bool is_source(const fs::path& path) {
  return is_among(path.extension().native(),
                  {".md", ".toml", ".bib", ".css", ".cpp", ".cc", ".cxx", ".hpp", ".hh", ".h"});
}

/// Empty for a file that is gone.
std::string digest_now(const fs::path& path) { return digest_of_file(path).value_or(""); }

/// Packages are not edited, and the cache's own files change with each build.
bool is_beyond_edits(const fs::path& path) {
  return contains(path.native(), "/.galley/") ||
         starts_with_any(path.native(), {"/usr/include/", "/usr/lib/", "/usr/bin/", "/usr/share/",
                                         "/lib/", "/proc/", "/sys/", "/dev/"});
}

}  // namespace

Saves::Saves(fs::path root) : root_(std::move(root)) {
  listener_ = std::jthread([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      for (const fs::path& path : watcher_.wait(milliseconds(100))) note(path);
    }
  });
}

void Saves::note(const fs::path& path) {
  const std::lock_guard guard(mutex_);
  if (is_editor_file(path.filename().native()) && !read_.contains(path)) return;
  const bool matters = is_source(path) || read_.contains(path);
  const std::string content = matters ? digest_now(path) : "";
  const auto [last, is_first] = last_saved_.try_emplace(path, content);
  const bool is_new = is_first || std::exchange(last->second, content) != content;
  const bool events_were_lost = path.empty();
  if (building_ && !(matters && is_new) && !events_were_lost) return;
  due_ = true;
  if (building_) cancel_processes();
  saved_.notify_all();
}

bool Saves::wait_for_build(const std::function<bool()>& stop) {
  std::unique_lock lock(mutex_);
  while (!due_ && !stop()) saved_.wait_for(lock, milliseconds(100));
  // One save may be several steps, and a checkout many saves.
  while (!stop() && saved_.wait_for(lock, milliseconds(25)) == std::cv_status::no_timeout) {
  }
  watcher_.watch_tree(root_);
  due_ = false;
  building_ = true;
  allow_processes();
  return !stop();
}

void Saves::follow(Cache& cache, std::vector<fs::path> files) {
  std::vector<fs::path> consulted = cache.files_consulted();
  std::erase_if(consulted, is_beyond_edits);
  append(files, consulted);
  for (fs::path& file : files) file = fs::absolute(file).lexically_normal();
  watcher_.watch_files(files);

  // A file may have changed after the build read it and before it was watched.
  const bool changed = std::ranges::any_of(consulted, [&](const fs::path& file) {
    return cache.file_digest(file).value_or("") != digest_now(file);
  });
  const std::lock_guard guard(mutex_);
  read_ = {files.begin(), files.end()};
  due_ = due_ || changed;
}

bool Saves::finish_build() {
  const std::lock_guard guard(mutex_);
  building_ = false;
  return !due_;
}

}  // namespace galley
