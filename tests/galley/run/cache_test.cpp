#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <random>
#include <utility>

#include "running.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

/// Changes content, and neither size nor modification time.
void edit_quietly(const TempBook& book, const std::string& path, std::string_view from,
                  std::string_view to) {
  const auto time = fs::last_write_time(book.root() / path);
  book.edit(path, from, to);
  fs::last_write_time(book.root() / path, time);
}

std::string counts(const Results& results) {
  return fmt::format("{} executed, {} cached", results.counts.executed, results.counts.cached);
}

void tool(const TempBook& book, std::vector<std::string> arguments) {
  REQUIRE(run_process({.arguments = std::move(arguments), .directory = book.root()}).ok());
}

}  // namespace

TEST_CASE("only what an edit touches is compiled and run") {
  const TempBook book(one_chapter(R"md(
```cpp
book::value("a", 1);
```
```cpp
CHECK(1 == 2);  //! check-failed
```
```cpp
int wrong = "type";  //! compile-error
```
```cpp fails="not found"
#include <nowhere.hpp>
```
```cpp volatile
book::value("c", 3);
```
```cpp
book::value("d", 4);
```
)md",
                                  "compiler = './counting'"));
  add_counting_compiler(book);
  CHECK(counts(run(book)) == "4 executed, 0 cached");
  CHECK(compiler_runs(book) > 0);

  book.write(chapter_file, "New\n\nprose.\n" + book.read(chapter_file));
  const Results moved = run(book);
  CHECK(counts(moved) == "1 executed, 3 cached");
  CHECK(compiler_runs(book) == 0);
  CHECK(lines_and_codes(moved.diagnostics) == marked_faults(book));
  CHECK(moved.chapters[0].published.values.at(0).origin.line == 6);
  CHECK(moved.chapters[0].snippets[4].is_volatile);

  book.edit(chapter_file, "cpp volatile", "cpp");
  run(book);
  book.edit(chapter_file, "\"a\", 1", "\"a\", 2");
  const Results edited = run(book);
  CHECK(counts(edited) == "1 executed, 3 cached");
  CHECK(value_of(edited, "a") == "2");

  book.write(chapter_file, "```cpp\nstd::set<int> first;\n```\n" + book.read(chapter_file));
  const Results inserted = run(book);
  CHECK(counts(inserted) == "1 executed, 4 cached");

  const TemporaryFolder elsewhere;
  fs::copy(book.root(), elsewhere.path(), fs::copy_options::recursive);
  fs::remove(elsewhere.path() / "runs.log");
  fs::last_write_time(elsewhere.path() / "counting", fs::last_write_time(book.root() / "counting"));
  const Results copied = run_at(elsewhere.path());
  CHECK(counts(copied) == "0 executed, 5 cached");
  CHECK(dump(copied) == dump(inserted));
  CHECK(!fs::exists(elsewhere.path() / "runs.log"));

  for (const auto& entry : fs::directory_iterator(book.root() / ".galley/store")) {
    fs::resize_file(entry, fs::file_size(entry) / 2);
  }
  CHECK(dump(run(book)) == dump(inserted));
}

