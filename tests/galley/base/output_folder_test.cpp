#include "galley/base/output_folder.hpp"

#include <doctest/doctest.h>
#include <sys/resource.h>

#include <csignal>

#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("only Galley's own files are replaced or removed") {
  const TempBook book({{"out/CNAME", "mine"}, {"out/same.css", "css"}});
  const OutputFolder site(book.root() / "out/", "html");
  site.update({{"a.html", "1"}, {"deep/b.html", "1"}, {"edited.html", "1"}, {"same.css", "css"}});
  OutputFolder(book.root() / "out", "pdf").update({{"book.pdf", "pdf"}});
  book.write("out/edited.html", "now mine");

  site.update({{"a.html", "2"}});
  CHECK(book.read("out/a.html") == "2");
  CHECK(!book.has("out/deep"));
  site.clean();
  CHECK(glob_files(book.root() / "out", "**") ==
        std::vector<fs::path>{"CNAME", "book.pdf", "edited.html", "same.css"});
}

TEST_CASE("a foreign file in the way stops everything") {
  const TempBook book(FileSet{{"out/b.html", "mine"}});
  const OutputFolder site(book.root() / "out", "html");
  site.update({{"a.html", "1"}});
  CHECK_THROWS_AS(site.update({{"a.html", "2"}, {"b.html", "2"}}), Fatal);
  CHECK_THROWS_AS(site.update({{"a.html", "2"}, {"b.html/c.html", "2"}}), Fatal);
  CHECK_THROWS_AS(site.update({{"../escape.html", "2"}}), Fatal);
  CHECK(book.read("out/a.html") == "1");
  CHECK(book.read("out/b.html") == "mine");
}

TEST_CASE("a write that fails halfway leaves the last good files") {
  const TempBook book;
  const OutputFolder site(book.root(), "html");
  site.update({{"a.html", "1"}, {"b.html", "1"}});

  rlimit usual{};
  ::getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{1000, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &small);
  CHECK_THROWS_AS(site.update({{"a.html", "2"}, {"b.html", std::string(2000, '2')}}), Fatal);
  ::setrlimit(RLIMIT_FSIZE, &usual);

  CHECK(site.compare({{"a.html", "1"}, {"b.html", "1"}}).empty());
  CHECK(!book.has(".galley-staging"));
}

TEST_CASE("a manifest gives no right to files outside its folder") {
  const TempBook book(
      {{"notes.txt", "mine"},
       {"out/.galley-html", "<<<<<<< ours\n" + digest("mine") + " ../notes.txt\n"}});
  OutputFolder(book.root() / "out", "html").clean();
  CHECK(book.has("notes.txt"));
}

TEST_CASE("a manifest that the released Galley wrote opens whole") {
  const TempBook book;
  fs::copy(checkout() / "tests/data/released-output", book.root(), fs::copy_options::recursive);
  const OutputFolder output(book.root(), "markdown");
  CHECK(output.compare({}).size() == 4);
  output.update({{"markdown/02-二.md", "new"}});
  CHECK(glob_files(book.root(), "**") == std::vector<fs::path>{"markdown/02-二.md"});
  CHECK(book.read("markdown/02-二.md") == "new");
}

TEST_CASE("a manifest of a later format is refused, not misread") {
  const TempBook book(FileSet{{".galley-html", "# Files that Galley wrote. Format 2\n"}});
  CHECK_THROWS_AS(OutputFolder(book.root(), "html").update({{"a.html", ""}}), Fatal);
  CHECK_THROWS_WITH(OutputFolder(book.root(), "html").clean(),
                    doctest::Contains("from a newer Galley"));
  CHECK(book.read(".galley-html") == "# Files that Galley wrote. Format 2\n");
  CHECK(!book.has("a.html"));
}
