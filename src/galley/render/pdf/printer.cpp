#include "galley/render/pdf/printer.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "galley/base/diagnostic.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/render/pdf/pdf_file.hpp"

namespace galley {
namespace {

fs::path find_chromium() {
  const char* chosen = std::getenv("GALLEY_CHROMIUM");
  if (chosen != nullptr && *chosen != '\0')
    return require_program(chosen, "chromium", "print the PDF");
  for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
    if (const auto found = find_program(name)) return *found;
  }
  return require_program("chromium", "chromium", "print the PDF");
}

std::vector<std::string> chromium_arguments(const fs::path& chromium, const fs::path& page,
                                            const fs::path& work) {
  std::vector<std::string> arguments{chromium.string(),
                                     "--headless",
                                     "--disable-gpu",
                                     "--disable-quic",
                                     "--no-first-run",
                                     "--disable-background-networking",
                                     "--disable-component-update",
                                     "--disable-sync",
                                     "--disable-extensions",
                                     "--font-render-hinting=none",
                                     "--no-pdf-header-footer",
                                     "--generate-pdf-document-outline",
                                     "--user-data-dir=" + (work / "profile").string(),
                                     "--print-to-pdf=" + (work / "book.pdf").string()};
  // Chromium refuses to start its sandbox as root.
  if (geteuid() == 0) arguments.emplace_back("--no-sandbox");
  arguments.push_back("file://" + encode_url_path(fs::absolute(page).string()));
  return arguments;
}

}  // namespace

Printer::Printer(const FileSet& files, BuildContext& context)
    : chromium_(find_chromium()),
      font_lister_(require_program("fc-list", "fontconfig", "find the fonts for the PDF")),
      cache_(context.cache),
      folder_(cache_.scratch()) {
  key_.add(run_process({.arguments = {chromium_.string(), "--version"}}).out);
  const std::string listing =
      run_process({.arguments = {font_lister_.string(), ":", "file", "fontversion"}}).out;
  auto fonts = split_lines(listing);
  std::sort(fonts.begin(), fonts.end());
  for (const std::string_view font : fonts) key_.add(font);

  for (const auto& [path, content] : files) {
    key_.add(path).add(digest(content));
    write_file(folder_.path() / path, content);
  }
}

void Printer::require_chinese_font() const {
  if (!trim(run_process({.arguments = {font_lister_.string(), ":lang=zh-cn", "family"}}).out)
           .empty())
    return;
  throw Fatal("missing-tool", "a Chinese font is needed to print this book, and none is installed",
              {"install the package fonts-noto-cjk"});
}

std::string Printer::print(const std::string& html) const {
  const Key key = Key(key_).add(html);
  if (auto cached = cache_.get(key)) return *cached;

  const TemporaryFolder work(cache_.scratch());
  const fs::path page = folder_.path() / (key.digest() + ".html");
  write_file(page, html);
  const Outcome outcome =
      run_process({.arguments = chromium_arguments(chromium_, page, work.path())});
  const std::string pdf = try_read_file(work.path() / "book.pdf").value_or("");
  if (!outcome.ok() || !trim_right(pdf).ends_with("%%EOF")) {
    const auto said = split_lines(trim(outcome.err));
    throw Fatal("tool-failed", "Chromium " + (outcome.ok() ? "wrote no PDF" : outcome.describe()),
                said.empty() ? std::vector<std::string>() : std::vector{std::string(said.back())});
  }
  std::string timeless = without_dates(pdf);
  cache_.put(key, timeless);
  return timeless;
}

}  // namespace galley
