#pragma once

#include <string>
#include <string_view>

namespace galley::figure {

/// A formatted number as prose sets it: "-1.5e+08" becomes "−1.5×10⁸", and "inf" becomes "∞". The
/// words that `format` has around its field stay as they are.
std::string as_in_prose(std::string_view number, std::string_view format);

}  // namespace galley::figure
