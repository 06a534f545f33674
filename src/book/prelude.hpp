// What every snippet sees without an #include. Each header here is parsed for each chapter, so the
// other standard headers are added only to the code that names something from them.
#ifndef GALLEY_BOOK_PRELUDE_HPP
#define GALLEY_BOOK_PRELUDE_HPP

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <limits>
#include <numeric>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "runner/doctest_config.hpp"

#include <doctest/doctest.h>

#ifndef DOCTEST_ASSERT_IMPLEMENT_1
#error a file that the flags include has read doctest.h with DOCTEST_CONFIG_DISABLE, so CHECK would check nothing
#endif
#ifdef DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS
#undef DOCTEST_EXCEPTION_EMPTY_FUNC
#define DOCTEST_EXCEPTION_EMPTY_FUNC \
  DOCTEST_FAIL_CHECK("this check needs exceptions, and the flags turn them off")
#endif

#include "book.hpp"
#include "runner/case.hpp"
#include "runner/example.hpp"

#endif
