#include "galley/inputs/input_recorder.hpp"

#include "galley/base/text.hpp"

namespace galley {
namespace {

bool is_constant_device(std::string_view path) {
  return path == "/dev/null" || path == "/dev/zero" || path.starts_with("/dev/std");
}

/// The C library reads a few settings there for its own use. They count as ordinary files.
bool is_device(std::string_view path) {
  const bool is_setting = path == "/sys/devices/system/cpu/online" ||
                          path == "/sys/devices/system/cpu/possible" ||
                          path == "/proc/sys/vm/overcommit_memory" ||
                          path.starts_with("/sys/kernel/mm/transparent_hugepage/");
  return !is_setting && starts_with_any(path, {"/dev/", "/proc/", "/sys/"});
}

}  // namespace

InputRecorder::InputRecorder(InputCache& input_cache, const std::string& folder)
    : input_cache_(input_cache), real_root_(real_path(input_cache.root())) {
  folder_names_[real_path(real_root_ / folder)] = folder;
  input_cache.begin_work();
}

void InputRecorder::add(const Access& access) {
  if (access.kind == Access::Kind::unknown) {
    was_watched = false;
  } else if (access.kind == Access::Kind::get_random) {
    got_random = got_random || !access.by_child;
  } else {
    reached_outside = reached_outside || access.kind == Access::Kind::start_program;
    const fs::path base = value_in(folder_names_, access.base, access.base);
    const std::string name = base == "."          ? fs::path(access.name)
                             : access.name == "." ? base
                                                  : base / access.name;
    if (seen_.emplace(access.kind, name, access.by_child).second) add_path(access, name);
  }
}

void InputRecorder::add_path(const Access& access, const std::string& name) {
  using Kind = Access::Kind;
  const fs::path& root = input_cache_.root();
  if (is_constant_device(name) || input_cache_.cache().owns(name)) return;
  const fs::path real = real_path(root / name);
  if ((is_device(name) || is_device(real.native())) &&
      !real.native().starts_with((real_root_ / "").native())) {
    reached_outside = true;
    return;
  }
  const bool names_folder = is_folder(real);
  if (access.kind == Kind::read && names_folder) folder_names_.emplace(real, name);
  if (access.kind == Kind::make_folder && !names_folder) own_.insert(real);

  const std::string file = path_from_root(root, fs::path(name).lexically_normal());
  const bool is_new_read = access.kind == Kind::read && !own_.contains(real);
  if (is_new_read) files.read.insert(file);
  if (!access.by_child && (is_new_read || access.kind == Kind::write)) files.direct.insert(file);

  Input::Kind kind = access.kind == Kind::list ? Input::Kind::listing : Input::Kind::path;
  if (access.kind == Kind::write) {
    // If the run has looked at the file, it depends on the state that is about to go.
    if (inputs.contains({kind, name})) input_cache_.state_of({kind, name});
    // Removing a link leaves the file that it leads to as it was.
    if (link_target(root / name).empty()) own_.insert(real);
    files.written.insert(file);
    kind = Input::Kind::written;
  } else if (access.kind == Kind::make_folder) {
    kind = Input::Kind::written;
  } else if (own_.contains(real)) {
    return;
  } else if (kind == Input::Kind::listing) {
    input_cache_.state_of({kind, name});  // Before the run can add to the folder.
  }
  inputs.insert({kind, name});
  // In a copy of the book, the run might ask for either.
  inputs.insert({kind, path_from_root(root, name)});
}

Snapshot InputRecorder::snapshot() {
  Snapshot result = input_cache_.snapshot(inputs);
  result.reliable = result.reliable && was_watched;
  input_cache_.cache().forget_digests(files.written);
  return result;
}

}  // namespace galley
