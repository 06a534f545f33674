#include <doctest/doctest.h>

#include <algorithm>

#include "findings.hpp"

namespace galley::testing {
namespace {

Findings check_with_baseline(const TempBook& project, Texts arguments) {
  append(arguments, {"--baseline", "ci/known.txt"});
  return check_examples(project, arguments);
}

TEST_CASE("with a baseline only new faults fail, wherever the known ones move") {
  const TempBook project({{"a.md", fences({"old();", "int n = 1;  // n == 2", "int fine = 1;"})},
                          {"b.hpp", "/// @code\n/// gone();\n/// @endcode\n"}});
  CHECK(check_with_baseline(project, {"."}).faults == "0:missing-file");
  CHECK(check_with_baseline(project, {".", "--update-baseline"}).status == 0);
  const std::string written = project.read("ci/known.txt");
  const auto lines = split_lines(written);
  REQUIRE(lines.size() == 4);
  CHECK(lines[0] == "galley-baseline 1");
  CHECK(lines[1].starts_with("../a.md "));
  CHECK(std::is_sorted(lines.begin() + 1, lines.end()));

  project.write("a.md", replace_all("# Moved\n\n" + project.read("a.md"), "\n", "\r\n"));
  project.write("ci/known.txt", "\xEF\xBB\xBF" + replace_all(written, "\n", "\r\n"));
  const Findings moved = check_with_baseline(project, {"."});
  CHECK(moved.faults == "");
  CHECK(moved.statuses == "known known ran known");
  CHECK(check_with_baseline(project, {"a.md", "--update-baseline"}).faults == "");
  CHECK(project.read("ci/known.txt") == written);

  project.write("a.md", fences({"old();", "old();", "int n = 1;  // n == 3"}));
  const Findings changed = check_with_baseline(project, {"."});
  CHECK(changed.status == 1);
  CHECK(changed.statuses == "known failed failed known");
  CHECK(contains(changed.json, "has changed or is gone"));
  project.edit("b.hpp", "/// @code", "inline void gone() {}\n/// @code");
  const Findings mended = check_with_baseline(project, {"b.hpp"});
  CHECK(mended.status == 0);
  CHECK(mended.faults == "4:baseline-stale");
}

TEST_CASE("format 1 of a baseline keeps its meaning") {
  const TempBook project({{"a.md", fences({"old();"})},
                          {"ci/known.txt", "galley-baseline 1\n../a.md 8a2ab6a1b2105284\n"}});
  CHECK(check_with_baseline(project, {"a.md"}).statuses == "known");
}

TEST_CASE("a damaged or later baseline is refused, and not overwritten") {
  const TempBook project({{"a.md", fences({"old();"})}});
  for (const std::string text : {"", "galley-baseline 2\n", "galley-baseline 1\n=======\n"}) {
    project.write("ci/known.txt", text);
    const Findings found = check_with_baseline(project, {"a.md", "--update-baseline"});
    CHECK(found.status == 2);
    CHECK(found.faults.ends_with(":bad-baseline"));
    CHECK(project.read("ci/known.txt") == text);
  }
  CHECK(check_examples(project, {"a.md", "--update-baseline"}).faults == "0:usage");
  project.write("chapters/b.md", "Text.\n");
  CHECK(check_with_baseline(project, {"--update-baseline"}).faults == "0:usage");
}

TEST_CASE("a baseline hides neither a broken prelude nor what a known failure keeps from running") {
  const TempBook project({{"a.md", fences({"CHECK(false);"})}, {"prelude.hpp", "wrong\n"}});
  CHECK(check_with_baseline(project, {"a.md", "--prelude", "prelude.hpp", "--update-baseline"})
            .status == 1);
  CHECK(check_with_baseline(project, {"a.md", "--link=-lnowhere", "--update-baseline"}).status ==
        1);
  CHECK(project.read("ci/known.txt") == "galley-baseline 1\n");
  project.write("a.md", fences({"REQUIRE(false);"}));
  CHECK(check_with_baseline(project, {"a.md", "--update-baseline"}).status == 0);
  project.write("a.md", fences({"REQUIRE(false);", " continue\nint n = 1;"}));
  CHECK(check_with_baseline(project, {"a.md"}).faults == "4:not-started");
}

}  // namespace
}  // namespace galley::testing
