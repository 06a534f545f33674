#include "galley/run/recorded_inputs.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "galley/base/response_files.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

bool is_system_file(std::string_view path) {
  return starts_with_any(path, {"/usr/include", "/usr/lib", "/usr/local/include", "/usr/local/lib",
                                "/usr/share", "/lib"});
}

/// A header or library of the installation that the compiler belongs to, which need not be /usr.
bool came_with(const Compiler& compiler, const fs::path& file) {
  if (file.is_relative()) return false;
  const std::string path = real_path(file);
  return std::ranges::any_of(compiler.folders, [&](const std::string& folder) {
    const std::size_t end = std::min(folder.find("/lib/gcc/"), folder.find("/lib/clang/"));
    if (end == std::string::npos || !folder.starts_with('/')) return false;
    std::string_view inside = path;
    return take_prefix(inside, (real_path(folder.substr(0, end + 1)) / "").native()) &&
           (starts_with_any(inside, {"include/", "lib/", "lib64/"}) ||
            contains(inside, "/sysroot/"));
  });
}

/// An object, a program or a library, whatever its name.
bool is_compiled(const fs::path& file) {
  std::array<char, 8> start{};
  if (is_file(file)) std::ifstream(file).read(start.data(), start.size());
  return starts_with_any({start.data(), start.size()}, {"\177ELF", "!<arch>\n", "!<thin>\n"});
}

/// A checkout with other line ends is the same code.
std::string portable_digest(const fs::path& file) {
  const auto content = try_read_file(file);
  return content ? digest(replace_all(*content, "\r\n", "\n")) : "absent";
}

/// Leaves out the flags for warnings, debugging and dependency files, and those that say where
/// files are: the files themselves are inputs.
Texts flags_that_count(const Texts& flags) {
  Texts kept;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (is_among(flags[i],
                 {"-I", "-isystem", "-iquote", "-idirafter", "-L", "-MF", "-MT", "-MQ"})) {
      ++i;
    } else if (flags[i].starts_with("-Wp,-D") ||
               !starts_with_any(flags[i],
                                {"-W", "-w", "-pedantic", "-g", "-M", "-I", "-isystem", "-iquote",
                                 "-idirafter", "-L", "-fdiagnostics", "-fcolor", "-pipe"})) {
      kept.push_back(flags[i]);
    }
  }
  return kept;
}

}  // namespace

RecordedInputFinder::RecordedInputFinder(const Config& config, Cache& cache)
    : config_(config), cache_(cache) {
  const CppConfig& cpp = config.cpp;
  const Texts flags = expand_response_files(cpp.flags, config.root).flags;
  const Texts link = expand_response_files(cpp.link, config.root).flags;
  // A folder of system headers is the book's own only if it lies inside the book.
  Texts vendored = concat({option_values(flags, "-isystem"), option_values(flags, "-idirafter")});
  std::erase_if(vendored,
                [&](const std::string& folder) { return from_root(folder).starts_with(".."); });
  include_folders_ =
      concat({option_values(flags, "-iquote"), cpp.include, option_values(flags, "-I"), vendored});
  own_places_ = concat({option_values(link, "-L"), link, option_values(flags, "-include")});

  if (!cpp.prelude.empty()) {
    // The compiler is given its whole path, so what it includes has one too.
    own_places_.push_back((config.root / cpp.prelude).lexically_normal().parent_path());
  }

  const auto add_source = [&](const fs::path& source) {
    sources_.push_back(from_root(source));
    own_places_.push_back(source.parent_path());
  };
  for (const std::string& pattern : cpp.sources) {
    std::ranges::for_each(glob_files(config.root, pattern), add_source);
  }
  // LIBRARY.sources names a source file, or -I and a folder, on each line. CMake writes it.
  for (const std::string& library : link) {
    const auto list = try_read_file(config.root / (library + ".sources"));
    if (!list) continue;
    known_libraries_.insert(real_path(config.root / library));
    const auto lines = split_lines(*list);
    const Texts folders = option_values({lines.begin(), lines.end()}, "-I");
    append(own_places_, folders);
    for (const std::string_view line : lines) {
      if (line.empty() || line.starts_with("-I")) continue;
      add_source(line);
      CompileJob& job = library_jobs_.emplace_back(source_job(std::string(line)));
      for (const std::string& folder : folders) job.flags_after.push_back("-I" + folder);
    }
  }
  std::erase_if(include_folders_, is_system_file);
  append(own_places_, include_folders_);
}

std::string RecordedInputFinder::from_root(const fs::path& path) const {
  return (config_.root / path).lexically_normal().lexically_relative(config_.root);
}

std::string RecordedInputFinder::find_header(const std::string& name) const {
  for (const std::string& folder : include_folders_) {
    const std::string file = from_root(fs::path(folder) / name);
    if (cache_.file_digest(config_.root / file)) return file;
  }
  return "";
}

/// For a path as the compiler or the linker gave it.
bool RecordedInputFinder::is_own(const std::string& path) const {
  if (!path.starts_with('/')) return true;
  if (is_system_file(path) ||
      starts_with_any(path, {resource("").native(), compiled_resource("").native()})) {
    return false;
  }
  return std::ranges::any_of(own_places_, [&](const std::string& place) {
    return place.starts_with('/') &&
           (path == place || path.starts_with((fs::path(place) / "").native()));
  });
}

