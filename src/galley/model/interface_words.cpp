#include "galley/model/interface_words.hpp"

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

Words::Table read_table(const std::string& language) {
  const std::string text =
      try_read_file(resource("model/strings/en.txt").replace_filename(language + ".txt"))
          .value_or("");
  Words::Table table;
  for (const std::string_view line : split_lines(text)) {
    const std::size_t equals = line.find('=');
    if (line.starts_with('#') || equals == std::string_view::npos) continue;
    table.emplace(trim(line.substr(0, equals)), trim(line.substr(equals + 1)));
  }
  return table;
}

}  // namespace

Words::Words(const Book& book, std::string_view language)
    : table_(read_table(primary_language(language))) {
  table_.try_emplace("language-name", language);
  for (const auto& [key, english] : read_table("en")) {
    const std::string authors = book.translate(english, language);
    if (authors != english) table_[key] = authors;
    table_.try_emplace(key, english);
  }
}

std::string Words::operator()(const std::string& key, std::string_view argument) const {
  return std::string(trim(replace_all(table_.at(key), "{}", argument)));
}

std::string primary_language(std::string_view language) {
  return ascii_lower(language.substr(0, language.find_first_of("-_")));
}

}  // namespace galley
