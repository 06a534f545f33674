#include "galley/base/cache.hpp"

#include <fcntl.h>
#include <fmt/compile.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <xxhash.h>
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>  // Picks the widest vector instructions at run time.
#endif

#include <array>
#include <atomic>
#include <cerrno>
#include <ctime>
#include <map>
#include <unordered_map>

#include "galley/base/descriptor.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/installed_files.hpp"
#include "galley/base/text.hpp"
#include "galley/base/version.hpp"

// The folder holds store/ and scratch/. In store/, an entry is a checksum followed by its content.
// A file is stored under the digest of its bytes, and its key's entry holds that name.

namespace galley {
namespace {

std::string hexadecimal(XXH128_hash_t hash) {
  return fmt::format(FMT_COMPILE("{:016x}{:016x}"), hash.high64, hash.low64);
}

/// An entry's modification time is its last use, kept roughly so that a warm build writes little.
void note_use(const fs::path& entry) {
  constexpr std::time_t precision_seconds = 60;
  struct stat status {};
  if (::stat(entry.c_str(), &status) == 0 &&
      status.st_mtime + precision_seconds < std::time(nullptr)) {
    ::utimensat(AT_FDCWD, entry.c_str(), nullptr, 0);
  }
}

void move_into_place(const fs::path& from, const fs::path& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) fail_on_file("write", to, errno);
}

void append_field(std::string& packed, std::string_view field) {
  packed.append(std::to_string(field.size())).append(":").append(field);
}

const Key installed_key("installed files");

/// Marks a folder as Galley's to trim and remove.
constexpr const char* marker = ".galley-cache";

bool is_cache(const fs::path& folder) { return fs::exists(folder / marker); }

void adopt(const fs::path& folder) {
  const auto has = [&](const char* name) { return fs::exists(folder / name); };
  // The marker is looked for again, since another Galley may be adopting the folder right now.
  if ((has("store") || has("scratch") || has(".gitignore")) && !is_cache(folder)) {
    throw Fatal("foreign-file", folder.string() + " holds files that are not Galley's cache",
                {"remove it, or choose an empty folder with --cache"});
  }
  write_file(folder / marker, "");
  write_file(folder / ".gitignore", "*\n");
}

}  // namespace

