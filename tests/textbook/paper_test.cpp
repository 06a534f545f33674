#include <doctest/doctest.h>

#include <cstdlib>

#include "support/printed.hpp"

namespace galley::testing {
namespace {

/// Prints a book of the checkout, from the checkout's cache.
void print_into(const TempBook& folder, const std::string& book) {
  const Outcome built = folder.galley({"build", checkout() / book, "--format", "pdf", "--out",
                                       "out", "--cache", checkout() / ".galley"});
  REQUIRE_MESSAGE(built.ok(), built.err);
}

}  // namespace

// Minutes of work, so `.ci/full whole_site` asks for it.
TEST_CASE("both editions fill their pages, keep output with its code, and speak of paper" *
          doctest::skip(std::getenv("GALLEY_WHOLE_SITE") == nullptr)) {
  const TempBook folder;
  print_into(folder, ".");
  const Printed english(folder.read("out/book.pdf"));
  CHECK(english.faults() == "");
  CHECK(contains(english.text(1), "The Galley maintainers"));
  CHECK(contains(english.text(1), "Licence: MIT"));
  CHECK(contains(english.text(), "lab on p. "));
  CHECK_FALSE(contains_any(english.text(), {"(try)", "p. 0", "Slow motion"}));

  const Printed chinese(folder.read("out/zh/book.pdf"));
  CHECK(chinese.faults() == "");
  CHECK(contains(chinese.text(1), "许可协议"));
  CHECK_FALSE(contains_any(chinese.text(), {"第 0", "(p. "}));
}

TEST_CASE("the example books fill their pages too") {
  for (const std::string book : {"examples/ray-tracer", "examples/solvers"}) {
    CAPTURE(book);
    const TempBook folder;
    print_into(folder, book);
    CHECK(Printed(folder.read("out/book.pdf")).faults() == "");
  }
}

}  // namespace galley::testing
