#pragma once

#include <string_view>

namespace galley::testing {

/// Says that this machine cannot run the rest of a test. Unless a check fails, CTest then shows the
/// test's file as skipped, so give such a test a file of its own.
void skip_because(std::string_view reason);
bool has_skipped();

}  // namespace galley::testing
