#include <doctest/doctest.h>

#include <regex>
#include <string>
#include <utility>

#include "textbook.hpp"

namespace galley::testing {
namespace {

/// What a shell command prints, which must succeed without a warning.
std::string output_of(const std::string& command, const fs::path& folder) {
  const Outcome outcome = run_process({{"sh", "-ec", command}, folder});
  INFO(command, "\n", outcome.err);
  REQUIRE(outcome.ok());
  CHECK(!contains(outcome.err, "warning"));
  return outcome.out;
}

TEST_CASE("the engine of each chapter builds with CMake alone, and draws the book's picture") {
  const TempBook reader;
  for (const auto& each : {std::pair<std::string, std::string>{"05-discs", "break.svg"},
                           {"06-rotation", "rod.svg"},
                           {"07-polygons", "heap.svg"},
                           {"08-friction", "dominoes.svg"},
                           {"09-stacks", "pyramid.svg"}}) {
    const std::string& chapter = each.first;
    CAPTURE(chapter);
    const fs::path folder = reader.root() / chapter;
    const Outcome tangled =
        reader.galley({"tangle", chapter, "--out", folder}, {"GALLEY_BOOK=" + checkout().string()});
    REQUIRE_MESSAGE(tangled.ok(), tangled.err);
    CHECK(!fs::exists(folder / "support"));  // It would hold what the engine took from src/.
    CHECK(!contains(read_file(folder / "CMakeLists.txt"), "box2d"));

    const std::string picture =
        output_of("cmake -B build -G Ninja >&2; cmake --build build >&2; build/main", folder);
    CHECK(contains(picture, "<polygon"));
    CHECK(picture == download_of(chapter, each.second));

    // Of the mathematical library, only sqrt is rounded alike on every machine.
    const std::string needed = output_of("nm -u --with-symbol-versions build/main", folder);
    const std::regex inexact(
        R"( (a?(sin|cos|tan)h?|sincos|atan2|exp\w*|log\w*|pow|hypot|cbrt)f?@)");
    CHECK(contains(needed, " __libc_start_main@"));
    CHECK_MESSAGE(!std::regex_search(needed, inexact), needed);
  }
}

}  // namespace
}  // namespace galley::testing