TEST_CASE("whatever the compiler or linker read, or would now read, is seen") {
  const TempBook book(one_chapter(R"md(
```cpp
#include <lib/outer.hpp>
book::value("sum", inner + optional + FLAG + from_source() + from_archive());
```
)md",
                                  "include = ['first', 'second']\nsources = ['src/*.cpp']\n"
                                  "flags = ['-DFLAG=0']\nlink = ['-Lnear', '-Lfar', 'extra']",
                                  {{"first/unrelated.hpp", ""},
                                   {"second/lib/outer.hpp", R"(#include "inner.hpp"
#if __has_include(<optional.hpp>)
constexpr int optional = 10;
#else
constexpr int optional = 0;
#endif
int from_source();
int from_archive();
)"},
                                   {"second/inner.hpp", "constexpr int inner = 1;\n"},
                                   {"src/a.cpp", "int from_source() { return 100; }\n"},
                                   {"near/.keep", ""},
                                   {"far/.keep", ""}}));
  const auto make_library = [&](const std::string& path, int value) {
    book.write("extra.cpp", fmt::format("int from_archive() {{ return {}; }}\n", value));
    tool(book, {"c++", "-c", "-fPIC", "extra.cpp"});
    tool(book, path.ends_with(".a")
                   ? std::vector<std::string>{"ar", "rc", path, "extra.o"}
                   : std::vector<std::string>{"c++", "-shared", "-o", path, "extra.o"});
  };
  const auto sum = [&] { return value_of(run(book), "sum"); };
  make_library("far/libextra.a", 1000);
  CHECK(sum() == "1101");
  edit_quietly(book, "second/inner.hpp", "1", "2");
  CHECK(sum() == "1102");
  edit_quietly(book, "second/inner.hpp", "2", "1");
  CHECK(counts(run(book)) == "0 executed, 1 cached");
  book.write("first/inner.hpp", "constexpr int inner = 3;\n");
  CHECK(sum() == "1103");
  book.write("second/lib/inner.hpp", "constexpr int inner = 4;\n");
  CHECK(sum() == "1104");
  book.write("first/optional.hpp", "");
  CHECK(sum() == "1114");
  edit_quietly(book, "src/a.cpp", "100", "200");
  CHECK(sum() == "1214");
  make_library("far/libextra.a", 2000);
  CHECK(sum() == "2214");
  make_library("near/libextra.so", 3000);
  CHECK(sum() == "3214");
  make_library("near/libextra.so", 4000);
  CHECK(sum() == "4214");
  book.write("first/vector", "#error shadowed\n");
  CHECK(contains(messages(run(book).diagnostics), "shadowed"));
}

TEST_CASE("whatever a case read, or failed to, is seen") {
  const TempBook book(one_chapter(
      R"md(
```cpp defs
#include <fcntl.h>
#include <filesystem>
int number_in(const char* path) { int n = 0; std::ifstream(path) >> n; return n; }
```
```cpp
book::value("stream", number_in("data.txt"));
```
```cpp
book::value("later", open("../later.txt", O_RDONLY) >= 0);
```
```cpp
book::value("exists", std::filesystem::exists("flag"));
```
```cpp
book::value("entries", std::distance(std::filesystem::directory_iterator("listed"), {}));
```
```cpp
book::value("variable", std::getenv("GALLEY_TEST_SWITCH") != nullptr);
```
```cpp inputs=folder/*.txt
book::value("declared", std::system("test $(cat folder/*.txt) = 1") == 0);
```
```cpp
std::ofstream("own.tmp") << 5;
book::value("own", number_in("own.tmp"));
```
)md",
      "compiler = './counting'",
      {{"chapters/data.txt", "1"}, {"chapters/folder/a.txt", "1"}, {"chapters/listed/a.dat", ""}}));
  add_counting_compiler(book);
  REQUIRE(messages(run(book).diagnostics) == "");
  compiler_runs(book);
  const auto check_one_rerun = [&](const char* name, const char* value) {
    CAPTURE(name);
    const Results results = run(book);
    CHECK(counts(results) == "1 executed, 6 cached");
    CHECK(value_of(results, name) == value);
  };
  edit_quietly(book, "chapters/data.txt", "1", "2");
  check_one_rerun("stream", "2");
  book.write("later.txt", "");
  check_one_rerun("later", "true");
  make_folder(book.root() / "chapters/flag");
  check_one_rerun("exists", "true");
  book.write("chapters/listed/b.dat", "");
  check_one_rerun("entries", "2");
  edit_quietly(book, "chapters/folder/a.txt", "1", "2");
  check_one_rerun("declared", "false");
  const ScopedVariable variable("GALLEY_TEST_SWITCH", "on");
  check_one_rerun("variable", "true");
  CHECK(compiler_runs(book) == 0);

  book.edit(chapter_file, " inputs=folder/*.txt", "");
  run(book);
  check_one_rerun("declared", "false");
}

