#include <doctest/doctest.h>
#include <fmt/format.h>

#include <thread>

#include "galley/base/text.hpp"
#include "galley/run/machine.hpp"
#include "running.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("recorded results hold anywhere, until what made them changes") {
  const TempBook book(one_chapter(R"md(
```cpp recorded
#include <work.hpp>
#ifdef __OPTIMIZE__
book::value("time", std::chrono::steady_clock::now().time_since_epoch().count(), "ns");
#endif
book::table sizes("sizes", {"n"});
sizes.row(work);
std::cout << "two\nlines";
std::ofstream(book::output("raw.bin")) << "\xff\t\n";
```
)md",
                                  "compiler = 'clang++'\ninclude = ['first', 'src']",
                                  {{"first/other.hpp", ""}, {"src/work.hpp", "int work = 1;\n"}}));
  const auto faults = [&] { return lines_and_codes(run(book).diagnostics); };
  CHECK(faults() == "2:recording-missing");

  const Results recorded = record(book);
  REQUIRE(messages(recorded.diagnostics) == "");
  CHECK(value_of(recorded, "time") != "unpublished");
  const std::string file = book.read("recorded/one.txt");
  CHECK(file.starts_with("galley-recording\t2\n"));
  CHECK(!find_invalid_utf8(file));
  CHECK(!contains(file, book.root().string()));
  CHECK(!contains(file, "/usr"));

  fs::remove_all(book.root() / ".galley");
  book.edit("book.toml", "clang++", "no-such-compiler");
  book.write("recorded/one.txt", replace_all(file, "\n", "\r\n"));
  const Results replayed = run(book);
  CHECK(dump(replayed) == dump(recorded));
  CHECK(contains(replayed.chapters[0].snippets[0].recorded_on, "Clang"));

  book.write(chapter_file, "Prose.\n" + book.read(chapter_file));
  CHECK(faults() == "");
  book.edit("src/work.hpp", "1", "2");
  CHECK(faults() == "3:recording-stale");
  book.edit("src/work.hpp", "2", "1");
  book.write("first/work.hpp", "int work = 3;\n");
  CHECK(faults() == "3:recording-stale");
  fs::remove(book.root() / "first/work.hpp");
  book.write("recorded/one.txt", file.substr(0, file.size() - 12));
  CHECK(faults() == "3:recording-damaged");
  book.write("recorded/one.txt", replace_all(file, "recording\t2", "recording\t3"));
  CHECK(faults() == "3:recording-damaged");
  book.write("recorded/one.txt", file);
  book.edit(chapter_file, "sizes.row(work);", "CHECK(work == 0);");
  CHECK(faults() == "3:recording-stale");

  book.edit("book.toml", "no-such-compiler", "clang++");
  CHECK(lines_and_codes(record(book).diagnostics) == "9:check-failed");
  CHECK(book.read("recorded/one.txt") == file);
}

