#include "galley/inputs/input_cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <tuple>
#include <utility>

#include "galley/base/build_context.hpp"

namespace galley {
namespace {

constexpr std::size_t versions_kept = 6;

Key list_key(std::string_view id) { return Key("inputs").add(id); }

std::string digest_of_names(std::vector<std::string> names) {
  std::ranges::sort(names);
  return digest(pack(names));
}

}  // namespace

bool is_before(const std::timespec& left, const std::timespec& right) {
  return std::tie(left.tv_sec, left.tv_nsec) < std::tie(right.tv_sec, right.tv_nsec);
}

void Snapshot::add(const Snapshot& other) {
  lists.insert(other.lists.begin(), other.lists.end());
  reliable = reliable && other.reliable;
}

// Files are timed by a clock that ticks every few milliseconds. Waiting for its next tick tells a
// file saved just before the build from one saved during it.
void InputCache::begin_work() {
  std::call_once(work_begun_, [this] {
    std::timespec now{};
    ::clock_gettime(CLOCK_REALTIME, &now);
    for (int tries = 0; tries < 100; ++tries) {
      ::clock_gettime(CLOCK_REALTIME_COARSE, &work_start_);
      if (is_before(now, work_start_)) break;
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
  });
}

std::string InputCache::observe_path(const Input& input) {
  const fs::path path = root_ / input.name;
  const auto content = cache_.file_digest(path);
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  std::string target = link_target(path);
  if (!fs::exists(status)) return target;
  if (fs::is_directory(status)) {
    const fs::path real = real_path(path);
    target += input.name.starts_with('/') ? real : real.lexically_relative(real_path(root_));
  }
  return fmt::format("{} {:o} {}", content.value_or(""),
                     static_cast<unsigned>(status.permissions()), target);
}

std::string InputCache::observe(const Input& input) {
  const fs::path path = input.name.starts_with('/') ? fs::path(input.name) : root_ / input.name;
  std::error_code error;
  std::vector<std::string> names;
  switch (input.kind) {
    case Input::Kind::file:
      return cache_.file_digest(path).value_or("");
    case Input::Kind::path:
      return observe_path(input);
    case Input::Kind::written:
      return digest_of_file(path).value_or(fs::exists(path, error) ? "present" : "") +
             link_target(path);
    case Input::Kind::listing:
      cache_.file_digest(path);  // So that a preview watches the folder.
      for (const auto& entry : fs::directory_iterator(path, error)) {
        names.push_back(entry.path().filename().string() + (entry.is_symlink()     ? "/link"
                                                            : entry.is_directory() ? "/folder"
                                                                                   : ""));
      }
      return error ? "" : digest_of_names(names);
    case Input::Kind::glob:
      cache_.file_digest(
          root_ / fs::path(input.name.substr(0, input.name.find_first_of("*?["))).parent_path());
      for (const fs::path& match : glob_files(root_, input.name)) names.push_back(match);
      return digest_of_names(names);
    case Input::Kind::program:
      return cache_.program_identity(path);
    case Input::Kind::variable:
      const char* const value = std::getenv(input.name.c_str());
      return value == nullptr ? "" : digest(value);
  }
  return "unknown";
}

std::string InputCache::state_of(const Input& input) {
  if (input.kind == Input::Kind::written) return observe(input);
  {
    const std::lock_guard guard(states_mutex_);
    if (const auto known = states_.find(input); known != states_.end()) return known->second;
  }
  std::string state = observe(input);
  const std::lock_guard guard(states_mutex_);
  return states_.emplace(input, std::move(state)).first->second;
}

/// Whether the tool must have seen the input in the state that this build remembers.
bool InputCache::is_settled(const Input& input) {
  if (input.kind == Input::Kind::written) return true;
  const std::string state = state_of(input);
  if (input.kind != Input::Kind::file && observe(input) != state) return false;
  if (input.kind != Input::Kind::file && input.kind != Input::Kind::path) return true;
  const fs::path path = root_ / input.name;
  struct stat target {};
  struct stat link {};
  if (::stat(path.c_str(), &target) != 0) return input.kind == Input::Kind::path || state.empty();
  if (!S_ISREG(target.st_mode)) return observe(input) == state;
  if (::lstat(path.c_str(), &link) != 0 || !is_before(link.st_ctim, work_start_) ||
      !is_before(target.st_ctim, work_start_)) {
    return false;
  }
  {
    const std::lock_guard guard(states_mutex_);
    if (read_again_.contains(input)) return true;
  }
  // It may have changed between this build's first look at it and the start of the work.
  constexpr std::time_t long_ago_seconds = 3600;
  constexpr off_t largest_read_again = off_t{256} << 20;
  const bool is_recent =
      std::max(link.st_ctime, target.st_ctime) + long_ago_seconds > work_start_.tv_sec;
  if (is_recent && target.st_size <= largest_read_again) {
    if (digest_of_file(path).value_or("") != state.substr(0, state.find(' '))) return false;
  }
  const std::lock_guard guard(states_mutex_);
  read_again_.insert(input);
  return true;
}

// The system's files go in a list apart from the book's, so that chapters share it.
Snapshot InputCache::snapshot(const Inputs& inputs) {
  Snapshot result;
  std::map<bool, std::vector<std::string>> lists;
  for (const Input& input : inputs) {
    result.reliable = is_settled(input) && result.reliable;
    auto& fields = lists[input.name.starts_with('/')];
    fields.push_back(static_cast<char>(input.kind) + input.name);
    fields.push_back(state_of(input));
  }
  for (const auto& [is_absolute, fields] : lists) {
    const std::string list = pack(fields);
    const std::string id = digest(list);
    result.lists.insert(id);
    const std::lock_guard guard(lists_mutex_);
    if (!std::exchange(list_verdicts_[id], true)) cache_.put(list_key(id), list);
  }
  return result;
}

std::vector<std::pair<Input, std::string>> InputCache::read_list(const std::string& id) {
  std::vector<std::string> fields = unpack(cache_.get(list_key(id)).value_or(""));
  std::vector<std::pair<Input, std::string>> states;
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
    states.emplace_back(Input{static_cast<Input::Kind>(fields[i][0]), fields[i].substr(1)},
                        std::move(fields[i + 1]));
  }
  return states;
}

bool InputCache::list_holds(const std::string& id) {
  const std::lock_guard guard(lists_mutex_);
  const auto [verdict, is_new] = list_verdicts_.emplace(id, false);
  if (!is_new) return verdict->second;
  const auto states = read_list(id);
  std::atomic<bool> holds = !states.empty();
  // The system's headers are a long list, for which all other threads are waiting here.
  constexpr std::size_t long_list = 200;
  const int threads = states.size() < long_list ? 1 : std::min(jobs_, 2);
  parallel_for(states.size(), threads, [&](std::size_t i) {
    if (holds && state_of(states[i].first) != states[i].second) holds = false;
  });
  return verdict->second = holds;
}

bool InputCache::holds(const Snapshot& snapshot) {
  return std::ranges::all_of(snapshot.lists,
                             [this](const std::string& id) { return list_holds(id); });
}

Inputs InputCache::inputs_of(const Snapshot& snapshot) {
  Inputs inputs;
  for (const std::string& id : snapshot.lists) {
    for (const auto& [input, state] : read_list(id)) inputs.insert(input);
  }
  return inputs;
}

std::optional<InputCache::Entry> InputCache::find(const Key& key) {
  for (const std::string& version : unpack(cache_.get(key).value_or(""))) {
    const std::vector<std::string> ids = unpack(version);
    const Snapshot candidate{{ids.begin(), ids.end()}};
    if (!holds(candidate)) continue;
    if (auto content = cache_.get(Key(key).add(version))) {
      return Entry{candidate, std::move(*content)};
    }
  }
  return std::nullopt;
}

void InputCache::store(const Key& key, const Snapshot& snapshot, std::string_view content) {
  if (!snapshot.reliable) return;
  const std::string version = pack(snapshot.ids());
  cache_.put(Key(key).add(version), content);
  std::vector<std::string> versions = unpack(cache_.get(key).value_or(""));
  if (!versions.empty() && versions.front() == version) return;
  std::erase(versions, version);
  versions.insert(versions.begin(), version);
  versions.resize(std::min(versions.size(), versions_kept));
  cache_.put(key, pack(versions));
}

}  // namespace galley
