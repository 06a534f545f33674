#include "galley/render/site/downloads.hpp"

#include <fmt/format.h>

#include <utility>

#include "galley/base/text.hpp"
#include "galley/render/html/tags.hpp"
#include "galley/value/format.hpp"

namespace galley {
namespace {

std::string describe_size(std::size_t bytes) {
  if (bytes < 1000) return fmt::format("{} B", bytes);
  if (bytes < 999'500) return fmt::format("{} kB", (bytes + 500) / 1000);
  return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

}  // namespace

std::vector<OfferedFile> add_downloads(FileSet& files, const Chapter& chapter,
                                       const ChapterResults& results) {
  std::vector<OfferedFile> downloads;
  const auto offer = [&](const std::string& path, std::string content) {
    downloads.push_back({path, content.size()});
    add_file(files, path, std::move(content));
  };
  const std::string folder = download_folder(chapter);
  for (const Table& table : results.published.tables)
    offer(table_data_path(chapter, table.name), to_csv(table));
  if (!results.published.values.empty())
    offer(folder + std::string(values_download), values_to_json(results.published));
  for (const auto& [name, content] : results.outputs) offer(folder + name, content);
  return downloads;
}

void add_figure_data(FileSet& files, const Edition& edition, std::size_t chapter) {
  const auto& figures = edition.page(chapter).figures;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const std::string& csv = edition.drawing(chapter, i).csv;
    if (!csv.empty()) add_file(files, figure_data_path(edition, chapter, figures[i]), csv);
  }
}

std::string downloads_html(const std::vector<OfferedFile>& downloads, const InterfaceWords& words,
                           const Addresses& addresses) {
  if (downloads.empty()) return {};
  std::string html = "<div class=\"endnotes downloads\">\n<h2>" + escape_html(words("downloads")) +
                     "</h2>\n<ul>\n";
  for (const OfferedFile& download : downloads) {
    html += fmt::format("<li><a{} download>{} <small>{}</small></a></li>\n",
                        attribute("href", addresses.file(download.path)),
                        escape_html(download.path.substr(download.path.rfind('/') + 1)),
                        describe_size(download.bytes));
  }
  return html + "</ul>\n</div>\n";
}

}  // namespace galley
