// doctest's everyday macros for the lab runtime, which has no doctest. A failed check is reported
// with the lab's result, a failed requirement ends the run, and test cases are compiled but not
// run.
#pragma once

// Makes a chapter's own `#include <doctest/doctest.h>` harmless.
#define DOCTEST_LIBRARY_INCLUDED

/// The lab's own code, which Galley generates.
void galley_lab();

namespace book::lab {

void check_failed(const char* check, bool fatal);

}  // namespace book::lab

namespace doctest {

class Approx {
 public:
  explicit Approx(double value) : value_(value) {}

  Approx& epsilon(double relative) { return epsilon_ = relative, *this; }
  Approx& scale(double size) { return scale_ = size, *this; }

  friend bool operator==(double other, const Approx& self) {
    const double larger = __builtin_fmax(__builtin_fabs(other), __builtin_fabs(self.value_));
    return __builtin_fabs(other - self.value_) < self.epsilon_ * (self.scale_ + larger);
  }
  friend bool operator<=(double a, const Approx& b) { return a < b.value_ || a == b; }
  friend bool operator>=(double a, const Approx& b) { return a > b.value_ || a == b; }
  friend bool operator<(double a, const Approx& b) { return !(a >= b) && a == a; }
  friend bool operator>(double a, const Approx& b) { return !(a <= b) && a == a; }
  friend bool operator<=(const Approx& a, double b) { return b >= a; }
  friend bool operator>=(const Approx& a, double b) { return b <= a; }
  friend bool operator<(const Approx& a, double b) { return b > a; }
  friend bool operator>(const Approx& a, double b) { return b < a; }

 private:
  double value_;
  double epsilon_ = 100 * static_cast<double>(__FLT_EPSILON__);
  double scale_ = 1;
};

}  // namespace doctest

#define BOOK_LAB_CHECK(text, fatal, ...) \
  ((__VA_ARGS__) ? void() : ::book::lab::check_failed(text, fatal))
#define BOOK_LAB_COMPARE(name, fatal, a, op, b) \
  BOOK_LAB_CHECK(name "(" #a " " #op " " #b ")", fatal, (a)op(b))
#define BOOK_LAB_JOIN_NOW(a, b) a##b
#define BOOK_LAB_JOIN(a, b) BOOK_LAB_JOIN_NOW(a, b)

#define CHECK(...) BOOK_LAB_CHECK("CHECK(" #__VA_ARGS__ ")", false, __VA_ARGS__)
#define CHECK_FALSE(...) BOOK_LAB_CHECK("CHECK_FALSE(" #__VA_ARGS__ ")", false, !(__VA_ARGS__))
#define CHECK_MESSAGE(condition, ...) CHECK(condition)
#define CHECK_FALSE_MESSAGE(condition, ...) CHECK_FALSE(condition)
#define CHECK_EQ(a, b) BOOK_LAB_COMPARE("CHECK", false, a, ==, b)
#define CHECK_NE(a, b) BOOK_LAB_COMPARE("CHECK", false, a, !=, b)
#define CHECK_LT(a, b) BOOK_LAB_COMPARE("CHECK", false, a, <, b)
#define CHECK_LE(a, b) BOOK_LAB_COMPARE("CHECK", false, a, <=, b)
#define CHECK_GT(a, b) BOOK_LAB_COMPARE("CHECK", false, a, >, b)
#define CHECK_GE(a, b) BOOK_LAB_COMPARE("CHECK", false, a, >=, b)
#define FAIL_CHECK(...) ::book::lab::check_failed("FAIL_CHECK(" #__VA_ARGS__ ")", false)

#define REQUIRE(...) BOOK_LAB_CHECK("REQUIRE(" #__VA_ARGS__ ")", true, __VA_ARGS__)
#define REQUIRE_FALSE(...) BOOK_LAB_CHECK("REQUIRE_FALSE(" #__VA_ARGS__ ")", true, !(__VA_ARGS__))
#define REQUIRE_MESSAGE(condition, ...) REQUIRE(condition)
#define REQUIRE_FALSE_MESSAGE(condition, ...) REQUIRE_FALSE(condition)
#define REQUIRE_EQ(a, b) BOOK_LAB_COMPARE("REQUIRE", true, a, ==, b)
#define REQUIRE_NE(a, b) BOOK_LAB_COMPARE("REQUIRE", true, a, !=, b)
#define REQUIRE_LT(a, b) BOOK_LAB_COMPARE("REQUIRE", true, a, <, b)
#define REQUIRE_LE(a, b) BOOK_LAB_COMPARE("REQUIRE", true, a, <=, b)
#define REQUIRE_GT(a, b) BOOK_LAB_COMPARE("REQUIRE", true, a, >, b)
#define REQUIRE_GE(a, b) BOOK_LAB_COMPARE("REQUIRE", true, a, >=, b)
#define FAIL(...) ::book::lab::check_failed("FAIL(" #__VA_ARGS__ ")", true)

#define WARN(...) void(__VA_ARGS__)
#define CHECK_NOTHROW(...) void(__VA_ARGS__)
#define REQUIRE_NOTHROW(...) void(__VA_ARGS__)
#define INFO(...) void()
#define CAPTURE(...) void()
#define MESSAGE(...) void()

// WebAssembly cannot catch, so these are left to the lab's run under doctest.
#define CHECK_THROWS(...) void()
#define CHECK_THROWS_AS(...) void()
#define CHECK_THROWS_WITH(...) void()
#define CHECK_THROWS_WITH_AS(...) void()
#define REQUIRE_THROWS(...) void()
#define REQUIRE_THROWS_AS(...) void()
#define REQUIRE_THROWS_WITH(...) void()
#define REQUIRE_THROWS_WITH_AS(...) void()

#define TEST_CASE(...) [[maybe_unused]] static void BOOK_LAB_JOIN(book_lab_case_, __COUNTER__)()
#define TEST_SUITE(...) namespace BOOK_LAB_JOIN(book_lab_suite_, __COUNTER__)
#define SUBCASE(...) if (true)