std::string RecordedInputFinder::state_of(const std::string& kind, const std::string& name) {
  const CppConfig& cpp = config_.cpp;
  Texts words;
  if (kind == "setting") {
    if (name == "standard") words = {cpp.standard};
    if (name == "flags") words = flags_that_count(cpp.flags);
    if (name == "sources") words = sources_;
    if (name == "packages") words = cpp.packages;
    if (name == "prelude" && !cpp.prelude.empty()) words = {from_root(cpp.prelude)};
    // Where a library lies, and its version, differ between machines.
    for (const fs::path library : name == "link" ? flags_that_count(cpp.link) : Texts{}) {
      words.emplace_back(split(library.filename().native(), '.').front());
    }
    for (std::string& word : words) word = replace_all(word, config_.root.native(), "");
    return digest(pack(words));
  }
  const fs::path path = config_.root / (kind == "header" ? find_header(name) : name);
  cache_.file_digest(path);  // So that a preview watches it.
  if (kind == "listing") {
    for (const fs::path& entry : entries_of(path))
      words.push_back(entry.filename().string() + (is_folder(entry) ? "/" : ""));
    // Galley's own folders come and go.
    std::erase_if(words, [](const std::string& each) {
      return is_among(each, {".galley/", "_book/", "recorded/"});
    });
    std::ranges::sort(words);
    return is_folder(path) ? digest(pack(words)) : "absent";
  }
  const std::string content = portable_digest(path);
  if (kind != "path") return content;
  const std::string target = link_target(path);
  return (is_folder(path) ? "folder" : content) + (target.empty() ? "" : digest(target));
}

void RecordedInputFinder::add_built_from(const std::string& file, RecordedInputs& inputs) {
  for (const std::string& folder : include_folders_) {
    const std::string name = (config_.root / file)
                                 .lexically_normal()
                                 .lexically_relative((config_.root / folder).lexically_normal());
    if (name.starts_with("..") || !is_among(find_header(name), {"", file})) continue;
    inputs[{"header", name}] = state_of("header", name);
    return;
  }
  inputs[{"input", file}] = state_of("input", file);
}

RecordedInputs RecordedInputFinder::find(Toolchain& toolchain, const Snapshot& build,
                                         const Execution& execution,
                                         std::set<std::string>& untracked) {
  RecordedInputs inputs;
  for (const char* name : {"standard", "flags", "sources", "packages", "link", "prelude"}) {
    inputs[{"setting", name}] = state_of("setting", name);
  }
  const auto counts_by_content = [&](const fs::path& path) {
    if (!is_compiled(path)) return true;
    if (!known_libraries_.contains(real_path(path))) untracked.insert(path.filename());
    return false;
  };

  Builder& builder = toolchain.builder();
  Snapshot compiled = build;
  Inputs built_from;
  for (const CompileJob& job : library_jobs_) {
    built_from.insert({Input::Kind::file, job.file});
    compiled.add(builder.compile(toolchain.compiler(), job).snapshot);  // For its headers.
  }
  built_from.merge(builder.input_cache().inputs_of(compiled));
  const Texts flags = concat({config_.cpp.flags, config_.cpp.link});
  for (const std::string& file : expand_response_files(flags, config_.root).files)
    built_from.insert({Input::Kind::file, file});
  const auto counts = [&](const std::string& name) {
    return is_own(name) && !came_with(toolchain.compiler(), name);
  };
  // A missing file counts, as a header that would be found first, unless it stands for the
  // system's.
  std::map<fs::path, bool> has_own_namesake;
  for (const auto& [kind, name] : built_from) {
    if (is_file(config_.root / name)) has_own_namesake[fs::path(name).filename()] |= counts(name);
  }
  for (const auto& [kind, name] : built_from) {
    const fs::path path = config_.root / name;
    if (!counts(name) || !counts_by_content(path)) continue;
    const auto namesake = has_own_namesake.find(path.filename());
    const bool is_missing_header = kind == Input::Kind::file &&
                                   !is_among(path.extension().string(), {".a", ".so"}) &&
                                   (namesake == has_own_namesake.end() || namesake->second);
    if (is_file(path) || is_missing_header) add_built_from(from_root(name), inputs);
  }

  for (const Input& input : builder.input_cache().inputs_of(execution.data)) {
    const fs::path path = config_.root / input.name;
    const bool is_listing = input.kind == Input::Kind::listing;
    if (input.name.starts_with('/') || (execution.loader_inputs.contains(input) && !is_file(path)))
      continue;
    if (input.kind == Input::Kind::written && is_file(path))
      inputs[{"written", input.name}] = state_of("written", input.name);
    if (is_listing || (is_among(input.kind, std::array{Input::Kind::file, Input::Kind::path}) &&
                       counts_by_content(path))) {
      const std::string kind = is_listing ? "listing" : "path";
      inputs[{kind, input.name}] = state_of(kind, input.name);
    }
  }
  if (!execution.was_watched) untracked.insert("the files that it reads");
  return inputs;
}

}  // namespace galley
