#include "galley/render/pdf/printer.hpp"

#include <unistd.h>

#include <algorithm>

#include "galley/base/diagnostic.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/render/pdf/pdf_file.hpp"

namespace galley {
namespace {

std::vector<fs::path> find_browsers() {
  const std::string_view chosen = environment_variable("GALLEY_CHROMIUM");
  if (!chosen.empty()) return {require_program(chosen, "chromium", "print the PDF")};
  std::vector<fs::path> browsers;
  for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
    if (const auto found = find_program(name)) browsers.push_back(*found);
  }
  if (browsers.empty()) require_program("chromium", "chromium", "print the PDF");
  return browsers;
}

/// How a browser failed, with the most telling line that it printed.
std::string failure_of(const fs::path& browser, const Outcome& outcome) {
  const auto said = split_lines(trim(outcome.err));
  const auto fatal =
      std::ranges::find_if(said, [](std::string_view line) { return contains(line, "FATAL"); });
  std::string text = browser.string() + " " + (outcome.ok() ? "wrote no PDF" : outcome.describe());
  if (!said.empty()) text += ": " + repair_utf8(fatal != said.end() ? *fatal : said.back());
  return text;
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
    : font_lister_(require_program("fc-list", "fontconfig", "find the fonts for the PDF")),
      cache_(context.cache),
      folder_(cache_.scratch()) {
  for (const fs::path& program : find_browsers()) {
    browsers_.push_back({program, run_process({.arguments = {program, "--version"}}).out});
    key_.add(browsers_.back().version);
  }
  const std::string listing =
      run_process({.arguments = {font_lister_.string(), ":", "file", "fontversion"}}).out;
  auto fonts = split_lines(listing);
  std::ranges::sort(fonts);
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

  const fs::path page = folder_.path() / (key.digest() + ".html");
  write_file(page, html);
  std::vector<std::string> causes;
  for (const auto& [program, version] : browsers_) {
    const TemporaryFolder work(cache_.scratch());
    const Outcome outcome =
        run_process({.arguments = chromium_arguments(program, page, work.path())});
    const std::string pdf = try_read_file(work.path() / "book.pdf").value_or("");
    if (outcome.ok() && trim_right(pdf).ends_with("%%EOF")) {
      std::string timeless = without_dates(pdf);
      cache_.put(key, timeless);
      return timeless;
    }
    causes.push_back(failure_of(program, outcome));
    if (contains(version, "snap")) {
      causes.emplace_back(
          "it is a snap, which sees only your home folder; keep the book's cache there");
    }
  }
  throw Fatal("tool-failed", "no browser could print the PDF", std::move(causes));
}

}  // namespace galley
