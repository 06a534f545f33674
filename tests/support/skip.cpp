#include "support/skip.hpp"

#include <fmt/format.h>

namespace galley::testing {
namespace {

bool any_test_skipped = false;

}  // namespace

void skip_because(std::string_view reason) {
  fmt::print("skipped: {}\n", reason);
  any_test_skipped = true;
}

bool has_skipped() { return any_test_skipped; }

}  // namespace galley::testing
