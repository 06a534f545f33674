#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "galley/render/pdf/pdf_file.hpp"
#include "sample.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

const FileSet& pdfs() {
  static const FileSet files = render_sample(render_pdf);
  return files;
}

/// What one of Poppler's programs prints about a PDF, given where `arguments` has "FILE".
std::string poppler(std::vector<std::string> arguments, const std::string& name) {
  const TempBook folder(FileSet{{"FILE", pdfs().at(name)}});
  const Outcome outcome = run_process({std::move(arguments), folder.root()});
  REQUIRE(outcome.ok());
  CHECK(outcome.err == "");
  return outcome.out;
}

std::vector<std::string> pages_of(const std::string& name) {
  const std::string text = poppler({"pdftotext", "-layout", "FILE", "-"}, name);
  const auto pages = split(text, '\f');
  return {pages.begin(), pages.end() - 1};
}

PageNumbers destinations_in(std::string_view pdf) {
  const TempBook folder;
  Build build(folder);
  const PageNumbers pages = destination_pages(pdf, build.cache);
  CHECK(destination_pages(pdf, build.cache) == pages);
  return pages;
}

/// The number that ends the first line with this text.
std::size_t number_ending(const std::string& page, const std::string& text) {
  const std::string line = between(page, text, "\n");
  return std::stoul(line.substr(line.rfind(' ')));
}

}  // namespace

TEST_CASE("the contents give the pages that the chapters and sections are on") {
  const auto pages = pages_of("book.pdf");
  CHECK_HAS(pages.at(0), "Stones & <Ponds>");
  for (const std::string title :
       {"Boxes", "Code that does not run", "Exercises", "Ripples", "Wide things"}) {
    const std::size_t number = number_ending(pages.at(1), title);
    CHECK_HAS(pages.at(number - 1), title + "\n");
  }
  for (std::size_t page = 2; page <= pages.size(); ++page) {
    CHECK(trim(split_lines(trim(pages[page - 1])).back()) == std::to_string(page));
  }

  const auto chinese = pages_of("zh/book.pdf");
  CHECK_HAS(chinese.at(1), "目录");
  CHECK_HAS(chinese.at(number_ending(chinese.at(1), "不运行的代码") - 1), "不运行的代码\n");
}

TEST_CASE("answers are printed, and wide things fit on paper of the usual size") {
  const std::string text =
      poppler({"pdftotext", "-raw", "-x", "60", "-y", "0", "-W", "468", "-H", "842", "FILE", "-"},
              "book.pdf");
  for (const char* part : {"folded argument", "EndOfCode", "EndOfRow", "EndOfSum"}) {
    CHECK_MESSAGE(contains(replace_all(text, "\n", ""), part), part);
  }
  CHECK_FALSE(contains(text, "secret_mass"));
  CHECK_HAS(poppler({"pdfinfo", "FILE"}, "book.pdf"), "(A4)");
}

TEST_CASE("links stay within the file, and tell chapters with the same ids apart") {
  const std::string& pdf = pdfs().at("book.pdf");
  const PageNumbers pages = destinations_in(pdf);
  CHECK(pages.at("c1.law") < pages.at("c2.law"));
  CHECK(pages.contains("c1.curve"));
  CHECK(contains(pdf, "/Type /Outlines"));
  CHECK(contains(pdf, "/Title (Wide things)"));
  CHECK_FALSE(contains(pdf, "file:"));
}

TEST_CASE("figures are vectors, and the file has no date") {
  CHECK(split_lines(poppler({"pdfimages", "-list", "FILE"}, "book.pdf")).size() == 2);
  CHECK_FALSE(contains(pdfs().at("book.pdf"), "/CreationDate"));
}

TEST_CASE("a part is named above its first chapter, as well as in the contents") {
  const TempBook book({{"book.toml", "chapters = [{ part = 'Groundwork', chapters = ['a.md'] }]\n"},
                       {"a.md", "# Opening\n\nFirst words.\n"}});
  REQUIRE(book.galley({"build", "--format", "pdf"}).ok());
  const std::string text = run_process({{"pdftotext", book.root() / "_book/book.pdf", "-"}}).out;
  const std::string_view page = split(text, '\f').at(2);
  CHECK(contains(page, "First words."));
  CHECK(contains(page, "Groundwork"));
}

TEST_CASE("two prints of one book are the same bytes") {
  const FileSet files{{"a.md", "# A\n\n## B\n\n| x | y |\n|---|---|\n| $z$ | [](#b) |\n"}};
  CHECK(
      (render(TempBook(files), render_pdf, "a.md") == render(TempBook(files), render_pdf, "a.md")));
}

TEST_CASE("what is not Chromium's PDF has no destinations") {
  for (const char* text :
       {"", "%PDF", "startxref\n999999", "xref\n0 1\n/Root 7 0 R\nstartxref\n0"}) {
    CHECK(destinations_in(text).empty());
    CHECK(without_dates(text) == text);
  }
}

TEST_CASE("a missing browser or Chinese font is named with its package, and no PDF appears") {
  const TempBook book({{"a.md", "# 中文\n"}, {"fonts.conf", "<fontconfig></fontconfig>\n"}});
  const auto refused = [&](const std::string& setting) {
    const Outcome outcome = book.galley({"build", "a.md", "--format", "pdf"}, {setting});
    CHECK(outcome.status == 2);
    CHECK_FALSE(book.has("_book/book.pdf"));
    return outcome.err;
  };
  const std::string no_browser = refused("GALLEY_CHROMIUM=no-such-browser");
  CHECK_HAS(no_browser, "chromium");
  const std::string no_font = refused("FONTCONFIG_FILE=" + (book.root() / "fonts.conf").string());
  CHECK_HAS(no_font, "fonts-noto-cjk");
}

TEST_CASE("a browser that cannot print gives way to the next, and each failure is named") {
  const TempBook book(FileSet{{"a.md", "# Words\n"}});
  book.write_script("bin/chromium", "echo 'error while loading libnss3.so' >&2; exit 127");
  book.write_script("bin/chromium-browser", "echo 'Chromium 140.0 snap'");
  book.write_script("bin/google-chrome", "exit 1");
  const auto print = [&] {
    return book.galley({"build", "a.md", "--format", "pdf"},
                       {"PATH=" + (book.root() / "bin").string() + ":" + std::getenv("PATH")});
  };
  const Outcome failed = print();
  CHECK(failed.status == 2);
  CHECK_HAS(failed.err, "bin/chromium exited with status 127: error while loading libnss3.so");
  CHECK_HAS(failed.err, "bin/chromium-browser wrote no PDF");
  CHECK_HAS(failed.err, "it is a snap");

  book.write_script("bin/google-chrome", "exec " + find_program("chromium")->string() + " \"$@\"");
  CHECK(print().ok());
  CHECK(book.read("_book/book.pdf").starts_with("%PDF"));
}

TEST_CASE("ids and links in the author's HTML work on paper") {
  const TempBook book({{"d.csv", "1\n"},
                       {"a.md",
                        "# A\n\n[One](#old) and [two](#sq), with <a href=\"d.csv\">data</a>.\n\n"
                        "<a name=\"old\"></a> <span id='sq'>Here</span>.\n"}});
  REQUIRE(book.galley({"build", "a.md", "--format", "pdf"}).ok());
  const Outcome objects = run_process({{"qpdf", "--json", "_book/book.pdf"}, book.root()});
  CHECK(contains(objects.out, "c1.old"));
  CHECK(contains(objects.out, "c1.sq"));
  CHECK(!contains(objects.out, "file://"));
}
