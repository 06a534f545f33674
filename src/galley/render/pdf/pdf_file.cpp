#include "galley/render/pdf/pdf_file.hpp"

#include <nlohmann/json.hpp>

#include "galley/base/process.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using nlohmann::json;

/// qpdf is run, not linked: loading its library would slow the start of every command.
PageNumbers ask_qpdf_for_pages(const fs::path& file) {
  const fs::path qpdf = require_program("qpdf", "qpdf", "number the pages of the PDF");
  const auto ask = [&](const std::string& key, const std::string& object) {
    const Command command{
        {qpdf.string(), "--json=2", "--json-key=" + key, "--json-object=" + object, file.string()}};
    return json::parse(run_process(command).out).at(key);
  };
  const auto object = [&](const std::string& reference) -> json {
    return ask("qpdf", reference).at(1).begin()->at("value");
  };

  PageNumbers by_object;
  for (const json& page : ask("pages", "trailer"))
    by_object[page.at("object")] = page.at("pageposfrom1");
  const json destinations = object(object(object("trailer").at("/Root")).at("/Dests"));
  PageNumbers by_id;
  for (const auto& [name, place] : destinations.items()) {
    // The name is a URL's fragment, and qpdf may leave PDF's own #-escapes on top of it.
    by_id[decode_url(decode_url(replace_all(name.substr(1), "#", "%")))] = by_object[place.at(0)];
  }
  return by_id;
}

}  // namespace

PageNumbers destination_pages(std::string_view pdf, Cache& cache) {
  const Key key = Key("pdf-pages").add(pdf);
  if (const auto kept = cache.get(key)) return json::parse(*kept);
  const TemporaryFolder folder(cache.scratch());
  write_file(folder.path() / "book.pdf", pdf);
  try {
    PageNumbers pages = ask_qpdf_for_pages(folder.path() / "book.pdf");
    cache.put(key, json(pages).dump());
    return pages;
  } catch (const json::exception&) {
    return {};
  }
}

std::string without_dates(std::string pdf) {
  for (const std::string_view entry : {"/CreationDate (D:", "/ModDate (D:"}) {
    const std::size_t begin = pdf.find(entry);
    const std::size_t end = pdf.find(')', begin);
    if (end != std::string::npos) pdf.replace(begin, end + 1 - begin, end + 1 - begin, ' ');
  }
  return pdf;
}

}  // namespace galley
