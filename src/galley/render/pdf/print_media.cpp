#include "galley/render/pdf/print_media.hpp"

#include <algorithm>

#include "galley/base/text.hpp"

namespace galley {

std::string as_if_printing(std::string_view css) {
  constexpr std::string_view rule = "@media";
  std::string result;
  for (auto at = css.find(rule); at != std::string_view::npos; at = css.find(rule)) {
    const std::size_t end =
        std::min(css.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789 \t\r\n,():<=>.-",
                                       at + rule.size()),
                 css.size());
    const std::string_view queries = css.substr(at, end - at);
    result.append(css.substr(0, at));
    css.remove_prefix(end);
    // Without a block after it, it is part of a comment, a string or an address.
    result += css.starts_with('{')
                  ? replace_all(replace_all(queries, "print", "all"), "screen", "speech")
                  : std::string(queries);
  }
  return result.append(css);
}

}  // namespace galley
