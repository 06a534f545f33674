#include "galley/model/interface_words.hpp"

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

InterfaceWords::ByKey read_words(const std::string& language) {
  const std::string text =
      try_read_file(resource("model/strings/en.txt").replace_filename(language + ".txt"))
          .value_or("");
  InterfaceWords::ByKey words;
  for (const std::string_view line : split_lines(text)) {
    const std::size_t equals = line.find('=');
    if (line.starts_with('#') || equals == std::string_view::npos) continue;
    words.emplace(trim(line.substr(0, equals)), trim(line.substr(equals + 1)));
  }
  return words;
}

}  // namespace

InterfaceWords::InterfaceWords(std::string_view language, const Strings& strings)
    : words_(read_words(primary_language(language))) {
  words_.try_emplace("language-name", language);
  for (const auto& [key, english] : read_words("en")) {
    const auto authors = strings.find(english);
    if (authors != strings.end() && authors->second != english) words_[key] = authors->second;
    words_.try_emplace(key, english);
  }
}

std::string InterfaceWords::operator()(const std::string& key, std::string_view argument) const {
  return std::string(trim(replace_all(words_.at(key), "{}", argument)));
}

InterfaceWords::ByKey InterfaceWords::starting_with(std::string_view prefix) const {
  ByKey found;
  for (const auto& [key, word] : words_) {
    if (key.starts_with(prefix)) found.emplace(key.substr(prefix.size()), word);
  }
  return found;
}

}  // namespace galley
