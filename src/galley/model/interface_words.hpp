#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "galley/model/book.hpp"

namespace galley {

/// The words that Galley adds to pages, labs and the reference, in one language. They come from
/// assets/strings/LANGUAGE.txt, unless the book's `strings` translate the English ones.
class InterfaceWords {
 public:
  using ByKey = std::map<std::string, std::string, std::less<>>;

  explicit InterfaceWords(std::string_view language, const Strings& strings = {});

  /// Throws std::out_of_range for a key that en.txt lacks.
  [[nodiscard]] const std::string& operator()(const std::string& key) const {
    return words_.at(key);
  }
  /// With `argument` in place of "{}".
  [[nodiscard]] std::string operator()(const std::string& key, std::string_view argument) const;
  /// Those whose keys start with `prefix`, by the rest of the key.
  [[nodiscard]] ByKey starting_with(std::string_view prefix) const;

 private:
  ByKey words_;
};

}  // namespace galley
