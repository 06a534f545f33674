#pragma once

#include <array>
#include <charconv>
#include <string>
#include <string_view>

namespace galley {

/// Enough significant digits to tell any two doubles apart.
inline constexpr int double_digits = 17;

/// `digits` × 10^`exponent`, with a sign.
struct Decimal {
  bool negative = false;
  std::string digits = "0";
  int exponent = 0;
};

/// Reads "-1.25e+03" and the like, which must be well formed.
Decimal parse_decimal(std::string_view text);

/// What a finite floating value means: the shortest decimal that reads back as it in its own type.
template <typename Floating>
Decimal shortest_decimal(Floating value) {
  std::array<char, 64> text{};
  const char* end =
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific)
          .ptr;
  return parse_decimal({text.data(), static_cast<std::size_t>(end - text.data())});
}

/// The power of ten of the first digit.
int leading_exponent(const Decimal& decimal);
/// Drops trailing zeros, but none whose place is 10^`exponent` or more.
Decimal without_zeros_past(Decimal decimal, int exponent);

/// Every digit, without an exponent: "0.00125", "1300".
std::string fixed_text(const Decimal& decimal);

/// As `fixed_text`, but with an exponent where that would need many zeros: "1.25e-07".
std::string general_text(const Decimal& decimal);

}  // namespace galley
