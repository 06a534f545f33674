// Comes before doctest.h, for snippets and for the runner alike.
#pragma once
#pragma GCC system_header  // -pedantic objects to __COUNTER__.

// With newer compilers doctest names its cases by line, and `#line` gives two cases the same line.
#ifndef DOCTEST_COUNTER
#define DOCTEST_COUNTER __COUNTER__
#endif

// These would make CHECK_THROWS and its kin check nothing.
#ifdef __cpp_exceptions
#undef DOCTEST_CONFIG_NO_EXCEPTIONS
#undef DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS
#endif
