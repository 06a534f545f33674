#include "examples.hpp"

#include <doctest/doctest.h>

#include <array>

#include "galley/base/text.hpp"

namespace galley::testing {
namespace {

Example example_marked(std::string_view info, std::string place) {
  constexpr std::array<std::string_view, 3> words_by_status = {"warns=", "fails=", "stops="};
  for (std::size_t status = 0; status < words_by_status.size(); ++status) {
    const std::size_t at = info.find(words_by_status[status]);
    if (at == std::string_view::npos) continue;
    return {std::move(place), "", std::string(info.substr(at + words_by_status[status].size())),
            static_cast<int>(status)};
  }
  return {std::move(place)};
}

/// Writes the example's files, and gives its commands.
std::string lay_out(const Example& example, const TempBook& book) {
  FileSet files{{"chapters/a.md", ""}};
  std::string path = files.begin()->first;
  std::string commands;
  for (const std::string_view line : split_lines(example.body)) {
    if (line.starts_with("$ ")) {
      commands.append(line.substr(2)).append("\n");
    } else if (line.starts_with("-- ") && line.ends_with(" --")) {
      path = line.substr(3, line.size() - 6);
    } else {
      files[path].append(line).append("\n");
    }
  }
  if (files.size() == 1 && commands.empty()) {
    book.write("example.md", example.body);
    return "galley check --strict example.md";
  }
  for (const auto& [name, content] : files) book.write(name, content);
  return commands.empty() ? "galley check --strict" : commands;
}

}  // namespace

std::vector<Example> examples_in(const fs::path& page) {
  const std::string text = read_file(checkout() / page);
  std::vector<Example> examples;
  std::string closer;
  std::string* body = nullptr;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (!closer.empty()) {
      if (line == closer) closer.clear();
      if (!closer.empty() && body != nullptr) body->append(line).append("\n");
    } else if (line.starts_with("```")) {
      closer = line.substr(0, line.find_first_not_of('`'));
      const std::string_view info = line.substr(closer.size());
      body = info == "text printed" ? &examples.at(examples.size() - 1).printed : nullptr;
      if (!info.starts_with("markdown example")) continue;
      examples.push_back(example_marked(info, page.string() + ":" + std::to_string(number)));
      body = &examples.back().body;
    }
  }
  return examples;
}

void check_example(const Example& example, const TempBook& book) {
  for (const auto& entry : fs::directory_iterator(book.root())) {
    if (entry.path().filename() != ".galley") fs::remove_all(entry.path());
  }
  const std::string script = "PATH=$1:$PATH\n" + lay_out(example, book);
  const Outcome outcome = run_process({{"sh", "-ec", script, "sh", galley_program().parent_path()},
                                       book.root(),
                                       {"GITHUB_ACTIONS="}});
  INFO(example.place, "\n", outcome.err);
  CHECK(outcome.describe() == "exited with status " + std::to_string(example.status));
  if (!example.code.empty()) CHECK(contains(outcome.err, "[" + example.code + "]"));
  CHECK(contains(outcome.err, example.printed));
}

}  // namespace galley::testing
