#include "galley/base/terminal.hpp"

#include <doctest/doctest.h>

using namespace galley;

TEST_CASE("a line that is written over ends as on a terminal") {
  CHECK(as_on_screen("10\r20\n") == "20\n");
  CHECK(as_on_screen("a\n 5%\r99%\r\nb") == "a\n99%\nb");
  CHECK(as_on_screen("step 1 of 2\rstep 2") == "step 2 of 2");
  CHECK(as_on_screen("19\b\b20") == "20");
  CHECK(as_on_screen("\b\bé1\r中") == "中1");
  CHECK(as_on_screen("working\r\x1b[K\x1b[32mok\x1b[0m") == "ok");
  CHECK(as_on_screen("working\x1b[2K\x1b[1Gok") == "ok");
  CHECK(as_on_screen("10\r2\x1b[") == "20");
  for (const std::string still : {"", "a\r\nb\r\n", "\x1b[31mred\x1b[0m\n\n"})
    CHECK(as_on_screen(still) == still);
}
