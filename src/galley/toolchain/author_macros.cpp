#include "galley/toolchain/author_macros.hpp"

#include <fmt/format.h>

#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

std::string_view leading_name(std::string_view text) {
  std::size_t size = 0;
  while (is_ascii_word(byte_at(text, size))) ++size;
  return text.substr(0, size);
}

bool is_hidden(std::string_view name) { return name != "NDEBUG" && !configures_doctest(name); }

}  // namespace

AuthorMacros parse_author_macros(std::string_view preprocessed, Inputs& inputs) {
  AuthorMacros macros;
  std::string file;  // Empty in the compiler's and the system's own text.
  for (const std::string_view line : split_lines(preprocessed)) {
    const std::size_t open = line.find('"');
    const std::size_t close = line.rfind('"');
    if (line.starts_with("# ") && open < close) {
      // A line marker: `# 1 "FILE" FLAGS`, where the flag 3 means a system header.
      file = line.substr(open + 1, close - open - 1);
      if (is_among(file, {"<built-in>", "/dev/null"}) || line.find('3', close) != line.npos)
        file.clear();
      if (!file.empty() && file[0] != '<' && !file.ends_with('/'))
        inputs.insert({Input::Kind::file, file});
    } else if (line.starts_with("#undef ")) {
      macros.erase(std::string(line.substr(7)));
    } else if (line.starts_with("#define ") && !file.empty() && !line.starts_with("#define _")) {
      std::string definition(trim(line.substr(8)));
      const std::string name(leading_name(definition));
      const std::size_t space = definition.find(' ');
      if (space != definition.npos) definition[space] = '=';
      macros[name] = file[0] == '<' ? "the flag -D" + definition : file + ", which a flag includes";
    }
  }
  return macros;
}

bool configures_doctest(std::string_view name) {
  return name.starts_with("DOCTEST_") && name != "DOCTEST_CONFIG_DISABLE";
}

std::string own_code(const Compiler& compiler, std::string_view file, std::string_view more) {
  std::string hide;
  // GCC says that a macro was defined where it was last restored.
  std::string restore = "#line 1 \"<command-line>\"\n";
  for (const auto& [name, origin] : compiler.macros) {
    if (!is_hidden(name)) continue;
    hide += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
    // Where doctest or the standard library has a macro of that name, such as CHECK, theirs stays.
    restore += fmt::format("#ifndef {0}\n#pragma pop_macro(\"{0}\")\n#endif\n", name);
  }
  // By its full path, since the book's include folders may hold a file of the same name.
  return fmt::format("{}#include \"{}\"\n{}{}", hide, (resource("book") / file).string(), more,
                     restore);
}

CompileJob own_code_job(const Compiler& compiler, std::string_view file,
                        std::vector<std::string> flags_after) {
  CompileJob job{.flags_after = std::move(flags_after)};
  // Clang's precompiled header names its source, and a generated one moves with the book's cache.
  if (compiler.macros.empty()) {
    job.file = resource("book") / file;
  } else {
    job.text = own_code(compiler, file);
  }
  return job;
}

std::optional<std::string> macro_note(const Compiler& compiler, const Location& place) {
  std::string_view rest = place.line_text;
  for (int column = 1; column < place.column; ++column)
    rest.remove_prefix(code_point_at(rest, 0).size);
  const auto found = compiler.macros.find(std::string(leading_name(rest)));
  if (found == compiler.macros.end()) return std::nullopt;
  return fmt::format("`{}` is a macro, from {}", found->first, found->second);
}

}  // namespace galley
