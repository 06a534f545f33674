#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace galley {

namespace fs = std::filesystem;

/// Files to be written: content by path from the output folder.
using FileSet = std::map<std::string, std::string>;

/// Nothing if `path` is missing, unreadable or not a regular file.
std::optional<std::string> try_read_file(const fs::path& path);
/// It throws Fatal, naming the file and the cause, as do write_file, replace_file and make_folder.
std::string read_file(const fs::path& path);
/// Creates the folders above `path` as needed.
void write_file(const fs::path& path, std::string_view content);
/// Atomic. Keeps the mode of an existing file, and writes through a symbolic link.
void replace_file(const fs::path& path, std::string_view content);
/// Removes what replace_file left in the folder when its process was killed.
void remove_abandoned_drafts(const fs::path& folder);
void make_folder(const fs::path& path);
/// Throws Fatal: "cannot VERB PATH: No space left on device".
[[noreturn]] void fail_on_file(std::string_view verb, const fs::path& path, int error_number);

/// The regular files that match `pattern` (`*`, `?`, `[]`, and `**` for any depth), in natural
/// order. Paths are from `root`, unless the pattern is absolute.
std::vector<fs::path> glob_files(const fs::path& root, std::string_view pattern);

/// These take what cannot be looked at for absent. `is_there` counts a dead link too.
bool is_there(const fs::path& path);
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);
std::vector<fs::directory_entry> entries_of(const fs::path& folder);
/// Empty unless `path` is a symbolic link.
std::string link_target(const fs::path& path);
/// Removes as much of a file or folder as it can.
void discard(const fs::path& path);

/// With every link followed, as far as the path exists.
fs::path real_path(const fs::path& path);

/// `path` from `root` if it lies inside it, else as it is.
std::string path_from_root(const fs::path& root, const fs::path& path);

/// One of Galley's own files under share/galley, such as "render/text.css" or "book/book.hpp".
fs::path resource(std::string_view name);
/// One of Galley's compiled files under lib/galley.
fs::path compiled_resource(std::string_view name);

/// A new folder, removed with all that it holds when this goes out of scope.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path());
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace galley