std::string digest(std::string_view bytes) {
  return hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

std::optional<std::string> digest_of_file(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::array<char, 131072> buffer;
  for (;;) {
    const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
    if (count == 0) return hexadecimal(XXH3_128bits_digest(state.get()));
    if (count < 0 && errno != EINTR) return std::nullopt;
    if (count > 0) XXH3_128bits_update(state.get(), buffer.data(), static_cast<std::size_t>(count));
  }
}

std::string pack(const std::vector<std::string>& fields) {
  std::string packed;
  for (const std::string& field : fields) append_field(packed, field);
  return packed;
}

std::vector<std::string> unpack(std::string_view packed) {
  std::vector<std::string> fields;
  while (!packed.empty()) {
    const auto size = take_number<std::size_t>(packed);
    if (!size || !take_prefix(packed, ":") || *size > packed.size()) return {};
    fields.emplace_back(packed.substr(0, *size));
    packed.remove_prefix(*size);
  }
  return fields;
}

Key& Key::add(std::string_view part) {
  append_field(parts_, part);
  return *this;
}

Key& Key::add_all(const std::vector<std::string>& parts) {
  parts_.append(std::to_string(parts.size())).append("*");
  for (const std::string& part : parts) add(part);
  return *this;
}

std::string Key::digest() const { return galley::digest(parts_); }

struct Cache::State {
  std::optional<TemporaryFolder> private_folder;
  fs::path folder;
  /// Shared among builds; trimming and removal take it alone.
  Descriptor lock;
  std::once_flag scratch_made;
  std::optional<TemporaryFolder> scratch;
  std::atomic<unsigned> drafts{0};
  std::optional<InstalledFiles> installed;
  std::mutex digests_mutex;
  std::unordered_map<std::string, std::optional<std::string>> digests;

  [[nodiscard]] fs::path entry(const Key& key) const {
    return folder.native() + "/store/" + digest(build_identity() + key.digest());
  }
};

Cache::Cache(const fs::path& folder, bool reuse) : state_(std::make_unique<State>()) {
  state_->folder = reuse ? fs::absolute(folder) : state_->private_folder.emplace().path();
  make_folder(state_->folder);
  state_->lock = lock_folder(state_->folder, LOCK_SH);
  if (!is_cache(state_->folder)) adopt(state_->folder);
  make_folder(state_->folder / "store");
  state_->installed.emplace(get(installed_key).value_or(""));
}

Cache::~Cache() = default;

std::optional<std::string> Cache::get(const Key& key) {
  const fs::path entry = state_->entry(key);
  auto stored = try_read_file(entry);
  if (!stored || stored->size() < digest_size) return std::nullopt;
  const std::string checksum = stored->substr(0, digest_size);
  stored->erase(0, digest_size);
  if (checksum != digest(key.digest() + digest(*stored))) return std::nullopt;
  note_use(entry);
  return stored;
}

void Cache::put(const Key& key, std::string_view content) {
  const fs::path draft = scratch() / fmt::format("entry-{}", state_->drafts++);
  write_file(draft, digest(key.digest() + digest(content)).append(content));
  move_into_place(draft, state_->entry(key));
}

std::optional<fs::path> Cache::get_file(const Key& key) {
  const auto name = get(Key(key).add("file"));
  if (!name) return std::nullopt;
  const fs::path file = state_->folder / "store" / *name;
  if (digest_of_file(file) != name->substr(0, digest_size)) return std::nullopt;
  // An archive or a copy may have dropped the mode.
  if (::access(file.c_str(), X_OK) != 0) ::chmod(file.c_str(), 0755);
  note_use(file);
  return file;
}

fs::path Cache::put_file(const Key& key, const fs::path& file) {
  const auto content = digest_of_file(file);
  if (!content) fail_on_file("read", file, errno);
  const std::string name = *content + file.extension().string();
  fs::path stored = state_->folder / "store" / name;
  ::chmod(file.c_str(), 0755);
  move_into_place(file, stored);
  put(Key(key).add("file"), name);
  return stored;
}

const fs::path& Cache::scratch() {
  std::call_once(state_->scratch_made,
                 [&] { state_->scratch.emplace(state_->folder / "scratch"); });
  return state_->scratch->path();
}

bool Cache::owns(std::string_view path) const {
  return path.starts_with((state_->folder / "store/").native()) ||
         path.starts_with((state_->folder / "scratch/").native());
}

std::optional<std::string> Cache::file_digest(const fs::path& file) {
  {
    const std::lock_guard guard(state_->digests_mutex);
    const auto known = state_->digests.find(file.native());
    if (known != state_->digests.end()) return known->second;
  }
  const auto read = [&] { return digest_of_file(file); };
  auto content =
      InstalledFiles::covers(file.native()) ? state_->installed->digest_of(file, read) : read();
  const std::lock_guard guard(state_->digests_mutex);
  return state_->digests.emplace(file.native(), std::move(content)).first->second;
}

void Cache::forget_digests(const std::set<std::string>& files) {
  if (files.empty()) return;
  std::set<fs::path> names;
  for (const std::string& file : files) names.insert(fs::path(file).filename());
  const std::lock_guard guard(state_->digests_mutex);
  std::erase_if(state_->digests, [&](const auto& known) {
    return names.contains(fs::path(known.first).filename());
  });
}

std::string Cache::program_identity(const fs::path& program) {
  // Drivers and wrapper scripts are small enough to read on every build; a browser is not.
  constexpr off_t largest_read = off_t{4} << 20;
  struct stat status {};
  if (::stat(program.c_str(), &status) != 0) return "missing";
  return fmt::format("{} {} {}", status.st_size, status.st_mtime,
                     status.st_size <= largest_read ? file_digest(program).value_or("") : "");
}

std::vector<fs::path> Cache::files_consulted() {
  const std::lock_guard guard(state_->digests_mutex);
  return map_each(state_->digests, [](const auto& known) { return fs::path(known.first); });
}

void Cache::trim(std::uintmax_t max_bytes) {
  try {
    if (const auto digests = state_->installed->save()) put(installed_key, *digests);
  } catch (const Fatal&) {
    // They only save time, and a full disk must still be trimmed.
  }
  const bool grew = state_->drafts > 0;
  if (!grew || ::flock(state_->lock.get(), LOCK_EX | LOCK_NB) != 0) return;

  // No other build runs, so these were left by killed ones.
  for (const fs::path& folder : entries_of(state_->folder / "scratch")) {
    if (folder != scratch()) discard(folder);
  }

  std::error_code ignored;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> by_last_use;
  for (const fs::path& file : entries_of(state_->folder / "store")) {
    if (is_file(file)) by_last_use.emplace(fs::last_write_time(file, ignored), file);
  }
  std::uintmax_t total = 0;
  for (const auto& [used, file] : by_last_use) {
    total += fs::file_size(file, ignored);
    if (total > max_bytes) discard(file);
  }
  ::flock(state_->lock.get(), LOCK_SH);
}

void Cache::remove(const fs::path& folder) {
  const Descriptor lock = lock_folder(folder, LOCK_EX);
  if (!lock || !is_cache(folder)) return;
  for (const char* own : {"store", "scratch", ".gitignore", marker}) {
    std::error_code error;
    fs::remove_all(folder / own, error);
    if (error) fail_on_file("remove", folder / own, error.value());
  }
  ::rmdir(folder.c_str());
}

}  // namespace galley
