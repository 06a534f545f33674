#include "galley/tangle/includes.hpp"

#include <algorithm>

#include "galley/base/response_files.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"
#include "galley/cpp/outline.hpp"

namespace galley {

struct IncludeResolver::Walk {
  const WrittenTree& tree;
  WrittenTree found;
  Reach reach;

  Reach finish() && {
    for (const auto& [path, file] : found) reach.written.push_back(file);
    return std::move(reach);
  }
};

IncludeResolver::IncludeResolver(const Config& config) : root_(config.root) {
  for (const std::string& folder : header_folders(config)) {
    const std::string own = path_from_root(root_, folder);
    if (!is_system_folder(own)) folders_.push_back(own);
  }
}

const Texts& IncludeResolver::includes_on_disk(const std::string& file) {
  const auto [known, is_new] = on_disk_.try_emplace(file);
  if (is_new) known->second = includes_of(outline_of(try_read_file(root_ / file).value_or("")));
  return known->second;
}

void IncludeResolver::add(Walk& walk, const std::shared_ptr<const WrittenFile>& file) {
  if (!walk.found.emplace(file->path, file).second) return;
  for (const std::string& include : file->includes)
    visit(walk, include, fs::path(file->path).parent_path(), true);
}

void IncludeResolver::visit(Walk& walk, const std::string& include, const fs::path& folder,
                            bool is_written) {
  if (include.size() < 3 || !starts_with_any(include, {"\"", "<"})) {
    // A macro may stand for any header.
    for (const auto& [path, file] : walk.tree) {
      if (!is_source(path)) add(walk, file);
    }
    return;
  }
  const std::string name = include.substr(1, include.size() - 2);
  const bool is_quoted = include.front() == '"';
  const auto path_in = [&](const fs::path& place) {
    return (place / name).lexically_normal().generic_string();
  };
  Texts places = folders_;
  places.insert(places.begin(), "");
  if (is_quoted && is_written) places.insert(places.begin(), folder);
  for (const std::string& place : places) {
    if (const auto file = walk.tree.find(path_in(place)); file != walk.tree.end())
      return add(walk, file->second);
  }
  places = folders_;
  if (is_quoted && !is_written) places.insert(places.begin(), folder);
  for (const std::string& place : places) {
    const std::string file = path_in(place);
    if (!is_file(root_ / file)) continue;
    if (!walk.reach.on_disk.insert(file).second) return;
    for (const std::string& further : includes_on_disk(file))
      visit(walk, further, fs::path(file).parent_path(), false);
    return;
  }
  walk.reach.external.insert(include);
}

Reach IncludeResolver::follow(const WrittenTree& tree, const Texts& includes,
                              const std::string& folder) {
  Walk walk{tree};
  for (const std::string& include : includes) visit(walk, include, folder, false);
  return std::move(walk).finish();
}

Reach IncludeResolver::follow(const WrittenTree& tree,
                              const std::shared_ptr<const WrittenFile>& file) {
  Walk walk{tree};
  add(walk, file);
  return std::move(walk).finish();
}

const IncludeResolver::Survey& IncludeResolver::survey(const WrittenTree& tree) {
  const auto [known, is_new] = surveys_.try_emplace(&tree);
  Survey& found = known->second;
  if (!is_new) return found;
  std::vector<WrittenUnit> all;
  for (const auto& [path, file] : tree) {
    Reach reach = follow(tree, file);
    found.outside.add_outside(reach);
    all.push_back({file, std::move(reach.written)});
  }
  // A file reads at least as much as any that it includes, so this puts it before them.
  const auto rank = [](const WrittenUnit& unit) {
    return std::pair(is_source(unit.file->path), unit.reads.size());
  };
  std::ranges::stable_sort(all, std::greater(), rank);
  std::set<const WrittenFile*> reached;
  for (WrittenUnit& unit : all) {
    const bool is_program = is_source(unit.file->path) && unit.file->has_main;
    if (reached.contains(unit.file.get()) && !is_program) continue;
    for (const auto& file : unit.reads) reached.insert(file.get());
    found.units.push_back(std::move(unit));
  }
  std::ranges::sort(found.units, {}, [](const WrittenUnit& unit) { return unit.file->path; });
  return found;
}

std::vector<WrittenUnit> IncludeResolver::units(const WrittenTree& tree) {
  return survey(tree).units;
}

Reach IncludeResolver::outside(const WrittenTree& tree) { return survey(tree).outside; }

std::vector<WrittenUnit> IncludeResolver::linked_with(const WrittenTree& tree,
                                                      const WrittenFiles& included) {
  std::vector<WrittenUnit> linked = units(tree);
  std::erase_if(linked, [&](const WrittenUnit& unit) {
    return !is_source(unit.file->path) || unit.file->has_main || is_among(unit.file, included);
  });
  return linked;
}

Texts header_folders(const Config& config) {
  const Texts flags = expand_response_files(config.cpp.flags, config.root).flags;
  Texts folders = config.cpp.include;
  for (const char* option : {"-I", "-iquote", "-isystem", "-idirafter"})
    append(folders, option_values(flags, option));
  return folders;
}

bool is_system_folder(const fs::path& folder) {
  return starts_with_any((folder / "").native(),
                         {"/usr/include/", "/usr/local/include/", "/usr/lib/"});
}

}  // namespace galley