TEST_CASE("a read is seen whichever function or process makes it") {
  // Each snippet has a folder of its own, named after its value.
  const std::vector<std::pair<std::string, std::string>> reads = {
      {"glob", R"(glob_t g{}; glob("glob/*", 0, nullptr, &g); n = g.gl_pathc; globfree(&g);)"},
      {"scandir", R"(dirent** all; n = scandir("scandir", &all, nullptr, nullptr);)"},
      {"nftw",
       R"(static int seen; nftw("nftw", [](auto...) { return ++seen, 0; }, 4, FTW_CHDIR); n = seen;)"},
      {"fstatat",
       R"(struct stat s{}; fstatat(open("fstatat", O_PATH), "new", &s, 0); n = s.st_size;)"},
      {"statx",
       R"(struct statx s{}; statx(AT_FDCWD, "statx/new", 0, STATX_SIZE, &s); n = s.stx_size;)"},
      {"raw", R"(n = syscall(SYS_openat, AT_FDCWD, "raw/new", O_RDONLY) > 0;)"},
      {"chdir", R"(fs::current_path("chdir"); std::ifstream("new") >> n;)"},
      {"thread", R"(std::thread([&] { std::ifstream("thread/new") >> n; }).join();)"},
      {"child", R"(n = std::system("test -e child/new");)"},
      {"canonical", R"(n = fs::canonical("canonical/link").filename().string().size();)"},
      {"readlink", R"(n = fs::read_symlink("readlink/link").string().size();)"},
      {"dlopen", R"(n = dlopen("dlopen/new.so", RTLD_NOW) != nullptr;)"},
      {"mode", R"(n = int(fs::status("mode/old").permissions());)"},
      {"zone", R"(std::time_t t = 0; n = std::localtime(&t)->tm_min;)"},
      {"locale", R"(n = std::strlen(std::setlocale(LC_ALL, ""));)"}};
  const TempBook book(one_chapter("", "compiler = 'clang++'"));
  std::string chapter = "```cpp defs\n";
  for (const char* header :
       {"dirent.h", "dlfcn.h", "fcntl.h", "ftw.h", "glob.h", "sys/stat.h", "sys/syscall.h",
        "unistd.h", "clocale", "ctime", "filesystem", "thread"}) {
    chapter += fmt::format("#include <{}>\n", header);
  }
  chapter += "namespace fs = std::filesystem;\n```\n";
  const fs::path folder = book.root() / "chapters";
  for (const auto& [name, code] : reads) {
    chapter += fmt::format("```cpp {}\nlong n = 0;\n{}\nbook::value(\"{}\", n);\n```\n",
                           name == "child" ? "inputs=child/old" : "", code, name);
    write_file(folder / name / "old", "7");
    write_file(folder / name / "older", "7");
    fs::create_symlink("old", folder / name / "link");
  }
  book.write(chapter_file, chapter);
  const ScopedVariable usual_locale("LC_ALL", "C");
  Results before = run(book);
  REQUIRE(messages(before.diagnostics) == "");
  CHECK(run(book).counts.executed == 0);

  for (const auto& [name, code] : reads) {
    write_file(folder / name / "new", "7");
    fs::remove(folder / name / "link");
    fs::create_symlink("older", folder / name / "link");
  }
  tool(book, {"c++", "-shared", "-x", "c++", "/dev/null", "-o", "chapters/dlopen/new.so"});
  fs::permissions(folder / "mode/old", fs::perms::owner_all);
  const Results after = run(book);
  for (const auto& read : reads) {
    const std::string& name = read.first;
    CHECK_MESSAGE(
        (value_of(after, name) == value_of(before, name)) == (name == "zone" || name == "locale"),
        name);
  }
  const ScopedVariable zone("TZ", "XYZ-0:07");
  CHECK(value_of(run(book), "zone") == "7");
  const ScopedVariable locale("LC_ALL", "C.UTF-8");
  CHECK(value_of(run(book), "locale") == "7");
}

TEST_CASE("a file that a case writes is as the present code writes it") {
  const TempBook book(one_chapter(R"md(
```cpp
std::filesystem::create_directories("out");
std::ofstream("out/draft") << 10;
std::filesystem::rename("out/draft", "out/fall.dat");
```
)md",
                                  "compiler = 'clang++'"));
  const auto written = [&] {
    CHECK(messages(run(book).diagnostics) == "");
    return book.read("chapters/out/fall.dat");
  };
  CHECK(written() == "10");
  CHECK(counts(run(book)) == "0 executed, 1 cached");
  book.edit(chapter_file, "10", "20");
  CHECK(written() == "20");
  book.edit(chapter_file, "20", "10");
  CHECK(written() == "10");
  fs::remove_all(book.root() / "chapters/out");
  CHECK(written() == "10");
  book.write("chapters/out/fall.dat", "30");
  CHECK(written() == "10");
}

TEST_CASE("what depends on chance or on the machine's state runs on every build") {
  const TempBook book(one_chapter(R"md(
```cpp defs
#include <sys/random.h>
#include <unistd.h>
#include <random>
#include <thread>
```
```cpp inputs=one.md
std::random_device device;
device();
```
```cpp
char bytes[4];
CHECK(getrandom(bytes, 4, 0) == 4);
```
```cpp
std::ifstream("/proc/self/maps").get();
```
```cpp
std::ifstream("noise").get();
```
```cpp
if (fork() == 0) _exit(0);
```
```cpp
pclose(popen("true", "r"));
```
```cpp
std::thread([] { std::fclose(std::tmpfile()); }).join();
std::ofstream("/dev/null") << std::thread::hardware_concurrency();
```
)md"));
  fs::create_symlink("/dev/urandom", book.root() / "chapters/noise");
  for (const bool sanitize : {false, true}) {
    CAPTURE(sanitize);
    run(book, {.configuration = {.sanitize = sanitize}});
    const Results again = run(book, {.configuration = {.sanitize = sanitize}});
    REQUIRE(messages(again.diagnostics) == "");
    for (std::size_t i = 1; i <= 7; ++i) {
      CAPTURE(i);
      CHECK(again.chapters[0].snippets[i].is_volatile == (i < 7));
      if (i < 7) CHECK(!again.chapters[0].snippets[i].cached);
    }
  }
}

TEST_CASE("a file that only the assembler or a quiet -MMD rule would name is seen") {
  for (const std::string compiler : {"g++", "clang++"}) {
    CAPTURE(compiler);
    const TempBook book(
        one_chapter(R"md(
```cpp
#include <vendor.hpp>
book::value("header", vendor);
```
```cpp
asm(".data\ndigit: .incbin \"digit.txt\"\n.text");
extern "C" char digit;
int main() { book::value("embedded", digit - '0'); }
```
)md",
                    "compiler = '" + compiler + "'\nflags = ['-MMD', '-isystem', 'vendor']",
                    {{"vendor/vendor.hpp", "constexpr int vendor = 1;\n"}, {"digit.txt", "1"}}));
    REQUIRE(messages(run(book).diagnostics) == "");
    CHECK(counts(run(book)) == "0 executed, 2 cached");
    book.write("digit.txt", "2");
    CHECK(value_of(run(book), "embedded") == "2");
    book.edit("vendor/vendor.hpp", "1", "2");
    CHECK(value_of(run(book), "header") == "2");
  }
}

TEST_CASE("a file that changes during a build is not remembered as it was") {
  const TempBook book(one_chapter(
      "```cpp\n#include \"n.hpp\"\nbook::value(\"n\", n);\n```\n", "compiler = './meddling'",
      {{"chapters/n.hpp", "int n = 1;\n"},
       {"meddling",
        "#!/bin/sh\nclang++ \"$@\" || exit\n"
        "case \"$*\" in *' -c '*) echo 'int n = 2;' > chapters/n.hpp;; esac\n"}}));
  fs::permissions(book.root() / "meddling", fs::perms::owner_all);
  CHECK(value_of(run(book), "n") == "1");
  CHECK(value_of(run(book), "n") == "2");
}

TEST_CASE("packages and the environment steer the compiler") {
  const TempBook book(
      one_chapter("```cpp\n#include <place.hpp>\nbook::value(\"n\", place + LEVEL);\n```\n",
                  "compiler = 'clang++'\npackages = ['outer']",
                  {{"pc/outer.pc", "Name: o\nDescription: o\nVersion: 1\nRequires: inner\n"},
                   {"pc/inner.pc", "Name: i\nDescription: i\nVersion: 1\nCflags: -DLEVEL=1\n"},
                   {"a/place.hpp", "int place = 10;\n"},
                   {"b/place.hpp", "int place = 20;\n"}}));
  CHECK_THROWS_AS(run(book), Fatal);
  const ScopedVariable search("PKG_CONFIG_PATH", book.root() / "pc");
  const ScopedVariable first("CPATH", book.root() / "a");
  CHECK(value_of(run(book), "n") == "11");
  edit_quietly(book, "pc/inner.pc", "LEVEL=1", "LEVEL=2");
  CHECK(value_of(run(book), "n") == "12");
  const ScopedVariable second("CPATH", book.root() / "b");
  CHECK(value_of(run(book), "n") == "22");
}

TEST_CASE("after any edits, the cache gives what a fresh build gives") {
  const auto snippet = [](int number, unsigned value) {
    return fmt::format(
        "```cpp\nint data = 0;\nstd::ifstream(\"data.txt\") >> data;\nCHECK(data != 3);\n"
        "book::value(\"v{}\", {} + data + level + FLAG + base);\nstd::cout << __FILE__;\n```\n",
        number, value);
  };
  const TempBook book(
      {{"low/level.hpp", "constexpr int level = 1;\n"}, {"chapters/data.txt", "1"}});
  std::vector<std::string> pieces = {snippet(0, 0), snippet(1, 0)};
  std::string name = "one";
  unsigned flag = 0;
  unsigned base = 0;
  // GALLEY_SEED and GALLEY_EDITS make a longer search of this test.
  const auto setting = [](const char* variable, unsigned long usual) {
    return std::getenv(variable) != nullptr ? std::stoul(std::getenv(variable)) : usual;
  };
  std::mt19937 random(static_cast<unsigned>(setting("GALLEY_SEED", 1)));
  const auto below = [&](std::size_t count) { return static_cast<unsigned>(random() % count); };
  const auto level = [&] { return fmt::format("constexpr int level = {};\n", below(3) * 10); };
  int snippets = 2;
  std::vector<std::function<void()>> edits = {
      [&] { pieces.insert(pieces.begin() + below(pieces.size()), "\nProse.\n\n"); },
      [&] { pieces[below(pieces.size())] = snippet(snippets++, below(3)); },
      [&] { pieces.push_back(snippet(snippets++, below(3))); },
      [&] { pieces[below(pieces.size())] = "```cpp\nint wrong = \"type\";\n```\n"; },
      [&] { base = below(3) * 1000; },
      [&] { flag = 100 - flag; },
      [&] { book.write("low/level.hpp", level()); },
      [&] { book.write("high/level.hpp", level()); },
      [&] { fs::remove(book.root() / "high/level.hpp"); },
      [&] { book.write("chapters/data.txt", std::to_string(below(4))); },
      [&] { fs::remove(book.root() / "chapters/data.txt"); },
      [&] { fs::remove(book.root() / "chapters" / (std::exchange(name, name + "x") + ".md")); },
  };
  for (std::size_t step = 0; step < setting("GALLEY_EDITS", edits.size()); ++step) {
    if (step % edits.size() == 0) std::shuffle(edits.begin(), edits.end(), random);
    edits[step % edits.size()]();
    book.write("book.toml", fmt::format("[cpp]\ncompiler = 'clang++'\ninclude = ['high', 'low']\n"
                                        "flags = ['-DFLAG={}']\n",
                                        flag));
    book.write("chapters/" + name + ".md",
               fmt::format("```cpp defs\n#include <level.hpp>\nint base = {};\n```\n{}", base,
                           fmt::join(pieces, "")));
    CAPTURE(step);
    if (below(2) == 0) continue;  // Several edits may come between two builds.
    REQUIRE(dump(run(book, {.jobs = 3})) == dump(run(book, {.reuse = false, .jobs = 1})));
  }
}
