#include "galley/tangle/project.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/response_files.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"
#include "galley/cpp/outline.hpp"
#include "galley/tangle/includes.hpp"

namespace galley {
namespace {

/// One argument of a CMake command, which stays text.
std::string cmake_argument(std::string_view text) {
  const auto is_plain = [](char byte) { return is_ascii_word(byte) || is_one_of(byte, "./-+="); };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string quoted = "\"";
  for (const char byte : text) {
    if (is_one_of(byte, "\\\"$;")) quoted += '\\';
    quoted += byte;
  }
  return replace_all(quoted, "\\$<", "$<1:$><") + '"';
}

/// Nothing if there are no arguments.
std::string cmake_command(std::string_view start, const Texts& arguments) {
  if (arguments.empty()) return "";
  return fmt::format("{}{})\n", start, join(map_each(arguments, cmake_argument), " "));
}

/// 20 for "c++20", "gnu++20" or "c++2a".
std::string cmake_standard(const std::string& standard) {
  static const std::map<std::string, std::string> drafts{
      {"1z", "17"}, {"2a", "20"}, {"2b", "23"}, {"2c", "26"}};
  const std::string year = standard.substr(standard.size() - 2);
  return value_in(drafts, year, year);
}

/// Those of the book's flags that the reader's build gets.
struct ReaderFlags {
  Texts definitions;
  /// Without fused multiply-add, the reader gets the book's numbers.
  Texts compile{"-O2", "-ffp-contract=off"};
  Texts link;
};

ReaderFlags reader_flags(const Texts& flags) {
  ReaderFlags kept;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (flag == "-D" && i + 1 < flags.size()) {
      kept.definitions.push_back(flags[++i]);
    } else if (flag.starts_with("-D")) {
      kept.definitions.push_back(flag.substr(2));
    } else if (flag == "-Xlinker" && i + 1 < flags.size()) {
      kept.link.push_back("-Wl," + flags[++i]);  // CMake would drop a second -Xlinker.
    } else if (flag.starts_with("-fuse-ld=")) {
      continue;  // The reader may lack that linker.
    } else if (starts_with_any(flag, {"-Wl,", "-rdynamic"})) {
      kept.link.push_back(flag);
    } else if (starts_with_any(flag, {"-f", "-O", "-m", "-pthread", "--coverage"})) {
      kept.compile.push_back(flag);
      kept.link.push_back(flag);
    } else if (starts_with_any(flag, {"-W", "-pedantic"}) && !flag.starts_with("-Werror")) {
      // Another compiler has other warnings, which must not stop the reader.
      kept.compile.push_back(flag);
    }
  }
  return kept;
}

class ProjectWriter {
 public:
  ProjectWriter(const Book& book, const Chapter& chapter)
      : config_(book.config), chapter_(chapter), tree_(*chapter.written), resolver_(book.config) {}

  FileSet run() && {
    for (const auto& [path, file] : tree_) files_[path] = file->text;
    while (std::ranges::any_of(
        tree_, [&](const auto& file) { return ascii_lower(file.first).starts_with(support_); }))
      support_ += '_';
    needed_ = resolver_.outside(tree_);
    Texts shared;
    Texts programs;
    for (const WrittenUnit& unit : resolver_.units(tree_)) {
      if (is_source(unit.file->path))
        (unit.file->has_main ? programs : shared).push_back(unit.file->path);
    }
    append(shared, copy_support());
    std::string text = head() + settings();
    if (!shared.empty()) {
      text += "\n" + cmake_command("add_library(shared_code OBJECT ", shared) +
              "link_libraries(shared_code)\n";
    }
    for (const std::string& program : programs)
      text += "\n" + cmake_command("add_executable(", {target_of(program), program});
    files_["CMakeLists.txt"] = text;
    return std::move(files_);
  }

 private:
  [[nodiscard]] std::string copy_of(const std::string& path) const {
    std::string copy = support_;
    for (const fs::path& part :
         (config_.root / path).lexically_normal().lexically_relative(config_.root)) {
      if (!part.empty() && part != ".") copy += "/" + (part == ".." ? "_up" : part.string());
    }
    return copy;
  }

  /// The program may declare a function of the library by itself.
  [[nodiscard]] bool names_any(const std::set<std::string>& names) const {
    return std::ranges::any_of(tree_, [&](const auto& file) {
      const Outline outline = outline_of(file.second->text);
      return std::ranges::any_of(names, [&](const std::string& name) {
        return name != "std" && outline.identifiers.contains(name);
      });
    });
  }

