#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "findings.hpp"

namespace galley::testing {
namespace {

constexpr std::string_view adder = R"(#include <iostream>
#include <string>
long book = 0;  // A program from a file has none of Galley's names.
int main(int argc, char** argv) {
  for (int i = 0; i < argc && argc > 1; ++i) std::cout << "[" << argv[i] << "]";
  for (long each; std::cin >> each;) book += each;
  std::cout << book << "\n";
  return book < 0 ? 2 : 0;
}
)";

std::string block(std::string_view words, std::string_view text = "") {
  return fmt::format("```{}\n{}{}```\n", words, text, text.empty() ? "" : "\n");
}

std::string runs_in(const Findings& findings) {
  const auto counts = nlohmann::json::parse(findings.json)["snippets"];
  return fmt::format("{} executed, {} cached", counts["executed"].get<int>(),
                     counts["cached"].get<int>());
}

TEST_CASE("each input is a run of its own, which alone runs again when it changes") {
  const TempBook book(
      {{"chapters/add.cpp", std::string(adder)},
       {"data/a.in",
        "\xEF\xBB\xBF"
        "10\r\n20"},
       {"chapters/a.ans", "30\r\n"},
       {"chapters/a.md", block("cpp file=add.cpp run") + "## Samples\n" + block("input", "1 2") +
                             block("output", "3") + block("input file=data/a.in") +
                             block("output file=a.ans") +
                             block("input exit=2 args=\"-n 'a $b'\"", "-1") +
                             block("output", "[add][-n][a $b]-1")}});
  Findings findings = check_examples(book, {});
  CHECK(findings.faults == "");
  CHECK(findings.statuses == "ran");
  CHECK(runs_in(findings) == "3 executed, 0 cached");

  book.write("data/a.in", "10 21");
  findings = check_examples(book, {});
  CHECK(findings.faults == "1:output-mismatch");
  CHECK(findings.statuses == "failed");
  CHECK(runs_in(findings) == "1 executed, 2 cached");
  CHECK(book.galley({"fix"}).ok());
  CHECK(book.read("chapters/a.ans") == "31\r\n");

  book.edit("chapters/a.md", "exit=2", "exit=3");
  findings = check_examples(book, {});
  CHECK(findings.faults == "1:exit-status");
  CHECK(contains(findings.json, "exited with status 2, not 3"));
  CHECK(contains(findings.json, "with the input at chapters/a.md:14"));

  book.edit("chapters/add.cpp", "book += each", "book += eahc");
  findings = check_examples(book, {});
  CHECK(findings.faults == "6:compile-error");
  CHECK(contains(findings.json, "chapters/add.cpp"));
}

TEST_CASE("a plain snippet takes input and arguments, also where it borrows") {
  const TempBook book(
      {{"chapters/a.md", block("cpp", "int scale = 2;") +
                             block("cpp args=7",
                                   "int n = 0;\nstd::cin >> n;\nbook::value(\"scale\", scale);\n"
                                   "std::cout << n * scale << argv[argc - 1];") +
                             block("output", "07") + block("input", "1") + block("output", "27") +
                             block("input", "2") + block("output", "47") +
                             block("cpp exit=2", "int main() { return scale; }") +
                             block("cpp exit=2", "int main() { return 0; }") +
                             block("cpp", "std::cout << n;")}});
  const Findings findings = check_examples(book, {});
  CHECK(findings.faults == "28:exit-status 32:compile-error");
  CHECK(contains(findings.json, "cannot be run again"));
}

TEST_CASE("a quote in the arguments must be closed") {
  const TempBook book(
      {{"chapters/a.md", block(R"(cpp args="it's here")", "std::cout << argc;") +
                             block(R"(cpp args="'it is' here")", "std::cout << argc;") +
                             block("output", "3")}});
  CHECK(check_examples(book, {}).faults == "1:fence-syntax");
}

TEST_CASE("in an answer file three dots are three dots, and it cannot be the input") {
  const TempBook book({{"chapters/grid.ans", "#...#\n...\n"},
                       {"chapters/a.md", block("cpp", R"(std::cout << "#.X...#\n...\n";)") +
                                             block("output file=grid.ans")}});
  CHECK(check_examples(book, {}).faults == "1:output-mismatch");
  CHECK(book.galley({"fix"}).ok());
  CHECK(book.read("chapters/grid.ans") == "#.X...#\n...\n");
  book.write("chapters/a.md", block("cpp run") + block("input file=grid.ans") +
                                  block("output file=grid.ans") + block("inptu", "1"));
  CHECK(check_examples(book, {}).faults == "5:output-not-run 7:unknown-language");
}

TEST_CASE("a picture that no browser shows, or that a translation drops, gets a warning") {
  const TempBook book(
      {{"book.toml", "translations = ['zh']\n"},
       {"chapters/old.ppm", "P3 1 1 1 0 0 0"},
       {"chapters/a.md", block("cpp hide stdout=a.pgm", R"(std::cout << "P2 1 1 1 0";)") +
                             "![](a.png) ![](old.ppm)\n"},
       {"chapters/a.zh.md", "甲\n"}});
  CHECK(check_examples(book, {}).faults == "4:bad-picture 1:translation-lacks-figure");
}

TEST_CASE("two runs cannot publish two values under one name") {
  const TempBook book(
      {{"chapters/a.md", block("cpp run", "int n = 0;\nstd::cin >> n;\nbook::value(\"n\", n);") +
                             block("input", "1") + block("input", "2")}});
  CHECK(check_examples(book, {}).faults == "4:duplicate-name");
}

TEST_CASE("an input that nothing reads is only shown, with a warning") {
  const TempBook book(
      {{"chapters/a.md", block("input", "first") + block("cpp", "std::cout << 1;") +
                             block("output", "1") + block("input", "no output") +
                             block("input mine", "own word") + block("input ignore", "said so")}});
  const Findings findings = check_examples(book, {});
  CHECK(findings.status == 0);
  CHECK(findings.faults == "1:input-not-run 10:input-not-run 13:input-not-run");
}

TEST_CASE("a missing file is an error at the fence that names it") {
  const TempBook book(
      {{"chapters/add.cpp", std::string(adder)},
       {"chapters/a.md", block("cpp file=none.cpp run") + block("cpp file=add.cpp run") +
                             block("input file=none.in") + block("output", "1") +
                             block("cpp file=add.cpp run") + block("input", "1") +
                             block("output file=none.ans") + block("input fiel=a.in")}});
  CHECK(check_examples(book, {}).faults ==
        "1:missing-file 5:missing-file 15:missing-file 17:unknown-fence-word");
}

}  // namespace
}  // namespace galley::testing
