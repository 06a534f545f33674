#pragma once

#include <string>
#include <string_view>

namespace galley {

/// A style sheet whose `@media print` rules always hold, and whose `@media screen` rules never do.
/// Scripts run before Chromium turns to print, and must measure what will be printed.
std::string as_if_printing(std::string_view css);

}  // namespace galley
