#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "galley/model/book.hpp"

namespace galley {

/// The words that Galley adds to a book, in one language: those of assets/strings, or the book's
/// own translation of the English ones.
class Words {
 public:
  using Table = std::map<std::string, std::string, std::less<>>;

  Words(const Book& book, std::string_view language);

  /// Throws std::out_of_range for a key that en.txt lacks.
  [[nodiscard]] const std::string& operator()(const std::string& key) const {
    return table_.at(key);
  }
  /// With `argument` in place of "{}".
  [[nodiscard]] std::string operator()(const std::string& key, std::string_view argument) const;

 private:
  Table table_;
};

/// "zh" for "zh-Hans" or "zh_CN".
std::string primary_language(std::string_view language);

}  // namespace galley
