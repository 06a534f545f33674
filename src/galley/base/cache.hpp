#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/files.hpp"

namespace galley {

constexpr std::size_t digest_size = 32;

/// Hexadecimal digits, `digest_size` of them, that stand for these bytes.
std::string digest(std::string_view bytes);
/// Nothing if the file cannot be read. It is read in pieces, so it may be large.
std::optional<std::string> digest_of_file(const fs::path& path);

/// The one format of cache entries: strings of any bytes as one string, and back. Text that pack
/// did not make gives nothing.
std::string pack(const std::vector<std::string>& fields);
std::vector<std::string> unpack(std::string_view packed);

/// All that a result depends on. Parts are framed, so "ab", "c" differs from "a", "bc".
class Key {
 public:
  /// `kind` names the step: "compile", "gnuplot".
  explicit Key(std::string_view kind) { add(kind); }

  Key& add(std::string_view part);
  Key& add_all(const std::vector<std::string>& parts);
  [[nodiscard]] std::string digest() const;

 private:
  std::string parts_;
};

/// The content-keyed store that every outside tool goes through. One object serves one build, from
/// any thread; other Galleys may use the same folder at the same time. Entries are written
/// atomically and carry a checksum, so a damaged one is a miss. Those of another Galley build are
/// never seen.
class Cache {
 public:
  /// With `reuse` off, entries go to a private folder that ends with this object.
  Cache(const fs::path& folder, bool reuse);
  ~Cache();

  std::optional<std::string> get(const Key& key);
  void put(const Key& key, std::string_view content);

  /// For results that a tool must find on disk: objects, programs, precompiled headers. The path
  /// stays valid while this object lives.
  std::optional<fs::path> get_file(const Key& key);
  /// Moves `file`, which must be under scratch(), into the cache.
  fs::path put_file(const Key& key, const fs::path& file);

  /// This build's own folder for temporary files, on the cache's file system.
  const fs::path& scratch();
  /// Whether the path leads to a stored file or into a scratch folder.
  [[nodiscard]] bool owns(std::string_view path) const;

  /// The digest of a file's content, read once per build; nothing if it cannot be read.
  std::optional<std::string> file_digest(const fs::path& file);
  /// Has file_digest read anew each file of the same name as one of these, which a tool has
  /// written.
  void forget_digests(const std::set<std::string>& files);
  /// Changes when the program is replaced. Does not start it.
  std::string program_identity(const fs::path& program);
  /// Every path given to file_digest: what a preview has to watch.
  std::vector<fs::path> files_consulted();

  /// Drops the entries used longest ago until the rest fit in `max_bytes`. It is the last thing
  /// that a build does with the cache, and is put off while another Galley uses the folder.
  void trim(std::uintmax_t max_bytes);

  /// Removes a cache, once no Galley uses it. Files that a person put there stay.
  static void remove(const fs::path& folder);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace galley
