#include "galley/toolchain/header_search.hpp"

#include <map>
#include <optional>

#include "galley/base/text.hpp"

namespace galley {
namespace {

struct HeaderName {
  std::string_view name;
  bool quoted = false;
};

std::optional<HeaderName> header_name_at(std::string_view text, std::size_t offset) {
  const std::size_t open = text.find_first_not_of(" \t(", offset);
  if (open == text.npos || !contains("\"<", text[open])) return std::nullopt;
  const std::size_t close = text.find_first_of("\">\n", open + 1);
  if (close == text.npos || text[close] == '\n' || close == open + 1) return std::nullopt;
  return HeaderName{text.substr(open + 1, close - open - 1), text[open] == '"'};
}

/// The header that `__has_include(MACRO)` asks for, where the same file defines MACRO.
std::optional<HeaderName> header_name_by_macro(std::string_view text, std::size_t offset) {
  const std::size_t close = text.find_first_of(")\n", offset);
  const std::string_view call = trim(text.substr(offset, close - offset));
  if (!call.starts_with('(')) return std::nullopt;
  const std::string definition = "define " + std::string(trim(call.substr(1))) + " ";
  const std::size_t found = text.find(definition);
  if (found == std::string_view::npos) return std::nullopt;
  return header_name_at(text, found + definition.size());
}

class InputFinder {
 public:
  InputFinder(const fs::path& root, const std::vector<std::string>& folders)
      : root_(root), folders_(folders) {
    for (const std::string& folder : folders) real_folders_.push_back(real_path(root / folder));
  }

  void add_read(const std::string& file) {
    const auto text = try_read_file(root_ / file);
    if (!text) return add_everywhere(file);  // -MG names a missing header as it was written.
    found_.inputs.insert({Input::Kind::file, file});
    for (std::size_t found = 0; found < folders_.size(); ++found) {
      // GCC names a system header by its real path, where that is shorter.
      for (const std::string& folder : {folders_[found], real_folders_[found]}) {
        const std::string prefix = folder == "." ? "" : folder + "/";
        if (!file.starts_with(prefix) || file[prefix.size()] == '/') continue;
        for (std::size_t earlier = 0; earlier < found; ++earlier) {
          add_candidate(folders_[earlier], std::string_view(file).substr(prefix.size()));
        }
      }
    }
    const std::string folder = fs::path(file).parent_path();
    add_mentions(*text, folder.empty() ? "." : folder);
  }

  /// A quoted name is first looked for beside the file that holds it, in `folder`.
  void add_mentions(std::string_view text, const std::string& folder) {
    if (contains_any(text, {".incbin", ".include "})) found_.includes_by_assembler = true;
    for (const std::string_view word : {"include", "INCLUDE"}) {
      for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
        std::size_t after = at + word.size();
        if (text.substr(after).starts_with("_next")) after += 5;
        // Libraries wrap the test in macros such as FMT_HAS_INCLUDE.
        const bool is_test = at >= 4 && ascii_lower(text.substr(at - 4, 4)) == "has_";
        auto header = header_name_at(text, after);
        if (!header && is_test) header = header_name_by_macro(text, after);
        if (!header) continue;
        if (header->quoted && !folder.empty()) add_candidate(folder, header->name);
        if (is_test) add_everywhere(header->name);
      }
    }
  }

  HeaderInputs take() { return std::move(found_); }

 private:
  void add_everywhere(std::string_view name) {
    for (const std::string& folder : folders_) add_candidate(folder, name);
  }

  /// One missing folder stands for all the headers that could appear in it.
  void add_candidate(const std::string& folder, std::string_view name) {
    const std::string prefix = folder == "." || name.starts_with('/') ? "" : folder + "/";
    for (std::size_t slash = name.find('/', 1); slash != name.npos;
         slash = name.find('/', slash + 1)) {
      const std::string above = prefix + std::string(name.substr(0, slash));
      const auto [known, is_new] = folder_exists_.emplace(above, false);
      if (is_new) known->second = is_folder(root_ / above);
      if (known->second) continue;
      found_.inputs.insert({Input::Kind::path, above});
      return;
    }
    found_.inputs.insert({Input::Kind::file, prefix + std::string(name)});
  }

  const fs::path& root_;
  const std::vector<std::string>& folders_;
  std::vector<std::string> real_folders_;
  std::map<std::string, bool> folder_exists_;
  HeaderInputs found_;
};

}  // namespace

std::vector<std::string> parse_compiler_depfile(std::string_view rule) {
  std::vector<std::string> files(1);
  for (std::size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const std::string_view pair = rule.substr(i, 2);
    if (pair == "\\ " || pair == "\\\t" || pair == "\\#" || pair == "\\:" || pair == "$$") {
      files.back() += rule[++i];
    } else if (pair == "\\\n" || rule[i] == ' ') {
      files.emplace_back();
      if (rule[i] == '\\') ++i;
    } else if (rule[i] == '\n') {
      break;
    } else {
      files.back() += rule[i];
    }
  }
  std::erase(files, "");
  return files;
}

std::vector<std::string> parse_linker_depfile(std::string_view rules) {
  std::vector<std::string> files;
  for (std::string_view line : split_lines(rules)) {
    if (!line.ends_with(':')) continue;
    line.remove_suffix(1);
    files.push_back(replace_all(replace_all(replace_all(line, "\\ ", " "), "\\#", "#"), "$$", "$"));
  }
  return files;
}

HeaderInputs header_inputs(const fs::path& root, const HeaderSearch& search) {
  InputFinder finder(root, search.folders);
  for (const std::string& file : search.read) finder.add_read(file);
  finder.add_mentions(search.generated, "");
  return finder.take();
}

}  // namespace galley