TEST_CASE("a recording follows the headers of a folder that a response file names") {
  const TempBook project({{"include/lib.hpp", "int lib = 1;\n"},
                          {"book/book.toml", "[cpp]\nflags = ['@flags.rsp']\n"},
                          {"book/chapters/one.md", R"md(
```cpp defs
#include <lib.hpp>
```
```cpp recorded
book::value("n", lib);
```
)md"}});
  project.write("book/flags.rsp", fmt::format("'-I{}/include'", project.root().string()));
  Build build(project);
  REQUIRE(messages(record_book(load(project.root() / "book"), build.context).diagnostics) == "");
  CHECK(lines_and_codes(run_at(project.root() / "book").diagnostics) == "");
  project.edit("include/lib.hpp", "1", "2");
  CHECK(lines_and_codes(run_at(project.root() / "book").diagnostics) == "5:recording-stale");
}

TEST_CASE("a recording follows its settings, and files of any name and place") {
  const TempBook project({{"include/lib.hpp", "int lib = 1;\n"},
                          {"other/lib.hpp", "int lib = 2;\n"},
                          {"system/sys.hpp", "int sys = 1;\n"},
                          {"data/a", ""},
                          {"book/a.cpp", "int from_source() { return 1; }\n"},
                          {"book/outer.rsp", "@inner.rsp\n"},
                          {"book/inner.rsp", "-DINNER=1\n"},
                          {"book/link.rsp", "-lm\n"},
                          {"book/b.cpp", "int from_source() { return 2; }\n"},
                          {"book/chapters/runs.sorted.csv", "1\n"},
                          {"book/chapters/same.csv", "1\n"},
                          {"book/chapters/one.md", R"md(
```cpp defs
#include <lib.hpp>
#include <sys.hpp>
#include <filesystem>
#define STEP 1
#if __has_include(<optional.hpp>)
#endif
int from_source();
int next(int a) { return a + +STEP; }
```
```cpp recorded
int n = 0;
std::ifstream("runs.sorted.csv") >> n;
book::value("n", n + lib + sys + from_source());
book::value("entries", std::distance(std::filesystem::directory_iterator("../../data"), {}));
book::value("link", std::filesystem::read_symlink("latest").string());
```
)md"}});
  const auto configure = [](const fs::path& place) {
    write_file(
        place / "book/book.toml",
        fmt::format("[cpp]\ncompiler = 'clang++'\nstandard = 'c++20'\nsources = ['a.cpp']\n"
                    "flags = ['-I{0}/include', '-isystem', '{0}/system', '-Wall', '@outer.rsp']\n"
                    "link = ['@link.rsp']\n",
                    place.string()));
  };
  configure(project.root());
  fs::create_symlink("runs.sorted.csv", project.root() / "book/chapters/latest");
  Build build(project);
  REQUIRE(messages(record_book(load(project.root() / "book"), build.context).diagnostics) == "");

  const TempBook copy;
  fs::copy(project.root(), copy.root(),
           fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  configure(copy.root());
  const auto is_stale = [&] {
    const std::string faults = lines_and_codes(run_at(copy.root() / "book").diagnostics);
    CHECK((faults.empty() || faults.ends_with(":recording-stale")));
    return !faults.empty();
  };
  const auto is_stale_after = [&](const std::string& file, const char* from, const char* to) {
    const std::string before = copy.read(file);
    copy.edit(file, from, to);
    const bool stale = is_stale();
    copy.write(file, before);
    return stale;
  };
  CHECK(!is_stale());
  CHECK(is_stale_after("include/lib.hpp", "1", "3"));
  CHECK(is_stale_after("book/a.cpp", "1", "3"));
  CHECK(is_stale_after("book/inner.rsp", "1", "3"));
  CHECK(is_stale_after("book/link.rsp", "-lm", "-ldl"));
  CHECK(is_stale_after("book/chapters/runs.sorted.csv", "1", "3"));
  CHECK(is_stale_after("book/book.toml", "/include", "/other"));
  CHECK(is_stale_after("book/book.toml", "a.cpp", "b.cpp"));
  CHECK(is_stale_after("book/book.toml", "-Wall", "-ffast-math"));
  CHECK(is_stale_after("book/book.toml", "c++20", "c++17"));
  CHECK(is_stale_after("book/chapters/one.md", "STEP 1", "STEP 2"));
  CHECK(is_stale_after("book/chapters/one.md", "a + +STEP", "a ++STEP"));
  CHECK(!is_stale_after("book/chapters/one.md", "int next(", "// Counts.\n\nint  next(/* up */"));
  CHECK(!is_stale_after("book/chapters/one.md", "STEP 1", "STEP 1  // One at a time."));
  CHECK(!is_stale_after("book/book.toml", "-Wall", "-Wextra"));
  CHECK(!is_stale_after("system/sys.hpp", "1", "3"));
  for (const char* added : {"data/b", "include/optional.hpp"}) {
    copy.write(added, "");
    CHECK_MESSAGE(is_stale(), added);
    fs::remove(copy.root() / added);
  }
  fs::remove(copy.root() / "book/chapters/latest");
  fs::create_symlink("same.csv", copy.root() / "book/chapters/latest");
  CHECK(is_stale());
}

TEST_CASE("a recording follows the files that it wrote, and the kinds of those that it listed") {
  const TempBook book(one_chapter(R"md(
```cpp recorded
std::ofstream("bench.dat") << "1 7\n";
for (const auto& entry : std::filesystem::directory_iterator("runs")) CHECK(entry.is_regular_file());
```
)md",
                                  "compiler = 'clang++'", {{"chapters/runs/x", ""}}));
  REQUIRE(messages(record(book).diagnostics) == "");
  CHECK(messages(run(book).diagnostics) == "");
  book.write("chapters/bench.dat", "1 1\n");
  CHECK(contains(messages(run(book).diagnostics), "stale: chapters/bench.dat has changed"));
  fs::remove(book.root() / "chapters/bench.dat");
  CHECK(messages(run(book).diagnostics) == "");
  fs::remove(book.root() / "chapters/runs/x");
  make_folder(book.root() / "chapters/runs/x");
  CHECK(contains(messages(run(book).diagnostics), "stale: chapters/runs has changed"));
}

TEST_CASE("the files of a compiler that is installed outside /usr are the system's") {
  const TempBook book(one_chapter("```cpp recorded\n#include <a.h>\n```\n"));
  const TempBook prefix(FileSet{{"lib/gcc/include/a.h", ""}, {"mine/f.cpp", "int f;\n"}});
  tool(prefix, {"sh", "-c", "c++ -c mine/f.cpp -o mine/f.o && cp mine/f.o lib/f.o"});
  const auto faults_with = [&](std::string_view object) {
    book.write("book.toml", fmt::format("[cpp]\ninclude = ['{0}/lib/gcc/include']\n"
                                        "link = ['{0}/{1}']\n",
                                        prefix.root().string(), object));
    return lines_and_codes(record(book).diagnostics);
  };
  CHECK(faults_with("lib/f.o") == "");
  prefix.write("lib/gcc/include/a.h", "// another version\n");
  CHECK(messages(run(book).diagnostics) == "");
  CHECK(faults_with("mine/f.o") == "1:recording-untracked");
}

TEST_CASE("a library counts by its sources, and is otherwise named as untracked") {
  const TempBook book(one_chapter(
      "```cpp recorded\nextern int f();\nbook::value(\"n\", f());\n```\n",
      "compiler = 'clang++'\nlink = ['libf.a']",
      {{"f.cpp", "#include <f.hpp>\nint f() { return n; }\n"}, {"private/f.hpp", "int n = 1;\n"}}));
  REQUIRE(run_process({.arguments = {"sh", "-c", "c++ -c -Iprivate f.cpp && ar rc libf.a f.o"},
                       .directory = book.root()})
              .ok());
  CHECK(contains(messages(record(book).diagnostics), "untracked by this recording: libf.a"));
  const Results replayed = run(book);
  CHECK(lines_and_codes(replayed.diagnostics) == "1:recording-untracked");
  CHECK(value_of(replayed, "n") == "1");

  book.edit(chapter_file, "recorded", "recorded inputs=../f.cpp");
  CHECK(messages(record(book).diagnostics) == "");
  book.edit("f.cpp", "n;", "n + 0;");
  CHECK(lines_and_codes(run(book).diagnostics) == "1:recording-stale");

  book.edit(chapter_file, " inputs=../f.cpp", "");
  book.write("libf.a.sources", "-Iprivate\nf.cpp\n");
  CHECK(messages(record(book).diagnostics) == "");
  book.write("libf.a", "!<arch>\nas another compiler made it");
  CHECK(messages(run(book).diagnostics) == "");
  book.edit("private/f.hpp", "1", "2");
  CHECK(lines_and_codes(run(book).diagnostics) == "1:recording-stale");
}

TEST_CASE("a recording of format 1 opens whole, and is judged on the inputs that it lists") {
  const TempBook book;
  fs::copy(checkout() / "tests/data/released-recording", book.root(), fs::copy_options::recursive);
  REQUIRE(book.read("recorded/one.txt").starts_with("galley-recording\t1\n"));
  const Results results = run(book);
  REQUIRE(messages(results.diagnostics) == "");
  for (const char* part : {"sum = 47 ms at 16", "name = two\nlines", "runs.t [s]: 0.5 1.25",
                           "started = true", "first\tpart\n", "second part", "raw.bin: \xff\t\n"}) {
    CHECK_MESSAGE(contains(dump(results), part), part);
  }
  CHECK(contains(results.chapters[0].snippets[2].recorded_on, "GCC 12.2.0"));

  for (const char* listed :
       {"include/work.hpp", "src/work.cpp", "chapters/data.txt", "chapters/declared.csv"}) {
    const std::string before = book.read(listed);
    book.write(listed, before + "\n");
    CHECK_MESSAGE(contains(lines_and_codes(run(book).diagnostics), "9:recording-stale"), listed);
    book.write(listed, before);
  }
  book.edit("book.toml", "-DSCALE=2\"", "-DSCALE=2\", \"-ffast-math\"");
  CHECK(messages(run(book).diagnostics) == "");
  book.edit("book.toml", "SCALE=2", "SCALE=3");
  CHECK(contains(lines_and_codes(run(book).diagnostics), "9:recording-stale"));
}

TEST_CASE("a recording of a later format is refused, and not overwritten") {
  const std::string later = "galley-recording\t30\nwhatever comes next\n";
  const TempBook book(one_chapter("```cpp recorded\n```\n", "", {{"recorded/one.txt", later}}));
  const Diagnostics faults = run(book).diagnostics;
  CHECK(has_errors(faults));
  CHECK(contains(messages(faults), "format 30, from a newer Galley"));
  CHECK(!contains(messages(faults), "galley record"));
  CHECK_THROWS_WITH(record(book), doctest::Contains("from a newer Galley"));
  CHECK(book.read("recorded/one.txt") == later);
}

TEST_CASE("recording on a busy machine gives a note") {
  CHECK(!other_work_between("cpu 100 0 50 1000 0 0 0 0 7 0\n", "cpu 104 0 51 1030 5 0 0 0 7 0\n"));
  CHECK(!other_work_between("", ""));
  CHECK(other_work_between("cpu 100 0 50 1000\n", "cpu 115 0 55 1020\n") ==
        "other programs took 50% of the processor");

  const TempBook book(one_chapter("```cpp recorded\n```\n", "compiler = 'clang++'"));
  std::vector<std::jthread> spinners;
  Build build(book);
  build.context.progress = [&](std::string_view step) {
    if (!step.starts_with("recording")) return;
    for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i) {
      spinners.emplace_back([](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
        }
      });
    }
  };
  const Results results = record_book(load(book.root()), build.context);
  CHECK(messages(results.diagnostics) == "");
  CHECK(contains(join(results.notes, "\n"), "busy when chapters/one.md:1 was recorded"));
}

TEST_CASE(
    "a recording follows the prelude, each include but the standard's, and the `inputs` of `defs`") {
  const TempBook book(
      one_chapter(R"md(
```cpp defs inputs=*.csv
#include <my/Fast>
```
```cpp
#include <my/One>
```
```cpp recorded
book::value("n", base * factor);
std::ifstream("loop");
```
)md",
                  "include = ['include']\nprelude = 'start/prelude.hpp'",
                  {{"start/prelude.hpp", "#include \"beside.hpp\"\nconst int base = 1;\n"},
                   {"start/beside.hpp", "const int factor = 2;\n"},
                   {"start/other.hpp", "const int base = 3, factor = 4;\n"},
                   {"include/my/Fast", ""},
                   {"include/my/One", ""},
                   {"include/my/Two", ""},
                   {"chapters/a.csv", ""}}));
  fs::create_symlink("loop", book.root() / "chapters/loop");
  REQUIRE(messages(record(book).diagnostics) == "");
  const auto faults = [&] { return lines_and_codes(run(book).diagnostics); };
  const auto is_stale_with = [&](const std::string& file, const char* from, const char* to) {
    book.edit(file, from, to);
    CHECK_MESSAGE(faults() == "8:recording-stale", file);
    book.edit(file, to, from);
  };
  is_stale_with("start/prelude.hpp", "= 1", "= 5");
  is_stale_with("start/beside.hpp", "= 2", "= 5");
  is_stale_with("book.toml", "prelude.hpp", "other.hpp");
  is_stale_with(chapter_file, "my/One", "my/Two");
  CHECK(faults() == "");
  book.write("chapters/b.csv", "");
  CHECK(faults() == "8:recording-stale");
}

TEST_CASE("input for a chain that is recorded is said to be only shown") {
  const TempBook book(one_chapter(
      "```cpp recorded\nint x;\n```\n```cpp continue\nstd::cin >> x;\n```\n```input\n5\n```\n"));
  CHECK(lines_and_codes(record(book).diagnostics) == "7:input-not-run");
}
