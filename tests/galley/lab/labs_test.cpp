#include "galley/lab/labs.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <string>

#include "galley/check/links.hpp"
#include "galley/check/untranslated.hpp"
#include "galley/lab/web_tools.hpp"
#include "galley/run/run.hpp"
#include "galley/source/load.hpp"
#include "support/temp_book.hpp"

namespace galley {
namespace {

/// The tests share one cache, since the lab runtime takes seconds to compile.
const testing::TempBook& shelf() {
  static const testing::TempBook book({
      {"book.toml",
       "translations = ['zh']\n[cpp]\ninclude = ['src']\nsources = ['src/*.cpp']\ntimeout = 60\n"},
      {"src/twice.hpp", "double twice(double x);\n"},
      {"src/twice.cpp",
       "#include <stdexcept>\n"
       "double twice(double x) { if (x < 0) throw std::domain_error(\"below zero\"); return 2 * x; }\n"},
      {"src/book/lab.hpp", "#error the book has a header of the same name as a Galley one\n"},
      {"src/threads.cpp",
       "#include <thread>\nvoid pause_a_while() { std::this_thread::yield(); }\n"},
      {"chapters/strings.zh.toml", "Speed = '速度'\ncaught = '接住'\n"},
  });
  return book;
}

Labs build(const std::string& chapter, const std::string& other = "# Other\n") {
  shelf().write("chapters/1-a.md", chapter);
  shelf().write("chapters/2-b.md", other);
  Book book = load_book({.path = shelf().root()});
  REQUIRE(testing::messages(book.diagnostics) == "");
  testing::Build tools(shelf());
  const Results results = run_book(book, tools.context);
  REQUIRE(testing::messages(results.diagnostics) == "");
  const Diagnostics of_links = check_links(book, results);
  Labs labs = build_labs(book, results, tools.context);
  append(labs.diagnostics, of_links);
  append(labs.diagnostics, check_untranslated(book, labs.shown_words));
  return labs;
}

const std::string good_chapter = R"(# A

```cpp defs
#include <twice.hpp>
TEST_CASE("twice") { CHECK_THROWS(twice(-1)); }
```

```cpp lab id=fall
const double speed = book::slider("speed", {.label = "Speed", .unit = "m/s", .min = 1, .max = 9, .start = 3});
book::choice("rule", "<i>{{id}}</i>", {{"a", "A & B"}, {"b"}});
book::show("far", twice(speed), {.label = "Far", .unit = "m", .format = ".1f"});
book::value("wave", std::sin(speed));
CHECK(twice(speed) == doctest::Approx(2 * speed));
std::printf("<%g>\n", speed);
book::animation film({.x = {0, 4}, .y = {0, 2}});
for (int i = 0; i < 3; ++i) {
  const auto frame = film.next_frame();
  frame.trail().dot({1.0 * i, 1});
  frame.show("Verdict", i == 1 ? "caught" : "missed");
  if (i == 1) frame.still();
}
```

[Faster](#fall?speed=7&rule=b).
)";

TEST_CASE("a lab becomes a still picture in each language, and a module") {
  const Labs labs = build(good_chapter);
  REQUIRE(testing::messages(labs.diagnostics) == "");
  const LabView& english = labs.views.at({0, 1}).at("en");
  CHECK(contains(english.html, ">6.0\u00A0m</dd>"));
  CHECK(contains(english.html, ">caught</dd>"));
  CHECK(contains(english.html, "cx='25.00%'"));
  CHECK_FALSE(contains(english.html, "cx='50.00%'"));
  CHECK(contains(english.html, "&lt;3&gt;"));
  CHECK(contains(english.html, "&lt;i&gt;{{id}}&lt;/i&gt;"));
  CHECK(contains(english.html, "id=\"fall?speed=7&amp;rule=b\""));
  CHECK(contains(english.still_svg, "Verdict: caught"));

  const LabView& chinese = labs.views.at({0, 1}).at("zh");
  CHECK(contains(chinese.html, ">速度</span>"));
  CHECK(contains(chinese.html, ">接住</dd>"));
  CHECK(contains(chinese.html, ">慢放</button>"));

  const std::size_t weight = labs.files.at("labs/1-a/fall.js").size() +
                             labs.files.at("labs/lab.js").size() +
                             labs.files.at("labs/lab.css").size();
  CHECK(weight < 200 * 1024);
  CHECK_FALSE(contains(english.html, shelf().root().string()));
}

TEST_CASE("what a translated chapter's lab shows in the original is a warning") {
  shelf().write("chapters/1-a.zh.md", "# 甲\n\n```cpp from=fall\n```\n");
  const Labs labs = build(good_chapter);
  fs::remove(shelf().root() / "chapters/1-a.zh.md");
  CHECK(testing::lines_and_codes(labs.diagnostics) == "8:untranslated-text");
  CHECK(
      contains(testing::messages(labs.diagnostics), "shows `Far`, `Verdict`, `missed`, `wave` in"));
  CHECK_FALSE(has_errors(labs.diagnostics));
}

TEST_CASE("a build with no change starts no process") {
  const Labs first = build(good_chapter);
  cancel_processes();  // From here on, starting one throws.
  Labs second;
  CHECK_NOTHROW(second = build("\n\n" + good_chapter + "\nMore prose.\n"));
  allow_processes();
  CHECK(second.files == first.files);
}

TEST_CASE("a change to the library reaches the module") {
  const Labs before = build(good_chapter);
  shelf().edit("src/twice.cpp", "below zero", "negative");
  CHECK(build(good_chapter).files.at("labs/1-a/fall.js") != before.files.at("labs/1-a/fall.js"));
}

TEST_CASE("links from any chapter are checked against the controls") {
  const Labs labs = build(good_chapter,
                          "# Other\n\n[a](1-a.md#fall?speed=10)\n[b](1-a.md#fall?sped=2)\n"
                          "[d](1-a.md#fall?speed=7&rule=b)\n");
  CHECK(testing::lines_and_codes(labs.diagnostics) == "3:lab-link-range 4:lab-link-control");

  CHECK(contains(testing::messages(
                     build(good_chapter, "# Other\n\n[Not a lab](#other?speed=2)\n").diagnostics),
                 "only a link to a lab"));
}

std::string lab_of(const std::string& id, const std::string& line, const std::string& words = "") {
  return "```cpp lab id=" + id + words +
         "\nconst double x = book::slider(\"x\", {.min = -1, .max = 3, .start = 1});\n" + line +
         "\n```\n";
}

TEST_CASE("each way in which a lab can go wrong fails at its line") {
  const Labs labs = build(
      "```cpp defs\n#include <twice.hpp>\nconst bool web = sizeof(void*) == 4;\n"
      "void pause_a_while();\n```\n" +
      lab_of("differs", "book::value(\"y\", x == 3 && web ? 1.001 : 1.0);") +
      lab_of("traps", "if (x == 3 && web) __builtin_trap();") +
      lab_of("hangs", "for (volatile bool on = x == 3 && web; on;) {}", " timeout=3") +
      lab_of("throws", "try { twice(x); } catch (...) {}") + lab_of("checks", "CHECK(x != 2);") +
      lab_of("varies", "if (x == 3) book::button(\"b\", \"\");") +
      lab_of("narrow", "static_assert(sizeof(long) == 8, \"needs a wide long\");") +
      lab_of("threads", "pause_a_while();") + "[A link is tried too](#checks?x=2).\n");
  CHECK(testing::lines_and_codes(labs.diagnostics) ==
        "6:lab-mismatch 10:lab-stopped 14:lab-timeout 18:lab-stopped 22:lab-fault "
        "26:lab-controls-vary 32:lab-compile 34:lab-link");
  const std::string told = testing::messages(labs.diagnostics);
  CAPTURE(told);
  CHECK(contains(told, "at x=3, `y` is 1 natively but 1.001 in WebAssembly"));
  CHECK(contains(told, "at x=3, in WebAssembly, the lab stopped: trapped"));
  CHECK(contains(told, "WebAssembly cannot catch: "));
  CHECK(contains(told, "at x=2, CHECK(x != 2) failed"));
  CHECK(contains(told, "needs a wide long"));
  CHECK(contains(told, "src/threads.cpp"));
  CHECK(labs.views.empty());
}

TEST_CASE("handles, polygons and no_effect are checked at each setting") {
  const std::string film =
      "book::animation film({.x = {0, 2}}); const auto frame = film.next_frame(); ";
  const std::string idle = "if (book::button(\"b\", \"\")) book::no_effect(\"x\", \"Why\"); ";
  const Labs labs = build(
      "```cpp defs\nconst bool web = sizeof(void*) == 4;\n```\n" +
      lab_of("bare", "book::handle(\"aim\", {});") +
      lab_of("outside", film + "book::handle(\"aim\", {.y = {0, 1.5}});") +
      lab_of("corner",
             film + "frame.polygon({{0, 0}, {1, 0}, {1, book::handle(\"aim\", {}).x * web}});") +
      lab_of("unknown", "book::no_effect(\"y\", \"Why\");") +
      lab_of("untrue", idle + "book::value(\"y\", x == 3);") +
      lab_of("title", idle + "book::plot({.title = x == 3 ? \"A\" : \"B\"});") +
      lab_of("webbed", "if (web) book::no_effect(\"x\", \"Why\");") +
      lab_of("good", film + idle + "book::handle(\"aim\", {.start = {0.5, 0.25}});"));
  CHECK(
      testing::lines_and_codes(labs.diagnostics) ==
      "4:lab-fault 8:lab-fault 12:lab-mismatch 16:lab-fault 20:lab-fault 24:lab-fault 28:lab-mismatch");
  const std::string told = testing::messages(labs.diagnostics);
  CAPTURE(told);
  CHECK(contains(told, "the handle `aim` needs an animation"));
  CHECK(contains(told, "at aim=0.00,1.50, the handle `aim` is outside the picture"));
  CHECK(contains(told, "at aim=1.00,0.00, a polygon in frame 1 is (0, 0) (1, 0) (1, 0)"));
  CHECK(contains(told, "no_effect names `y`, but the lab has no such control"));
  CHECK(contains(
      told, "at b=1, `x` is said to have no effect, but `y` is false with x=1 but true with x=3"));
  CHECK(contains(told, "the page shows something else with x=3"));
  CHECK(
      contains(labs.views.at({0, 8}).at("en").still_svg, "translate(168 262)'><g class='lab-grip"));
}

TEST_CASE("the chapter may use what WebAssembly lacks, if the lab does not") {
  const std::string chapter = R"(```cpp write=made/half.hpp
double half(double x);
```
```cpp write=made/half.cpp
#include "half.hpp"
double half(double x) { return x / 2; }
```
```cpp defs
#include <sys/wait.h>
#include "made/half.hpp"
void pause_a_while();
const bool paused = (pause_a_while(), true);
void in_a_thread() { std::thread([] {}).join(); }
struct Pair { double a; };
Pair operator-(Pair pair) { return {-pair.a}; }
double size_of(const siginfo_t& info) { return info.si_code + WNOHANG; }
double size_of(Pair pair) { return half((-pair).a); }
#define SIZE(x) size_of(Pair{x})
```
```cpp
#include <thread>
in_a_thread();
```
)";
  const std::string good = chapter + lab_of("good", "book::value(\"y\", SIZE(x));");
  CHECK(testing::messages(build(good).diagnostics) == "");
  cancel_processes();
  CHECK_NOTHROW(build(good));
  allow_processes();

  const Labs labs =
      build(chapter + "```cpp defs\nint calls = 0;\nconst int first = ++calls;\n```\n" +
            lab_of("waits", "book::value(\"y\", WNOHANG);") +
            lab_of("counts", "book::value(\"n\", calls);"));
  CHECK(testing::lines_and_codes(labs.diagnostics) == "30:lab-compile 32:lab-mismatch");
  CHECK(contains(testing::messages(labs.diagnostics), "1-a.md:9: 'sys/wait.h' file not found"));
}

TEST_CASE("a lab must give the values that its claims quote") {
  const Labs labs =
      build("```cpp defs\nint fast = 1;\n```\n" + lab_of("value", "book::value(\"y\", x + fast);") +
            lab_of("cell", R"(book::table("t", {" a [m]", "b"}).row(1, fast ? "on" : "off");)") +
            lab_of("same", R"(book::table("u", {"a", "b", "c", "d", "e", "f", "g"}))"
                           R"(.row(0.1F, -0.0, NAN, true, "a\tb", ~0ULL, x + fast * 1e-13);)") +
            "```cpp defs\nconst int later = fast = 0;\n```\n");
  CHECK(testing::lines_and_codes(labs.diagnostics) == "4:lab-mismatch 8:lab-mismatch");
  const std::string told = testing::messages(labs.diagnostics);
  CAPTURE(told);
  CHECK(contains(told, "`y` is 2 in the lab but 1 in the run that the claims quote"));
  CHECK(contains(told, "`t.b[0]` is on in the lab but off"));
}

TEST_CASE("a heavy lab is warned of") {
  std::string numbers;
  unsigned long long state = 1;
  for (int i = 0; i < 15000; ++i) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    numbers += std::to_string(state) + "ULL,";
  }
  shelf().write("src/noise.hpp", "inline const unsigned long long noise[] = {" + numbers + "};\n");
  const Labs labs =
      build(lab_of("heavy", "#include <noise.hpp>\nbook::value(\"n\", noise[int(x) + 1]);"));
  CHECK(testing::lines_and_codes(labs.diagnostics) == "1:lab-too-large");
  CHECK_FALSE(has_errors(labs.diagnostics));
}

TEST_CASE("WASI is found under either name, and a failure shows its cause, not a warning") {
  const auto find_tools = [] {
    testing::Build tools(shelf());
    return lab::find_web_tools(tools.cache);
  };
  const std::string real = find_tools().compiler;
  const std::string warn = "echo 'clang: warning: this name is deprecated' >&2\n";
  const testing::ScopedVariable chosen("GALLEY_WASM_CXX", shelf().root() / "newer-clang");
  shelf().write_script("newer-clang", warn + "[ $1 = --target=wasm32-wasip1 ] && shift && exec " +
                                          real + " --target=wasm32-wasi \"$@\"");
  CHECK(find_tools().target == "wasm32-wasip1");

  shelf().write_script("newer-clang", warn + "echo 'error: no crt1.o' >&2; exit 1");
  try {
    find_tools();
    FAIL("a compiler that always fails was taken");
  } catch (const Fatal& fatal) {
    CHECK(contains(testing::messages(fatal.diagnostics()), "wasm32-wasip1: error: no crt1.o"));
    CHECK_FALSE(contains(testing::messages(fatal.diagnostics()), "deprecated"));
  }
}

TEST_CASE("only a book with a lab needs the WebAssembly toolchain") {
  for (const char* compiler : {"no-such-clang", "false"}) {
    const testing::ScopedVariable chosen("GALLEY_WASM_CXX", compiler);
    CHECK(build("# No lab\n").files.empty());
    try {
      build(good_chapter);
      FAIL("the lab was built without a compiler");
    } catch (const Fatal& fatal) {
      CHECK(contains(testing::messages(fatal.diagnostics()), "wasi-libc libc++-dev-wasm32"));
    }
  }
}

TEST_CASE("a lab sees the macros of a response file") {
  const testing::TempBook book(
      {{"book.toml", "[cpp]\nflags = ['@flags.rsp']\n"},
       {"flags.rsp", "-DSIZE=3\n"},
       {"chapters/a.md", "```cpp lab id=a\nbook::show(\"size\", SIZE);\n```\n"}});
  const Book loaded = load_book({.path = book.root()});
  testing::Build tools(book);
  const Labs labs = build_labs(loaded, run_book(loaded, tools.context), tools.context);
  CHECK(testing::messages(labs.diagnostics) == "");
  CHECK(labs.views.size() == 1);
}

}  // namespace
}  // namespace galley
