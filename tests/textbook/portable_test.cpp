#include <doctest/doctest.h>

#include "support/skip.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("--portable refuses the decimal of the spring's position that depends on fusing") {
  const TempBook book(FileSet{{"spring.md", R"(# A spring

```cpp
const double h = 1.0 / 120;
double x = 1, v = 0;
for (int step = 0; step < 1320; ++step) {
  v -= h * 4 * x;
  x += h * v;
}
book::value("x", x, "m");
```

To all its digits the position is [−0.999882654659678 m](=x).
With one fewer it is [−0.99988265465968 m](=x).
)"}});
  const Outcome outcome = book.galley({"check", "--portable", "spring.md"});
  INFO(outcome.err);
  CHECK(contains(outcome.err, "ran: clang++ -O2\n"));
  const bool can_fuse = contains(outcome.err, "ran: g++ -O2 with fused multiply-add");
  CHECK(contains(outcome.err, "not run: ") == !can_fuse);
  CHECK(outcome.status == (can_fuse ? 1 : 0));
  CHECK(lines_and_codes(outcome) == (can_fuse ? "13:claim-not-portable" : ""));
  CHECK(contains(outcome.err, "14 significant digits are safe") == can_fuse);
  if (!can_fuse) skip_because("this processor has no fused multiply-add");
}
