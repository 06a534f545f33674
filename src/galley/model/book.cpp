#include "galley/model/book.hpp"

namespace galley {

std::size_t Chapter::page_in(std::string_view language) const {
  for (std::size_t index = 0; index < pages.size(); ++index) {
    if (pages[index].language == language) return index;
  }
  return 0;
}

std::string download_folder(const Chapter& chapter) { return "downloads/" + chapter.key + "/"; }

std::vector<std::string> Book::languages() const {
  std::vector<std::string> all{config.language};
  all.insert(all.end(), config.translations.begin(), config.translations.end());
  return all;
}

std::string Book::translate(std::string_view text, std::string_view language) const {
  const auto edition = strings.find(language);
  if (edition == strings.end()) return std::string(text);
  const auto found = edition->second.find(text);
  return found == edition->second.end() ? std::string(text) : found->second;
}

}  // namespace galley
