#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "running.hpp"

using namespace galley;
using namespace galley::testing;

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
