#include "galley/api/doxygen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "galley/api/definition.hpp"
#include "galley/api/pages.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"

namespace galley::api {
namespace {

/// Starts each warning; see WARN_FORMAT in assets/Doxyfile.
constexpr std::string_view warning_mark = "galley|";

bool is_code(const fs::path& file) {
  constexpr std::string_view extensions = " .c .cc .cpp .cxx .c++ .cppm .ixx .dox ";
  return is_header(file.string()) ||
         extensions.find(" " + file.extension().string() + " ") != std::string_view::npos;
}

std::vector<fs::path> files_of(const fs::path& root, const std::string& entry) {
  std::error_code unusable;
  if (fs::is_regular_file(root / entry, unusable)) return {entry};
  std::vector<fs::path> files;
  if (fs::is_directory(root / entry, unusable)) {
    for (const auto& file : glob_files(root / entry, "**/*")) files.push_back(entry / file);
  } else {
    files = glob_files(root, entry);
  }
  std::erase_if(files, [](const fs::path& file) { return !is_code(file); });
  return files;
}

std::vector<Warning> read_warnings(std::string_view report, const std::string& input) {
  std::vector<Warning> warnings;
  const auto text = replace_all(repair_utf8(report), input + "/", "");
  for (const auto line : split_lines(text)) {
    const auto fields = split(line, '|');
    if (line.starts_with(warning_mark) && fields.size() >= 4) {
      Warning warning{std::string(fields[1]), 0, std::string(fields[3].data(), line.end())};
      std::from_chars(fields[2].data(), fields[2].data() + fields[2].size(), warning.line);
      warning.message =
          trim(replace_all(replace_all(warning.message, "warning: ", ""), "error: ", ""));
      warnings.push_back(warning);
    } else if (line.find("has become obsolete") != std::string_view::npos ||
               line.find("To avoid this warning") != std::string_view::npos || trim(line).empty()) {
      continue;  // A newer Doxygen on a setting of ours.
    } else if (warnings.empty() || line.starts_with("error:") || line.starts_with("warning:")) {
      warnings.push_back({"", 0, std::string(line)});
    } else {
      warnings.back().message += " " + std::string(trim(line));
    }
  }
  return warnings;
}

/// A cache entry is a row of fields, each after its length.
class Fields {
 public:
  Fields() = default;
  explicit Fields(std::string bytes) : bytes_(std::move(bytes)) {}

  template <class... Values>
  void write(const Values&... values) {
    for (const auto& field : {fmt::to_string(values)...}) {
      bytes_ += std::to_string(field.size()) + ":" + field;
    }
  }
  template <class... Values>
  void read(Values&... values) {
    (convert(next(), values), ...);
  }
  [[nodiscard]] bool at_end() const { return at_ == bytes_.size(); }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string_view next() {
    const auto colon = bytes_.find(':', at_);
    std::size_t size = 0;
    std::from_chars(bytes_.data() + at_, bytes_.data() + colon, size);
    at_ = colon + 1 + size;
    return std::string_view(bytes_).substr(colon + 1, size);
  }
  static void convert(std::string_view field, std::string& value) { value = field; }
  static void convert(std::string_view field, bool& value) { value = field == "true"; }
  static void convert(std::string_view field, int& value) {
    std::from_chars(field.data(), field.data() + field.size(), value);
  }

  std::string bytes_;
  std::size_t at_ = 0;
};

template <class SomeSymbol, class Visit>
void visit_fields(SomeSymbol& symbol, Visit visit) {
  visit(symbol.name, symbol.kind, symbol.address, symbol.parameter_types, symbol.parameters,
        symbol.declared.file, symbol.declared.first_line, symbol.defined.file,
        symbol.defined.first_line, symbol.lacks_comment);
}

std::string pack(const Documentation& documentation) {
  Fields fields;
  fields.write(documentation.symbols.size(), documentation.warnings.size());
  for (const auto& symbol : documentation.symbols) {
    visit_fields(symbol, [&](const auto&... values) { fields.write(values...); });
  }
  for (const auto& [file, line, message] : documentation.warnings)
    fields.write(file, line, message);
  for (const auto& [path, content] : documentation.pages) fields.write(path, content);
  return fields.bytes();
}

Documentation unpack(std::string bytes) {
  Fields fields(std::move(bytes));
  int symbols = 0;
  int warnings = 0;
  fields.read(symbols, warnings);
  Documentation documentation;
  documentation.symbols.resize(static_cast<std::size_t>(symbols));
  documentation.warnings.resize(static_cast<std::size_t>(warnings));
  for (auto& symbol : documentation.symbols) {
    visit_fields(symbol, [&](auto&... values) { fields.read(values...); });
  }
  for (auto& [file, line, message] : documentation.warnings) fields.read(file, line, message);
  while (!fields.at_end()) {
    std::string path;
    fields.read(path);
    fields.read(documentation.pages[path]);
  }
  return documentation;
}

Documentation document(const fs::path& doxygen, const Sources& sources, const FileSet& settings,
                       bool with_pages, Cache& cache) {
  const TemporaryFolder scratch(cache.scratch());
  const auto folder = fs::canonical(scratch.path());
  make_folder(folder / "input");
  for (const auto& [path, source] : sources)
    write_file(folder / "input" / path, with_bracketed_constraints(source.text()));
  for (const auto& [name, content] : settings) write_file(folder / name, content);

  Command command;
  command.arguments = {doxygen.string(), "../Doxyfile"};
  command.directory = folder / "input";
  command.environment = {"LC_ALL=C.UTF-8", "SOURCE_DATE_EPOCH=0",
                         "PWD=" + command.directory.string()};
  const auto outcome = run_process(command);
  if (!outcome.ok()) {
    throw Fatal("tool-failed", "doxygen " + outcome.describe(), {std::string(trim(outcome.err))});
  }
  Documentation documentation{
      read_symbols(folder / "xml"), read_warnings(outcome.err, command.directory.string()), {}};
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
  for (const auto& entry : config.api.sources) {
    const auto files = files_of(config.root, entry);
    if (files.empty()) {
      throw Fatal({error_at({.file = "book.toml"}, "api-sources",
                            fmt::format("`{}` in [api] sources names no C++ file", entry),
                            {"give folders, files or globs from the book's root"})});
    }
    for (const auto& file : files) {
      cache.file_digest(config.root / file);  // So that a preview watches it.
      auto decoded = SourceText::decode(file.lexically_normal().generic_string(),
                                        read_file(config.root / file));
      if (auto* source = std::get_if<SourceText>(&decoded)) {
        sources[shown_path(file, config.root)] = std::move(*source);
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
  for (const auto& [name, content] : settings) key.add(name).add(content);
  if (auto packed = cache.get(key)) return unpack(std::move(*packed));

  context.progress("running Doxygen");
  auto documentation = document(doxygen, sources, settings, with_pages, cache);
  cache.put(key, pack(documentation));
  return documentation;
}

}  // namespace galley::api
