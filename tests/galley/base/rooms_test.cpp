// Holds the includes of src/galley to the table of rooms in docs/architecture.md.
#include <doctest/doctest.h>

#include <map>

#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

/// By room, the rooms and single headers that it may include.
using IncludeRule = std::map<std::string, Texts>;

IncludeRule documented_rule() {
  constexpr std::size_t common_rooms = 3;
  const std::string page = read_file(checkout() / "docs/architecture.md");
  IncludeRule rule;
  Texts common;
  for (const std::string_view line : split_lines(page)) {
    const auto cells = split(line, '|');
    if (cells.size() != 7 || !cells[1].starts_with(" `")) continue;
    const std::string room(split(cells[1], '`')[1]);
    if (common.size() < common_rooms) common.push_back(room);
    Texts& allowed = rule[room] = common;
    allowed.push_back(room);
    const auto named = split(cells[4], '`');
    for (std::size_t i = 1; i < named.size(); i += 2) allowed.emplace_back(named[i]);
  }
  return rule;
}

std::string breaches(const fs::path& folder, const IncludeRule& rule) {
  std::string found;
  for (const fs::path& file : glob_files(folder, "*/**/*.[ch]pp")) {
    const Texts allowed = value_in(rule, file.begin()->string());
    const std::string text = read_file(folder / file);
    for (std::string_view line : split_lines(text)) {
      if (!take_prefix(line, "#include \"") && !line.starts_with("#include <galley/")) continue;
      take_prefix(line, "galley/");
      const std::string_view header = split(line, '"')[0];
      if (is_among(header, allowed) || is_among(split(header, '/')[0], allowed)) continue;
      found += file.string() + " includes " + std::string(header) + "\n";
    }
  }
  return found;
}

TEST_CASE("each room includes only what the manual allows it") {
  const fs::path source = checkout() / "src/galley";
  const IncludeRule rule = documented_rule();
  CHECK(breaches(source, rule) == "");
  for (const fs::path& entry : entries_of(source)) {
    if (is_folder(entry)) CHECK_MESSAGE(rule.contains(entry.filename()), entry.string());
  }
}

TEST_CASE("an include that goes up, or to another room's private header, is found") {
  const TempBook source({{"base/a.hpp", "#include \"galley/value/data.hpp\"\n"},
                         {"lab/b.cpp",
                          "#include \"galley/run/run.hpp\"\n"
                          "#include \"galley/run/plan.hpp\"\n"},
                         {"source/markdown/c.cpp", "#include \"../../run/run.hpp\"\n"}});
  CHECK(breaches(source.root(), documented_rule()) ==
        "base/a.hpp includes value/data.hpp\n"
        "lab/b.cpp includes run/plan.hpp\n"
        "source/markdown/c.cpp includes ../../run/run.hpp\n");
}

}  // namespace
}  // namespace galley::testing
