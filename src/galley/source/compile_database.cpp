#include "galley/source/compile_database.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"
#include "galley/source/book_files.hpp"

namespace galley {
namespace {

struct CompileCommand {
  fs::path folder;
  Texts words;
  std::ptrdiff_t nearness = 0;  ///< The folders that its source shares with the subject.
};

std::vector<CompileCommand> parse_commands(const SourceText& source, const fs::path& folder,
                                           const fs::path& subject) {
  std::vector<CompileCommand> commands;
  const auto refuse = [&](Location where, std::string cause) {
    return Fatal(
        {error_at(std::move(where), "bad-config", "this is not a compile database: " + cause,
                  {"CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"})});
  };
  try {
    for (const auto& entry : nlohmann::json::parse(source.text()).get<nlohmann::json::array_t>()) {
      CompileCommand command{folder / entry.at("directory").get<std::string>()};
      const fs::path file =
          (command.folder / entry.at("file").get<std::string>()).lexically_normal();
      command.words = entry.contains("arguments")
                          ? entry.at("arguments").get<Texts>()
                          : split_shell_words(entry.at("command").get<std::string>());
      command.nearness = std::distance(file.begin(), std::ranges::mismatch(file, subject).in1);
      if (!is_among(file.extension().native(), {".c", ".s", ".S", ".cu", ".m", ".rc"}))
        commands.push_back(std::move(command));
    }
  } catch (const nlohmann::json::parse_error& error) {
    const std::size_t at = std::min(error.byte, source.text().size() + 1) - 1;
    throw refuse(source.locate({at, at}), "its JSON is damaged");
  } catch (const nlohmann::json::exception&) {
    throw refuse({source.path()},
                 "each entry needs `directory`, `file`, and `command` or `arguments`");
  }
  if (commands.empty()) throw refuse({source.path()}, "it lists no C++ source");
  return commands;
}

}  // namespace

void read_compile_database(const fs::path& database, const fs::path& subject, Config& config) {
  const fs::path file = is_folder(database) ? database / "compile_commands.json" : database;
  const std::vector<CompileCommand> commands = parse_commands(
      read_setting_file(config.root, file, "compile database"), file.parent_path(), subject);
  const std::ptrdiff_t nearest = std::ranges::max(commands, {}, &CompileCommand::nearness).nearness;
  Texts flags;
  std::set<std::string> seen;
  std::string standard;
  for (const CompileCommand& command : commands) {
    for (const std::string option : {"-I", "-isystem", "-iquote", "-idirafter"}) {
      for (const std::string& folder : option_values(command.words, option)) {
        const std::string flag = option + (command.folder / folder).lexically_normal().string();
        if (seen.insert(flag).second) flags.push_back(flag);
      }
    }
    if (command.nearness < nearest) continue;
    // As for the compiler, the last of a command's counts.
    const auto last_first = [&](std::string_view option) {
      Texts values = option_values(command.words, option);
      std::ranges::reverse(values);
      return values;
    };
    for (const std::string& macro : last_first("-D")) {
      if (seen.insert(macro.substr(0, macro.find('='))).second) flags.push_back("-D" + macro);
    }
    for (const std::string& name : last_first("-std=")) {
      if (standard.empty() && contains(name, "++")) standard = name;
    }
  }
  // The author's own flags come later, and win.
  config.cpp.flags.insert(config.cpp.flags.begin(), flags.begin(), flags.end());
  if (!config.cpp.standard.empty() || standard.empty()) return;
  config.cpp.standard =
      is_before_cpp17(standard) ? standard.substr(0, standard.rfind('+')) + "+17" : standard;
}

}  // namespace galley
