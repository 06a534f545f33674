#include "galley/api/doxygen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/api/constraints.hpp"
#include "galley/api/pages.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"

namespace galley::api {
namespace {

/// Starts each warning; see WARN_FORMAT in assets/Doxyfile.
constexpr std::string_view warning_mark = "galley|";

std::vector<Warning> read_warnings(std::string_view report, const std::string& input) {
  std::vector<Warning> warnings;
  const auto text = replace_all(repair_utf8(report), input + "/", "");
  for (const auto line : split_lines(text)) {
    const auto fields = split(line, '|');
    if (line.starts_with(warning_mark) && fields.size() >= 4) {
      const std::string_view message(fields[3].data(), line.end());
      warnings.push_back(
          {std::string(fields[1]), parse_number<int>(fields[2]).value_or(0),
           std::string(trim(replace_all(replace_all(message, "warning: ", ""), "error: ", "")))});
    } else if (trim(line).empty()) {
      continue;
    } else if (warnings.empty() || line.starts_with("error:") || line.starts_with("warning:")) {
      warnings.push_back({"", 0, std::string(line)});
    } else {
      warnings.back().message += " " + std::string(trim(line));
    }
  }
  return warnings;
}

/// Calls `visit` on each field of a symbol, in the order of a cache entry.
template <class SomeSymbol, class Visit>
void visit_fields(SomeSymbol& symbol, Visit visit) {
  visit(symbol.name, symbol.kind, symbol.address, symbol.parameter_types, symbol.parameters,
        symbol.declared.file, symbol.declared.first_line, symbol.defined.file,
        symbol.defined.first_line, symbol.lacks_comment);
}

std::string cache_entry(const Documentation& documentation) {
  std::vector<std::string> fields;
  const auto write = [&](const auto&... values) {
    (fields.push_back(fmt::to_string(values)), ...);
  };
  write(documentation.symbols.size(), documentation.warnings.size());
  for (const auto& symbol : documentation.symbols) visit_fields(symbol, write);
  for (const auto& [file, line, message] : documentation.warnings) write(file, line, message);
  for (const auto& [path, content] : documentation.pages) write(path, content);
  return pack(fields);
}

void take(std::string& field, std::string& value) { value = std::move(field); }
void take(const std::string& field, bool& value) { value = field == "true"; }
void take(const std::string& field, int& value) { value = std::stoi(field); }

Documentation from_cache_entry(std::string_view entry) {
  std::vector<std::string> fields = unpack(entry);
  Documentation documentation;
  documentation.symbols.resize(std::stoul(fields.at(0)));
  documentation.warnings.resize(std::stoul(fields.at(1)));
  std::size_t next = 2;
  const auto read = [&](auto&... values) { (take(fields.at(next++), values), ...); };
  for (auto& symbol : documentation.symbols) visit_fields(symbol, read);
  for (auto& [file, line, message] : documentation.warnings) read(file, line, message);
  while (next < fields.size()) read(documentation.pages[fields[next++]]);
  return documentation;
}

/// The files that comments name after commands such as \snippet.
FileSet quoted_files(const Sources& sources, const Config& config, Cache& cache) {
  const fs::path& root = config.root;
  FileSet files;
  for (const auto& [path, source] : sources) {
    const std::string_view text = source.text();
    for (auto at = text.find_first_of("\\@"); at != text.npos;
         at = text.find_first_of("\\@", at + 1)) {
      const auto line = text.substr(at + 1, text.find('\n', at) - at - 1);
      if (!starts_with_any(
              line, {"snippet", "include", "dontinclude", "verbinclude", "htmlinclude", "example"}))
        continue;
      const auto name = doxygen_file_argument(line);
      const std::string shown = shown_path(name, root);
      const fs::path file = config.doxyfile.find_example(name).value_or(root / name);
      if (sources.contains(shown) || !cache.file_digest(file)) continue;
      files["quoted/" + shown] = read_file(file);
    }
  }
  return files;
}

std::string project_settings(const Doxyfile& doxyfile) {
  std::string lines;
  const auto add = [&](std::string_view key, const Texts& values) {
    for (const std::string& value : values)
      lines += fmt::format("\n{} += \"{}\"\n", key, replace_all(value, "\"", "\\\""));
  };
  add("ALIASES", doxyfile.aliases);
  add("PREDEFINED", doxyfile.predefined);
  return lines;
}

Documentation document(const fs::path& doxygen, const Sources& sources, const FileSet& settings,
                       bool with_pages, Cache& cache) {
  const TemporaryFolder scratch(cache.scratch());
  const auto folder = fs::canonical(scratch.path());
  make_folder(folder / "input");
  make_folder(folder / "quoted");
  for (const auto& [path, source] : sources)
    write_file(folder / "input" / path, with_bracketed_constraints(source.text()));
  for (const auto& [name, content] : settings) write_file(folder / name, content);

  const std::string input = folder / "input";
  const auto outcome = run_process(
      {{doxygen, "../Doxyfile"}, input, {"LC_ALL=C.UTF-8", "SOURCE_DATE_EPOCH=0", "PWD=" + input}});
  if (!outcome.ok()) {
    throw Fatal("tool-failed", "doxygen " + outcome.describe(), {std::string(trim(outcome.err))});
  }
  // Standard error holds only remarks on settings that this version does not know.
  const auto warnings = try_read_file(folder / "warnings.txt").value_or("");
  Documentation documentation{read_symbols(folder / "xml"), read_warnings(warnings, input), {}};
  if (with_pages) documentation.pages = read_pages(folder / "html", sources, documentation.symbols);
  return documentation;
}

}  // namespace

std::string shown_path(const fs::path& file, const fs::path& root) {
  auto path = (root / file).lexically_normal().lexically_relative(root).generic_string();
  while (path.starts_with("../")) path.erase(0, 3);
  return path;
}

Sources read_sources(const Config& config, Cache& cache, Diagnostics& diagnostics) {
  Sources sources;
  std::map<std::string, fs::path> shown_as;
  for (const auto& entry : config.api.sources) {
    const auto files = cpp_files_of(config.root, entry);
    if (files.empty()) {
      throw Fatal({error_at({.file = "book.toml"}, "api-sources",
                            fmt::format("`{}` in [api] sources names no C++ file", entry),
                            {"give folders, files or globs from the book's root"})});
    }
    for (const auto& file : files) {
      cache.file_digest(config.root / file);  // So that a preview watches it.
      const std::string shown = shown_path(file, config.root);
      const fs::path& first = shown_as.emplace(shown, file).first->second;
      if (real_path(config.root / first) != real_path(config.root / file)) {
        throw Fatal({error_at({.file = "book.toml"}, "api-sources",
                              fmt::format("{} and {} would both be {} in the reference",
                                          first.string(), file.string(), shown),
                              {"leave one out of [api] sources, or rename its folder"})});
      }
      auto decoded = SourceText::decode(file.lexically_normal().generic_string(),
                                        read_file(config.root / file));
      if (auto* source = std::get_if<SourceText>(&decoded)) {
        sources[shown] = std::move(*source);
      } else {
        diagnostics.push_back(std::get<Diagnostic>(decoded));
      }
    }
  }
  return sources;
}

Documentation run_doxygen(const Sources& sources, const Config& config, BuildContext& context,
                          bool with_pages) {
  auto& cache = context.cache;
  const auto doxygen = require_program("doxygen", "doxygen", "make the reference of [api] sources");
  auto key = Key("doxygen").add(cache.program_identity(doxygen));
  for (const auto& [path, source] : sources) key.add(path).add(source.text());
  auto settings = with_pages ? page_settings(config) : FileSet{};
  settings["Doxyfile"].insert(0, read_file(resource("api/Doxyfile")));
  settings["Doxyfile"] += project_settings(config.doxyfile);
  settings.merge(quoted_files(sources, config, cache));
  for (const auto& [name, content] : settings) key.add(name).add(content);
  if (const auto entry = cache.get(key)) return from_cache_entry(*entry);

  context.progress("running Doxygen");
  auto documentation = document(doxygen, sources, settings, with_pages, cache);
  cache.put(key, cache_entry(documentation));
  return documentation;
}

}  // namespace galley::api
