#include "galley/model/result_comment.hpp"

#include <algorithm>

namespace galley {

bool StatedValue::is_literal() const {
  return kind != Kind::words && std::ranges::all_of(items, &StatedValue::is_literal);
}

int StatedValue::list_depth() const {
  int deepest = 0;
  for (const StatedValue& item : items) deepest = std::max(deepest, item.list_depth());
  return kind == Kind::list ? deepest + 1 : 0;
}

}  // namespace galley
