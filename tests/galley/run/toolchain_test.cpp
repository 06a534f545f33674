#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>

#include "galley/base/process.hpp"
#include "galley/toolchain/compiler_probe.hpp"
#include "galley/toolchain/header_search.hpp"
#include "galley/toolchain/prebuilt.hpp"
#include "running.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("a compiler is needed only where there is something to compile") {
  const TempBook book(one_chapter("```cpp ignore\nx\n```\n", "compiler = 'no-such-compiler'"));
  const Results results = run(book);
  CHECK(results.compiler == "");
  CHECK(results.chapters[0].complete);
  book.edit(chapter_file, " ignore", "");
  CHECK_THROWS_AS(run(book), Fatal);
}

TEST_CASE("settings that cannot work stop Galley") {
  for (const char* setting :
       {"flags = ['-fno-such-flag']", "link = ['-static']", "sources = ['none/*.cpp']",
        "launcher = 'no-such-launcher'", "launcher = 'false'"}) {
    CAPTURE(setting);
    CHECK_THROWS_AS(run(TempBook(one_chapter("```cpp\nint x;\n```\n", setting))), Fatal);
  }
}

TEST_CASE("flags that the prebuilt runner cannot serve get one built from source") {
  const TempBook book(one_chapter(R"md(
```cpp
book::value("text", std::string("of the old ABI"));
std::ofstream(book::output("a.txt")) << "a";
CHECK(std::string("a") == "b");  //! check-failed
```
)md",
                                  "compiler = 'clang++'\nflags = ['-D_GLIBCXX_USE_CXX11_ABI=0']"));
  CHECK(lines_and_codes(run(book).diagnostics) == marked_faults(book));
}

TEST_CASE("the prebuilt prelude is used only where the compiler would make the same one") {
  const TempBook book({{"include/own.hpp", ""}, {"shadow/other.hpp", ""}});
  const fs::path folder = book.root() / "prelude";
  const fs::path header = folder / "galley-precompiled.gch";
  // A compiler with a sysroot does not take it from /usr/include.
  const Texts read = parse_compiler_depfile(
      run_process({{"g++", "-M", "-include", "stdio.h", "-xc++", "/dev/null"}}).out);
  const auto stdio = std::ranges::find_if(
      read, [](const std::string& file) { return file.ends_with("/include/stdio.h"); });
  REQUIRE(stdio != read.end());
  const auto list_headers = [&](const std::string& prelude, const std::string& more = "") {
    write_file(folder / "headers.d", "header: " + prelude + " " + *stdio + " " + more + "\n");
  };
  const auto is_used = [&](const Texts& flags, const std::string& name = "g++") {
    Cache cache("", false);
    Builder builder(book.root(), cache);
    return prebuilt_prelude(builder, probe_compiler(builder, name, flags), "prelude.hpp", folder)
        .has_value();
  };
  write_file(folder / "compiler.txt", real_path(*find_program("g++")).native());
  write_file(header, "");
  fs::last_write_time(header, fs::last_write_time(header) + std::chrono::hours(1));
  list_headers(resource("book/prelude.hpp"));
  CHECK(is_used({"-std=c++20", "-Iinclude", "-Ishadow", "-Wall"}));

  for (const char* flag : {"-std=c++17", "-DNDEBUG", "-O2", "-Wp,-DNDEBUG", "-Wno-deprecated"})
    CHECK_MESSAGE(!is_used({flag}), flag);
  CHECK(!is_used({}, "clang++"));
  {
    const ScopedVariable more_folders("CPATH", book.root() / "include");
    CHECK(!is_used({}));
  }
  book.write("shadow/stdio.h", "#include_next <stdio.h>\n");
  CHECK(!is_used({"-Ishadow"}));
  CHECK(!is_used({"-I" + (book.root() / "shadow").string()}));
  list_headers((book.root() / "include/own.hpp").string());
  CHECK(!is_used({}));
  list_headers(resource("book/prelude.hpp"), "/usr/include/no-longer-there.h");
  CHECK(!is_used({}));

  fs::last_write_time(header, fs::last_write_time(header) - std::chrono::milliseconds(3'600'001));
  list_headers(resource("book/prelude.hpp"));
  REQUIRE(is_used({}));
  list_headers(resource("book/prelude.hpp"), (book.root() / "shadow/stdio.h").string());
  CHECK(!is_used({}));
}

TEST_CASE("the prebuilt prelude is not used once the compiler has changed") {
  const std::string script = "#!/bin/sh\nexec g++ \"$@\"\n";
  const TempBook book(one_chapter(""));
  const fs::path compiler = real_path(book.root()) / "c++";
  const fs::path folder = book.root() / "prelude/lab";
  write_file(compiler, script);
  fs::permissions(compiler, fs::perms::owner_all);
  write_file(folder / "compiler.txt", compiler.native());
  write_file(folder / "headers.d", "header: " + resource("book/lab/prelude.hpp").string() + "\n");
  write_file(folder / "galley-precompiled.gch", "");
  Cache cache("", false);
  Builder builder(book.root(), cache);
  const Compiler probed = probe_compiler(builder, compiler, {});
  CHECK(prebuilt_prelude(builder, probed, "lab/prelude.hpp", folder.parent_path()));
  write_file(compiler, script);
  CHECK(!prebuilt_prelude(builder, probed, "lab/prelude.hpp", folder.parent_path()));
}

