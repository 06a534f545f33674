#include <doctest/doctest.h>

#include "findings.hpp"

namespace galley::testing {
namespace {

FileSet greeting_book() {
  return {{"chapters/01-start.md",
           fences({" write='my src/test.cpp'\n#include <cstdio>\n#include \"word.hpp\"\n"
                   "int main() { std::puts(word()); }",
                   " write=word.hpp\nconst char* word();",
                   " write=word.cpp\nconst char* word() {\n  <<Word>>\n}",
                   " fragment=Word\nreturn \"one\";"})},
          {"chapters/02-more.md",
           fences({" fragment=Word replace\nreturn \"two\";", " write=extra.hpp"})}};
}

/// What this command prints, once CMake alone has built the folder.
std::string built_output(const fs::path& folder, const std::string& program) {
  const Outcome outcome = run_process(
      {{"sh", "-ec", "cmake -B build -G Ninja >&2; cmake --build build >&2; build/$0", program},
       folder});
  INFO(outcome.err);
  CHECK(outcome.ok());
  CHECK(!contains(outcome.err, "warning"));
  return outcome.out;
}

TEST_CASE("tangle writes the program at the end of a chapter, given by key or by path") {
  const TempBook book(greeting_book());
  REQUIRE(book.galley({"tangle", "--out", "last"}).ok());
  CHECK(book.read("last/word.cpp") == "const char* word() {\n  return \"two\";\n}\n");
  CHECK(built_output(book.root() / "last", "test_program") == "two\n");

  book.write("chapters/03-broken.md", fences({" fragment=Word\nreturn 3;"}));
  CHECK(lines_and_codes(book.galley({"tangle", "--out", "none"})) == "1:duplicate-listing");
  CHECK(!book.has("none"));
  for (const char* chapter : {"01-start", "chapters/01-start.md"}) {
    REQUIRE(book.galley({"tangle", chapter, "--out", "01-start"}).ok());
    CHECK(contains(book.read("01-start/word.cpp"), "one"));
  }
  REQUIRE(book.galley({"tangle", "01-start", "--out", "last"}).ok());
  CHECK(!book.has("last/extra.hpp"));
  CHECK(book.has("last/build"));
  const Outcome misspelt = book.galley({"tangle", "01-strat", "--out", "none"});
  CHECK(misspelt.status == 2);
  CHECK(contains(misspelt.err, "did you mean `01-start`?"));
}

TEST_CASE("tangle loses nobody's work, and follows no link out of its folder") {
  const TempBook book(greeting_book());
  const auto is_refused = [&](const std::string& folder) {
    const Outcome outcome = book.galley({"tangle", "--out", folder});
    return outcome.status == 2 && contains(outcome.err, "[foreign-file]");
  };
  book.write("used/word.hpp", "mine");
  CHECK(is_refused("used"));
  CHECK(book.read("used/word.hpp") == "mine");
  CHECK(!book.has("used/word.cpp"));

  REQUIRE(book.galley({"tangle", "01-start", "--out", "edited"}).ok());
  book.write("edited/word.cpp", "my change");
  CHECK(is_refused("edited"));
  CHECK(book.read("edited/word.cpp") == "my change");

  book.write("elsewhere/keep", "");
  book.write("linked/keep", "");
  fs::create_directory_symlink("../elsewhere", book.root() / "linked/my src");
  CHECK(is_refused("linked"));
  CHECK(!book.has("elsewhere/test.cpp"));
}

TEST_CASE(
    "a chapter's download builds alone, with the book's flags and what it uses of its library") {
  const TempBook book(
      {{"book.toml",
        "[cpp]\nstandard = 'c++17'\ninclude = ['lib', 'include']\nsources = ['lib/*.cpp']\n"
        "packages = ['fmt']\nflags = ['-Wall', '-DTEXT=\"a;b ${c} $<1:d>\"']\n"},
       {"lib/seven.hpp", "int seven();\n"},
       {"lib/detail.hpp", "constexpr int base = 7;\n"},
       {"lib/seven.cpp", "#include \"detail.hpp\"\nint seven() { return base; }\n"},
       {"chapters/a.md",
        fences({" write=include/own.hpp\n#include <seven.hpp>",
                " write=main.cpp\n#include <fmt/core.h>\n#include \"own.hpp\"\n"
                "int main() { fmt::print(\"{} {} {}\", seven(), TEXT, __cplusplus); }"}) +
            "[The program](program.zip#top)\n"}});
  REQUIRE(book.galley({"build"}).ok());
  CHECK(contains(book.read("_book/a.html"), "href=\"downloads/a/program.zip#top\""));
  const std::string first = book.read("_book/downloads/a/program.zip");
  const TemporaryFolder elsewhere;
  REQUIRE(run_process({{"cmake", "-E", "tar", "xf", book.root() / "_book/downloads/a/program.zip"},
                       elsewhere.path()})
              .ok());
  CHECK(built_output(elsewhere.path() / "a", "main") == "7 a;b ${c} $<1:d> 201703");
  REQUIRE(book.galley({"build", "--out", "again"}, {"TZ=Asia/Tokyo"}).ok());
  CHECK(book.read("again/downloads/a/program.zip") == first);
}

TEST_CASE(
    "the folder also has a source that is used without a header, and a header found by a flag") {
  for (const char* start : {"int seven();", "#include <seven.hpp>"}) {
    const TempBook book({{"book.toml", "[cpp]\nsources = ['seven.cpp']\nflags = ['-Iinc']\n"},
                         {"inc/seven.hpp", "int seven();\n"},
                         {"seven.cpp", "int seven() { return 7; }\n"},
                         {"chapters/a.md", fences({" write=main.cpp\n" + std::string(start) +
                                                   "\nint main() { return seven() - 7; }"})}});
    REQUIRE(book.galley({"tangle", "--out", "out"}).ok());
    CHECK(built_output(book.root() / "out", "main") == "");
  }
}

TEST_CASE("the folder links with each flag that linking needs") {
  const TempBook book(
      {{"book.toml",
        "[cpp]\nflags = ['-Wall', '-fopenmp', '-fsanitize=address', '-pthread', '--coverage',\n"
        "  '-Wl,--wrap=a', '-Xlinker', '--wrap=b', '-lz']\n"},
       {"chapters/a.md", fences({" write=main.cpp\n#include <zlib.h>\nint main() {}"})}});
  REQUIRE(book.galley({"tangle", "--out", "out"}).ok());
  const std::string project = book.read("out/CMakeLists.txt");
  const std::string both = "-fopenmp -fsanitize=address -pthread --coverage";
  INFO(project);
  CHECK(contains(project, "add_compile_options(-O2 -ffp-contract=off -Wall " + both + ")"));
  CHECK(contains(project, "add_link_options(" + both + R"( "-Wl,--wrap=a" "-Wl,--wrap=b"))"));
  CHECK(contains(project, "link_libraries(-lz)"));
}

TEST_CASE("the folder has the flags, headers and libraries that response files name") {
  const TempBook book(
      {{"book.toml", "[cpp]\nflags = ['@flags.txt']\nlink = ['@link.txt']\n"},
       {"flags.txt", "-DSIX=6 -Iinc\n"},
       {"link.txt", "-lz\n"},
       {"inc/seven.hpp", "inline int seven() { return SIX + 1; }\n"},
       {"chapters/a.md",
        fences({" write=main.cpp\n#include <zlib.h>\n#include <cstdio>\n#include <seven.hpp>\n"
                "int main() { std::printf(\"%d %lu\", seven(), adler32(0, nullptr, 0)); }"})}});
  REQUIRE(book.galley({"tangle", "--out", "out"}).ok());
  CHECK(built_output(book.root() / "out", "main") == "7 1");
}

TEST_CASE("a program that needs a flag when it is linked builds in its folder") {
  const TempBook book(
      {{"book.toml", "[cpp]\nflags = ['-fopenmp']\n"},
       {"chapters/a.md", fences({" write=main.cpp\n#include <omp.h>\n#include <cstdio>\n"
                                 "int main() { std::printf(\"%d\", omp_get_thread_num()); }"})}});
  REQUIRE(book.galley({"tangle", "--out", "out"}).ok());
  CHECK(built_output(book.root() / "out", "main") == "0");
}

TEST_CASE("one chapter is checked with the listings before it, and a README has its own program") {
  const TempBook book(greeting_book());
  CHECK(check_examples(book, {"chapters/02-more.md"}).statuses == "compiled compiled");
  CHECK(!book.has("word.cpp"));
  CHECK(!book.has("chapters/word.cpp"));
  book.edit("chapters/01-start.md", "word());", "wrod());");
  CHECK(check_examples(book, {"chapters/02-more.md"}).faults == "4:compile-error");
  CHECK(check_examples(book, {}).statuses.starts_with("failed"));
  book.edit("chapters/01-start.md", "write=word.hpp", "write=word.cpp");
  CHECK(contains(check_examples(book, {"chapters/02-more.md"}).faults, "duplicate-listing"));

  const auto page = [](const std::string& value) {
    return fences({" write=a.hpp\nconstexpr int a = " + value + ";",
                   "#include \"a.hpp\"\na;  // -> " + value});
  };
  const TempBook pages({{"README.md", page("1")}, {"MORE.md", page("2")}});
  const Findings findings = check_examples(pages, {"README.md", "MORE.md"});
  CHECK(findings.statuses == "compiled ran compiled ran");
  CHECK(findings.results == "2 checked, 0 failed, 0 unread");
}

TEST_CASE("the example books hold, and the ray tracer builds at the end of each chapter") {
  const TempBook scratch;
  const auto galley = [&](const std::string& name, Texts arguments) {
    append(arguments, {"--cache", scratch.root() / "cache"});
    return scratch.galley(arguments, {"GALLEY_BOOK=" + (checkout() / "examples" / name).string()});
  };
  for (const char* name : {"ray-tracer", "inversions", "solvers"}) {
    const Outcome outcome = galley(name, {"build", "--format", "html,markdown", "--out", name});
    CHECK_MESSAGE(outcome.ok(), outcome.err);
  }
  const std::string chapters = galley("ray-tracer", {"list"}).out;
  CHECK(split_lines(chapters).size() == 3);
  for (const std::string_view line : split_lines(chapters)) {
    const std::string key(split(line, '\t').front());
    REQUIRE(galley("ray-tracer", {"tangle", key, "--out", key}).ok());
    CHECK(built_output(scratch.root() / key, "main 4 3").starts_with("P3"));
  }
}

}  // namespace
}  // namespace galley::testing
