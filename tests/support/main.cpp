#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "support/skip.hpp"

int main(int count, char** arguments) {
  constexpr int skipped = 77;  // The SKIP_RETURN_CODE of tests/CMakeLists.txt.
  const int status = doctest::Context(count, arguments).run();
  return status == 0 && galley::testing::has_skipped() ? skipped : status;
}