TEST_CASE("what was made from a prebuilt object is stale once that changes") {
  const TempBook book(FileSet{{"prebuilt/lab.o", "old"}});
  const fs::path folder = book.root() / "prebuilt";
  const auto with_builder = [&](const auto& work) {
    Cache cache(book.root() / ".galley", true);
    Builder builder(book.root(), cache);
    return work(builder);
  };
  const Snapshot snapshot = with_builder([&](Builder& builder) {
    fs::copy(compiled_resource("runner/abi.txt"), folder);
    const Compiler compiler{.abi = abi_line(read_file(folder / "abi.txt"))};
    return prebuilt_object(builder, compiler, folder.native(), "lab.o")
        .value_or(Product{})
        .snapshot;
  });
  const auto holds = [&](Builder& builder) { return builder.input_cache().holds(snapshot); };
  CHECK(with_builder(holds));
  book.write("prebuilt/lab.o", "new");
  CHECK(!with_builder(holds));
}

TEST_CASE("under a sanitizer the lab runtime is compiled too, so that its faults are seen") {
  const TempBook book(one_chapter(R"md(
```cpp lab id=dangling
const book::plot* gone = nullptr;
{
  book::plot plot({.title = "Fall"});
  gone = &plot;
}
gone->line("a").add(0, 1).add(1, 2);
```
)md"));
  const Results results = run(book, {.configuration = {.sanitize = true}});
  CHECK(contains(messages(results.diagnostics), "stack-use-after-scope"));
}

TEST_CASE("ccache serves a build whose own cache is gone") {
  const TempBook book(one_chapter("```cpp\nbook::value(\"x\", 1);\n```\n", "launcher = 'ccache'"));
  const ScopedVariable folder("CCACHE_DIR", book.root() / "ccache");
  CHECK(value_of(run(book), "x") == "1");
  fs::remove_all(book.root() / ".galley");
  CHECK(value_of(run(book), "x") == "1");
  const Outcome statistics = run_process({.arguments = {"ccache", "--print-stats"}});
  CHECK(contains(statistics.out, "cache_miss\t1\n"));
  CHECK(contains(statistics.out, "_cache_hit\t1\n"));
}

TEST_CASE("sanitizers report at the chapter's line") {
  const TempBook book(one_chapter(R"md(
```cpp
std::vector<int> small(2);
std::cout << small[2];  //! sanitizer
```
```cpp
std::vector<int> small(2);
std::cout << small.data()[2];  //! sanitizer
```
```cpp
std::vector<int> roomy(2);
roomy.reserve(8);
std::cout << roomy[roomy.size()];  //! sanitizer
```
```cpp
std::optional<int> none;
std::cout << *none;  //! sanitizer
```
```cpp
assert(std::sqrt(4.0) == 3);  //! crash
```
```cpp
int most = std::numeric_limits<int>::max();
std::cout << most + 1;  //! sanitizer
```
```cpp
for (int i = 0; i < 9; ++i) *new int = 1;  //! sanitizer
```
```cpp
int n = 0;
std::ifstream("n.txt") >> n;
book::value("n", n);
```
)md"));
  for (const std::string compiler : {"g++", "clang++"}) {
    CAPTURE(compiler);
    const RunOptions options{.configuration = {.compiler = compiler, .sanitize = true}};
    book.write("chapters/n.txt", "1");
    const Results results = run(book, options);
    INFO(messages(results.diagnostics));
    CHECK(lines_and_codes(results.diagnostics) == marked_faults(book));
    CHECK(contains(messages(results.diagnostics), "heap-buffer-overflow"));
    book.write("chapters/n.txt", "2");
    CHECK(value_of(run(book, options), "n") == "2");
  }
}

TEST_CASE("libraries link in any order with either linker, and a response file is an input") {
  const TempBook book(one_chapter("```cpp\nint a();\nbook::value(\"a\", a());\n```\n",
                                  "link = ['@link.rsp', 'liba.a']",
                                  {{"a.cpp", "int b();\nint a() { return b(); }\n"},
                                   {"one.cpp", "int b() { return 1; }\n"},
                                   {"two.cpp", "int b() { return 2; }\n"},
                                   {"link.rsp", "libone.a\n"}}));
  tool(book, {"sh", "-ec", "for x in a one two; do c++ -c $x.cpp; ar rc lib$x.a $x.o; done"});
  CHECK(value_of(run(book), "a") == "1");
  book.write("link.rsp", "libtwo.a\n");
  CHECK(value_of(run(book), "a") == "2");
  book.edit("book.toml", "link = [", "link = ['-fuse-ld=bfd', ");
  CHECK(value_of(run(book), "a") == "2");
}

TEST_CASE("a response file may name another, but not itself or one that is missing") {
  const TempBook book(one_chapter(
      "```cpp\nbook::value(\"n\", N + M);\n```\n", "flags = ['@outer.rsp']",
      {{"outer.rsp", "\xEF\xBB\xBF'-DM=(2 * 5)'\r\n@inner.rsp\r\n"}, {"inner.rsp", "-DN=1"}}));
  CHECK(value_of(run(book), "n") == "11");
  book.write("inner.rsp", "-DN=2");
  CHECK(value_of(run(book), "n") == "12");
  for (const char* words : {"-DN=2 @outer.rsp", "-DN=2 @none.rsp"}) {
    book.write("inner.rsp", words);
    CHECK_THROWS_AS(run(book), Fatal);
  }
}

TEST_CASE("a source in C is not given the standard of C++") {
  const TempBook book(one_chapter(
      "```cpp defs\nextern \"C\" int f();\n```\n```cpp\nCHECK(f() == 1);\n```\n",
      "sources = ['f.c']\nflags = ['-Werror']", {{"f.c", "int f(void) { return 1; }\n"}}));
  CHECK(messages(run(book).diagnostics) == "");
}
