#include "galley/toolchain/prebuilt.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>

#include "galley/toolchain/compiler_probe.hpp"
#include "galley/toolchain/header_search.hpp"

namespace galley {
namespace {

/// cmake/precompile-prelude.cmake gives the first two. The others leave the prelude as it is,
/// but for the one warning that also sets a macro.
bool has_default_flags(const Compiler& compiler) {
  const auto is_harmless = [](const std::string& flag) {
    return is_among(flag, {"-std=c++20", "-ffp-contract=off"}) ||
           (flag.starts_with("-I") && flag.size() > 2 && flag != "-I-") ||
           (flag.starts_with("-W") && !contains(flag, ',') && flag != "-Wno-deprecated");
  };
  const auto is_set = [](const char* name) { return !environment_variable(name).empty(); };
  return std::ranges::all_of(compiler.flags, is_harmless) &&
         std::ranges::none_of(
             std::array{"CPATH", "CPLUS_INCLUDE_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX"}, is_set);
}

/// By the time of its last change, since a package's files keep an older time of writing.
bool has_changed_since(const fs::path& file, const std::timespec& time) {
  struct stat status {};
  return ::stat(file.c_str(), &status) != 0 || is_before(time, status.st_ctim);
}

/// Whether it reads the same headers as at that time, and none of the book's comes before them.
bool finds_same_headers(const fs::path& root, const Compiler& compiler, const Texts& read,
                        const Inputs& inputs, const std::timespec& time) {
  const auto has_changed = [&](const std::string& file) { return has_changed_since(file, time); };
  const Texts added = option_values(compiler.flags, "-I");
  const auto is_new = [&](const Input& input) {
    const auto holds_it = [&](const fs::path& folder) {
      return input.name.starts_with((folder / "").native());
    };
    return is_file(root / input.name) &&
           (!input.name.starts_with('/') || std::ranges::any_of(added, holds_it) ||
            has_changed(input.name));
  };
  return std::ranges::none_of(read, has_changed) && std::ranges::none_of(inputs, is_new);
}

}  // namespace

bool can_link_prebuilt(const Compiler& compiler, std::string_view folder) {
  const auto changes_layout = [](const std::string& flag) {
    return starts_with_any(
        flag, {"-fsanitize=memory", "-fpack-struct", "-fshort-enums", "-fabi-version"});
  };
  const auto built_for = try_read_file(compiled_resource(folder) / "abi.txt");
  return built_for && compiler.abi == abi_line(*built_for) &&
         std::ranges::none_of(compiler.flags, changes_layout);
}

std::optional<Product> prebuilt_object(Builder& builder, const Compiler& compiler,
                                       std::string_view folder, std::string_view name) {
  // A sanitizer must see how the lab runtime uses the author's objects.
  if (!can_link_prebuilt(compiler, folder) || !option_values(compiler.flags, "-fsanitize=").empty())
    return std::nullopt;
  Product object{.file = compiled_resource(folder) / name};
  object.id = builder.cache().file_digest(*object.file).value_or("");
  if (object.id.empty()) return std::nullopt;

  InputCache& input_cache = builder.input_cache();
  const Key key = Key("prebuilt object").add(object.file->native());
  if (auto known = input_cache.find(key)) {
    object.snapshot = std::move(known->snapshot);
    return object;
  }
  input_cache.begin_work();
  object.snapshot = input_cache.snapshot({{Input::Kind::file, *object.file}});
  input_cache.store(key, object.snapshot, "");
  return object;
}

std::optional<Product> prebuilt_prelude(Builder& builder, const Compiler& compiler,
                                        const fs::path& name, const fs::path& preludes) {
  const fs::path folder = preludes / name.parent_path();
  Product header{.file = folder / "galley-precompiled.gch"};
  struct stat made {};
  if (::stat(header.file->c_str(), &made) != 0 || !has_default_flags(compiler) ||
      try_read_file(folder / "compiler.txt") != real_path(compiler.program).native() ||
      has_changed_since(compiler.program, made.st_mtim))
    return std::nullopt;

  InputCache& input_cache = builder.input_cache();
  Key key("prebuilt prelude");
  key.add(compiler.identity).add(folder.native()).add(std::to_string(made.st_mtime));
  if (auto known = input_cache.find(key)) {
    header.snapshot = std::move(known->snapshot);
    return header;
  }
  input_cache.begin_work();
  const Texts read = parse_compiler_depfile(try_read_file(folder / "headers.d").value_or(""));
  const Inputs inputs = header_inputs(builder.root(), {compiler.folders, read}).inputs;
  header.snapshot = input_cache.snapshot(inputs);
  // It names its headers by their paths, so it is of no use to a Galley that has been moved.
  if (!is_among((resource("book") / name).native(), read) ||
      !finds_same_headers(builder.root(), compiler, read, inputs, made.st_mtim))
    return std::nullopt;
  input_cache.store(key, header.snapshot, "");
  return header;
}

}  // namespace galley
