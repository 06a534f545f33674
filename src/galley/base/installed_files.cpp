#include "galley/base/installed_files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <ctime>

#include "galley/base/cache.hpp"
#include "galley/base/text.hpp"

namespace galley {

InstalledFiles::InstalledFiles(std::string_view saved) {
  const auto fields = unpack(saved);
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) known_.emplace(fields[i], fields[i + 1]);
}

bool InstalledFiles::covers(std::string_view path) {
  return starts_with_any(path, {"/usr/include/", "/usr/lib/", "/usr/bin/", "/lib/"});
}

std::optional<std::string> InstalledFiles::digest_of(const std::string& path, const Reader& read) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  const std::string state = fmt::format("{} {} {} {}.{}", status.st_ino, status.st_size,
                                        status.st_mtime, status.st_ctime, status.st_ctim.tv_nsec);
  {
    const std::lock_guard guard(mutex_);
    const auto known = known_.find(path);
    if (known != known_.end() && known->second.substr(digest_size) == state) {
      return known->second.substr(0, digest_size);
    }
  }
  // A file that has only just changed could change again within one tick of the clock.
  const bool is_settled = status.st_ctime + 1 < std::time(nullptr);
  auto content = read();
  if (content && is_settled) {
    const std::lock_guard guard(mutex_);
    known_[path] = *content + state;
    grew_ = true;
  }
  return content;
}

std::optional<std::string> InstalledFiles::save() {
  const std::lock_guard guard(mutex_);
  if (!grew_) return std::nullopt;
  std::vector<std::string> fields;
  for (const auto& [path, entry] : known_) fields.insert(fields.end(), {path, entry});
  return pack(fields);
}

}  // namespace galley
