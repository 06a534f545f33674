// Comes before doctest.h, for snippets and for the runner alike.
#pragma once

// These would make CHECK_THROWS and its kin check nothing.
#ifdef __cpp_exceptions
#undef DOCTEST_CONFIG_NO_EXCEPTIONS
#undef DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS
#endif
