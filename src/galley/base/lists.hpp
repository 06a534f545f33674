#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace galley {

using Texts = std::vector<std::string>;

/// `convert` of each item, in order. It may also be a pointer to a member.
template <class Range, class Convert>
auto map_each(const Range& items, Convert convert) {
  std::vector<std::decay_t<decltype(std::invoke(convert, *std::begin(items)))>> converted;
  for (const auto& item : items) converted.push_back(std::invoke(convert, item));
  return converted;
}

template <class Named>
auto names_of(const std::vector<Named>& items) {
  return map_each(items, &Named::name);
}

template <class Item>
void append(std::vector<Item>& to, std::vector<Item> more) {
  std::ranges::move(more, std::back_inserter(to));
}

/// The lists, one after another.
Texts concat(std::initializer_list<Texts> lists);

template <class Item, class Range>
bool is_among(const Item& item, const Range& items) {
  return std::find(std::begin(items), std::end(items), item) != std::end(items);
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words);

template <class Item>
void add_once(std::vector<Item>& items, std::type_identity_t<Item> item) {
  if (!is_among(item, items)) items.push_back(std::move(item));
}

/// The first item whose `member` equals `value`, or null.
template <class Range, class Value, class Member>
auto* find_by(Range& items, const Value& value, Member member) {
  const auto found = std::ranges::find(items, value, member);
  return found == std::end(items) ? nullptr : &*found;
}

/// What `map` holds for `key`, or else `otherwise`.
template <class Map, class Name>
typename Map::mapped_type value_in(const Map& map, const Name& key,
                                   typename Map::mapped_type otherwise = {}) {
  const auto found = map.find(key);
  return found == map.end() ? otherwise : found->second;
}

}  // namespace galley
