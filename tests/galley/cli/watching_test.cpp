#include <doctest/doctest.h>
#include <unistd.h>

#include "galley/base/system_calls.hpp"
#include "galley/base/text.hpp"
#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

const FileSet data_reading_book = {{"book.toml", "[cpp]\ncompiler = './logging'\n"},
                                   {"chapters/data.txt", "11"},
                                   {"chapters/one.md", R"md(# One

```cpp
int n = 0;
std::ifstream("data.txt") >> n;
book::value("n", n);
```

It is [11](=n).
)md"}};

TEST_CASE("a user who is not root gets the same cache, also under the sanitizers") {
  const TempBook book(data_reading_book);
  book.write("book.toml", "");
  std::vector<std::string> command = {galley_program()};
  // The checkout may lie where only root can read.
  const TempBook installed;
  if (::geteuid() == 0) {
    for (const char* part : {"bin/galley", "share/galley", "lib/galley"}) {
      make_folder((installed.root() / part).parent_path());
      fs::copy(galley_program().parent_path().parent_path() / part, installed.root() / part,
               fs::copy_options::recursive);
    }
    REQUIRE(
        run_process({.arguments = {"chown", "-R", "65534", book.root(), installed.root()}}).ok());
    command = {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups",
               installed.root() / "bin/galley"};
  }
  command.insert(command.end(), {"check", "--sanitize", "--json"});
  const auto check = [&] { return run_process({.arguments = command, .directory = book.root()}); };
  CHECK(check().ok());
  CHECK(contains(check().out, R"("executed": 0, "cached": 1)"));
  book.write("chapters/data.txt", "12");
  CHECK(contains(check().out, "claim-mismatch"));
}

TEST_CASE("where the kernel refuses the filter, verdicts stay and runs are not cached") {
  const TempBook book(data_reading_book);
  book.write_script("logging", "echo >> compiled.log\nexec clang++ \"$@\"\n");
  // A process can have only one listener above it, and here that is this test's.
  const auto galley = [&](const std::string& command) {
    return run_process({.arguments = {galley_program(), command},
                        .directory = book.root(),
                        .on_access = [](const Access&) {}});
  };
  const Outcome first = galley("check");
  CHECK(first.ok());
  CHECK(contains(first.err, "runs are not cached"));
  CHECK(first.err.find("runs are not cached") == first.err.rfind("runs are not cached"));
  CHECK(lines_and_codes(first) == "");

  fs::remove(book.root() / "compiled.log");
  book.write("chapters/data.txt", "12");
  CHECK(lines_and_codes(galley("check")) == "9:claim-mismatch");
  CHECK(!book.has("compiled.log"));
  CHECK(!contains(book.galley({"check"}).err, "runs are not cached"));

  book.write("chapters/data.txt", "11");
  book.edit("chapters/one.md", "```cpp", "```cpp recorded");
  CHECK(lines_and_codes(galley("record")) == "3:recording-untracked");
  CHECK(lines_and_codes(book.galley({"check"})) == "3:recording-untracked");
  book.edit("chapters/one.md", "recorded", "recorded inputs=data.txt");
  CHECK(lines_and_codes(galley("record")) == "");
  book.write("chapters/data.txt", "12");
  CHECK(lines_and_codes(galley("check")) == "3:recording-stale");
}

TEST_CASE("a plot and an image show what the present snippet writes") {
  const TempBook book(
      {{"book.toml", "[cpp]\ncompiler = 'clang++'\n"}, {"chapters/one.md", R"md(# One

```cpp hide
const char* word = "early";
std::ifstream before("fall.dat");
std::ofstream("fall.dat") << "1 1 " << word << "\n2 2 x\n";
std::ofstream("dot.svg") << "<svg xmlns='http://www.w3.org/2000/svg' id='" << word << "'/>";
```

```gnuplot id=fall caption="A fall."
plot 'fall.dat' using 1:2:3 with labels notitle
```

![A dot](dot.svg)
)md"}});
  const auto shows = [&](const std::string& word) {
    const Outcome outcome = book.galley({"build"});
    INFO(outcome.err);
    REQUIRE(outcome.ok());
    const auto images = glob_files(book.root(), "_book/**/dot.svg");
    REQUIRE(images.size() == 1);
    return contains(book.read("_book/one.html"), ">" + word + "<") &&
           contains(book.read(images[0]), word);
  };
  CHECK(shows("early"));
  book.edit("chapters/one.md", "early", "later");
  CHECK(shows("later"));
  book.edit("chapters/one.md", "later", "early");
  CHECK(shows("early"));
  fs::remove(book.root() / "chapters/fall.dat");
  fs::remove(book.root() / "chapters/dot.svg");
  CHECK(shows("early"));
}

}  // namespace
}  // namespace galley::testing
