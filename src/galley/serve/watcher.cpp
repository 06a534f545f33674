#include "galley/serve/watcher.hpp"

#include <poll.h>
#include <sys/inotify.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <deque>
#include <set>

namespace galley {
namespace {

bool holds_sources(const fs::path& folder) {
  const std::string name = folder.filename();
  return !name.starts_with('.') && name != "_book" && name != "node_modules" &&
         !is_there(folder / "CMakeCache.txt");
}

}  // namespace

Watcher::Watcher() : events_(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {
  if (!events_) fail_on_file("watch", "the book's files", errno);
}

bool Watcher::watch_folder(const fs::path& folder) {
  const std::lock_guard guard(mutex_);
  const int watch = ::inotify_add_watch(
      events_.get(), folder.c_str(), IN_ONLYDIR | IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE);
  if (watch < 0 && errno == ENOSPC) fail_on_file("watch", folder, EMFILE);
  if (watch >= 0) folders_[watch] = folder;
  return watch >= 0;
}

void Watcher::watch_tree(const fs::path& root) {
  // A lone file may stand in a home folder. What a build reads is watched wherever it lies.
  constexpr int most_folders = 1000;
  std::deque<fs::path> pending{root};
  for (int watched = 0; !pending.empty() && watched < most_folders; ++watched) {
    watch_folder(pending.front());
    for (const auto& entry : entries_of(pending.front())) {
      if (is_folder(entry) && holds_sources(entry)) pending.push_back(entry);
    }
    pending.pop_front();
  }
}

void Watcher::watch_files(const std::vector<fs::path>& files) {
  std::set<fs::path> folders;
  for (const fs::path& file : files) {
    folders.insert(file.parent_path());
    if (!link_target(file).empty()) folders.insert(real_path(file).parent_path());
  }
  for (fs::path folder : folders) {
    while (folder.has_relative_path() && !watch_folder(folder)) folder = folder.parent_path();
  }
}

std::vector<fs::path> Watcher::wait(std::chrono::milliseconds patience) {
  pollfd readable{events_.get(), POLLIN, 0};
  ::poll(&readable, 1, static_cast<int>(patience.count()));

  const std::lock_guard guard(mutex_);
  std::vector<fs::path> changed;
  std::array<char, 16384> buffer;
  for (ssize_t size = 0; (size = ::read(events_.get(), buffer.data(), buffer.size())) > 0;) {
    for (const char* at = buffer.data(); at < buffer.data() + size;) {
      inotify_event event;
      std::memcpy(&event, at, sizeof event);
      const std::string_view name = event.len > 0 ? at + sizeof event : "";
      at += sizeof event + event.len;
      if ((event.mask & IN_Q_OVERFLOW) != 0) changed.emplace_back();
      if (name.empty()) continue;
      const fs::path path = folders_[event.wd] / name;
      // A new plain file is still empty; its closing follows.
      if (event.mask == IN_CREATE && link_target(path).empty()) continue;
      changed.push_back(path);
    }
  }
  return changed;
}

}  // namespace galley