  /// A program that uses the book's library gets it. Gives the copies of its sources.
  Texts copy_support() {
    std::map<fs::path, Outline> library;
    std::set<std::string> names;
    for (const std::string& pattern : config_.cpp.sources) {
      for (const fs::path& source : glob_files(config_.root, pattern)) {
        const Outline& outline = library[source] = outline_of(read_file(config_.root / source));
        names.insert(outline.declared.begin(), outline.declared.end());
      }
    }
    if (needed_.on_disk.empty() && (names.empty() || !names_any(names))) return {};
    Texts sources;
    for (const auto& [source, outline] : library) {
      sources.push_back(copy_of(source));
      needed_.on_disk.insert(source);
      Reach reach = resolver_.follow({}, includes_of(outline), source.parent_path());
      needed_.add_outside(reach);
    }
    for (const std::string& file : needed_.on_disk)
      files_[copy_of(file)] = read_file(config_.root / file);
    return sources;
  }

  [[nodiscard]] std::string head() const {
    const bool has_c =
        std::ranges::any_of(files_, [](const auto& file) { return file.first.ends_with(".c"); });
    return fmt::format(
        "# The program at the end of {}. To build it:\n"
        "#   cmake -B build && cmake --build build\n"
        "cmake_minimum_required(VERSION 3.20)\n"
        "project(program LANGUAGES CXX{})\n\n"
        "set(CMAKE_CXX_STANDARD {})\n"
        "set(CMAKE_CXX_STANDARD_REQUIRED ON)\n"
        "set(CMAKE_CXX_EXTENSIONS {})\n",
        with_control_pictures(chapter_.key, ""), has_c ? " C" : "",
        cmake_standard(config_.cpp.standard),
        config_.cpp.standard.starts_with("gnu") ? "ON" : "OFF");
  }

  [[nodiscard]] std::string settings() const {
    const ReaderFlags flags = reader_flags(flags_);
    return "if(CMAKE_CXX_COMPILER_ID MATCHES \"GNU|Clang\")\n" +
           cmake_command("  add_compile_options(", flags.compile) +
           cmake_command("  add_link_options(", flags.link) + "endif()\n" +
           cmake_command("add_compile_definitions(", flags.definitions) +
           cmake_command("include_directories(", include_folders()) + libraries();
  }

  [[nodiscard]] Texts include_folders() const {
    Texts folders{"."};
    const auto add_if_used = [&](const std::string& folder) {
      const auto next = files_.lower_bound(folder + "/");
      if (next != files_.end() && next->first.starts_with(folder + "/")) add_once(folders, folder);
    };
    for (const std::string& folder : header_folders(config_))
      add_if_used(
          (fs::path(path_from_root(config_.root, folder)) / "").lexically_normal().parent_path());
    for (const std::string& folder : header_folders(config_)) {
      add_if_used(copy_of(folder));
      if (is_system_folder(folder) && needs_libraries()) folders.push_back(folder);
    }
    return folders;
  }

  /// A header of the standard library has neither a folder nor an extension.
  [[nodiscard]] bool needs_libraries() const {
    return std::ranges::any_of(needed_.external, [](const std::string& header) {
      return header.find_first_of("./") != std::string::npos;
    });
  }

  [[nodiscard]] std::string libraries() const {
    std::string text = "find_package(Threads REQUIRED)\nlink_libraries(Threads::Threads)\n";
    if (!needs_libraries()) return text;
    if (!config_.cpp.packages.empty()) {
      text += "find_package(PkgConfig REQUIRED)\n" +
              cmake_command("pkg_check_modules(packages REQUIRED IMPORTED_TARGET ",
                            config_.cpp.packages) +
              "link_libraries(PkgConfig::packages)\n";
    }
    Texts link;
    for (const std::string option : {"-L", "-l"}) {
      for (const std::string& value : option_values(flags_, option)) link.push_back(option + value);
    }
    append(link, expand_response_files(config_.cpp.link, config_.root).flags);
    return text + cmake_command("link_libraries(", link);
  }

  std::string target_of(const fs::path& source) {
    std::string name = source.stem();
    std::ranges::replace_if(
        name, [](char byte) { return !is_ascii_word(byte) && byte != '-'; }, '_');
    while (!targets_.insert(name).second) name += "_program";
    return name;
  }

  const Config& config_;
  const Texts flags_ = expand_response_files(config_.cpp.flags, config_.root).flags;
  const Chapter& chapter_;
  const WrittenTree& tree_;
  IncludeResolver resolver_;
  std::string support_ = "support";  ///< The folder for what is copied.
  Reach needed_;
  /// At first, the names that CMake keeps for itself.
  std::set<std::string> targets_{"shared_code", "all",        "clean",        "help",
                                 "install",     "test",       "package",      "depend",
                                 "preinstall",  "edit_cache", "rebuild_cache"};
  FileSet files_;
};

}  // namespace

FileSet tangle(const Book& book, const Chapter& chapter) {
  return ProjectWriter(book, chapter).run();
}

}  // namespace galley
