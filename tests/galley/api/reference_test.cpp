#include "galley/api/reference.hpp"

#include <doctest/doctest.h>

#include "galley/base/text.hpp"
#include "galley/source/load.hpp"
#include "support/temp_book.hpp"

namespace galley::testing {
namespace {

const char* const header = R"(#pragma once
#include <functional>
namespace lib {
/// A base.
struct Base {
  int inherited = 0;  ///< From the base.
};

/// Counts.
template <class T>
class Clock : public Base {
 public:
  Clock() = default;
  /// Starts.
  explicit Clock(int start)
      : count_{start},
        spare_{0} {
  }
  /// By ticks.
  int advance(int ticks);
  /// By seconds.
  int advance(double seconds) const { return '}' + 1'000; }
  /// Compares.
  bool operator<(const Clock& other) const;

 private:
  int count_;
  int spare_;
};

/// Scoped.
enum class Rule { discrete, toi };
/// Plain.
enum Side { left, right };
/// Time.
using Ticks = long;  ///< Trailing.
// region gravity
/// Down.
inline constexpr double gravity =
    9.81;
// endregion

/**
 * Calls.

 */
template <class F>
[[nodiscard]] constexpr auto
apply(F f) {
  return f("};");  // }
}

inline namespace v2 {
/// Versioned.
void current();
}
namespace detail {
int hidden();
}
}  // namespace lib
)";

const char* const implementation = R"(#include "lib.hpp"
using namespace std;
namespace lib {
namespace {
int helper() { return 1; }
}
template <class T>
int Clock<T>::advance(int ticks) {
  return count_ += ticks;
}
}
)";

FileSet library(const std::string& markdown = "Text.\n") {
  return {{"book.toml", "title = 'A <b> $title'\n[api]\nsources = ['my src']"},
          {"chapters/a.md", markdown},
          {"my src/lib.hpp", header},
          {"my src/lib.cpp", implementation}};
}

Reference reference_of(const TempBook& book, bool with_pages = false, int* runs = nullptr) {
  Build build(book);
  build.context.progress = [&](std::string_view) {
    if (runs != nullptr) ++*runs;
  };
  return build_reference(load_book({.path = book.root()}), build.context, with_pages);
}

std::string quoting(const std::vector<std::string>& words) {
  std::string markdown;
  for (const auto& word : words) markdown += "```cpp symbol=" + word + "\n```\n";
  return markdown;
}

TEST_CASE("every kind of symbol has an anchor on a page that holds nothing of this machine") {
  const TempBook book(library());
  const auto reference = reference_of(book, true);
  REQUIRE(messages(reference.diagnostics) == "");
  CHECK(reference.namespaces.contains("lib"));
  CHECK_FALSE(reference.namespaces.contains("std"));
  for (const std::string name :
       {"Clock", "Clock::advance", "Clock::inherited", "Clock::operator<", "Clock::count_",
        "Rule::toi", "left", "Side::left", "Ticks", "gravity", "apply", "current", "v2::current"}) {
    CAPTURE(name);
    REQUIRE(reference.symbols.contains("lib::" + name));
    const auto parts = split(reference.symbols.at("lib::" + name), '#');
    const auto& page = reference.pages.at(std::string(parts[0]));
    if (parts.size() > 1) CHECK(contains(page, "id=\"" + std::string(parts[1]) + "\""));
  }
  CHECK_FALSE(reference.symbols.contains("lib::toi"));
  const auto& front = reference.pages.at("index.html");
  CHECK(contains(front, "A &lt;b&gt; &#36;title"));
  CHECK(contains(front, "../index.html"));
  CHECK(contains(front, "Counts."));
  CHECK(reference_of(TempBook(library()), true).pages == reference.pages);
}

TEST_CASE("Doxygen runs again only when a source's content changes") {
  const TempBook book(library());
  int runs = 0;
  const auto first = reference_of(book, true, &runs);
  const TempBook moved;
  fs::copy(book.root(), moved.root(), fs::copy_options::recursive);
  const auto second = reference_of(moved, true, &runs);
  CHECK(runs == 1);
  CHECK(second.pages == first.pages);
  CHECK(second.symbols == first.symbols);
  moved.edit("my src/lib.hpp", "Ticks", "Tocks");
  CHECK_FALSE(reference_of(moved, true, &runs).symbols.contains("lib::Ticks"));
  moved.write("my src/deep/new.hpp", "/// New.\nvoid fresh();\n");
  CHECK(reference_of(moved, true, &runs).symbols.contains("fresh"));
}

TEST_CASE("a missing comment is an error only in a strict book") {
  for (const bool strict : {true, false}) {
    const TempBook book({{"book.toml", std::string("strict = ") + (strict ? "true" : "false") +
                                           "\n[api]\nsources = [\"src\"]\n"},
                         {"chapters/a.md", "# A\n"},
                         {"src/bare.hpp", "void bare();\n"}});
    const auto faults = reference_of(book).diagnostics;
    REQUIRE(lines_and_codes(faults) == "1:api-undocumented");
    CHECK(faults[0].severity == (strict ? Severity::error : Severity::warning));
  }
}

TEST_CASE("warnings and missing comments are errors at the source's line, also from the cache") {
  auto files = library();
  files["my src/bad.hpp"] =
      "\xEF\xBB\xBFvoid bare();\r\nnamespace quiet {\r\nstruct Thing {\r\n  int part;\r\n};\r\n"
      "/// Wrong. @param y Absent.\r\nvoid f(int x);\r\n}\r\n";
  const TempBook book(files);
  for (const bool with_pages : {false, false, true}) {
    const auto faults = reference_of(book, with_pages).diagnostics;
    CHECK(lines_and_codes(faults).starts_with(
        "1:api-undocumented 3:api-undocumented 4:api-undocumented 6:doxygen-warning"));
    for (const auto& fault : faults) CHECK(fault.location.file == "my src/bad.hpp");
    CHECK_FALSE(contains(messages(faults), book.root().string()));
  }
}

TEST_CASE("a member of a group is found, and needs a comment, like any other") {
  auto files = library(quoting({"lib::grouped"}));
  files["my src/group.hpp"] = R"(/// @defgroup tools Tools
namespace lib {
/// Grouped.
/// @ingroup tools
inline int grouped() { return 1; }
/// @addtogroup tools
/// @{
enum Gear { low };
void bare();
/// @}
}
/// Global.
/// @ingroup tools
void global();
)";
  const auto reference = reference_of(TempBook(files), true);
  CHECK(lines_and_codes(reference.diagnostics) == "8:api-undocumented 9:api-undocumented");
  CHECK(contains(reference.quotations.at("lib::grouped").code, "return 1;"));
  for (const char* name : {"lib::grouped", "lib::low", "global"}) {
    const auto parts = split(reference.symbols.at(name), '#');
    CHECK(contains(reference.pages.at(std::string(parts[0])), parts.at(1)));
  }
}

TEST_CASE("a comment quotes a file from the book's root, and follows its changes") {
  auto files = library();
  files["my src/use.hpp"] = "/// Uses.\n/// \\snippet examples/use.cpp part\nvoid use();\n";
  const TempBook book(files);
  const auto missing = reference_of(book).diagnostics;
  CHECK(contains(lines_and_codes(missing), "2:doxygen-warning"));
  CHECK(contains(messages(missing), "from the book's root"));

  for (const std::string word : {"first_call", "second_call"}) {
    book.write("examples/use.cpp", "void f() {\n// [part]\n" + word + "();\n// [part]\n}\n");
    const auto reference = reference_of(book, true);
    REQUIRE(messages(reference.diagnostics) == "");
    CHECK(contains(reference.pages.at(std::string(split(reference.symbols.at("use"), '#')[0])),
                   word));
    CHECK_FALSE(reference.symbols.contains("f"));
  }
}

TEST_CASE("symbol= quotes whole definitions") {
  const std::pair<std::string, std::string> cases[]{
      {"lib::apply",
       "/**\n * Calls.\n\n */\ntemplate <class F>\n[[nodiscard]] constexpr auto\napply(F f) {\n"
       "  return f(\"};\");  // }\n}\n"},
      {"lib::Clock::advance",
       "template <class T>\nint Clock<T>::advance(int ticks) {\n  return count_ += ticks;\n}\n\n"
       "/// By seconds.\nint advance(double seconds) const { return '}' + 1'000; }\n"},
      {"lib::Clock::Clock(int)",
       "/// Starts.\nexplicit Clock(int start)\n    : count_{start},\n      spare_{0} {\n}\n"},
      {"lib::gravity", "/// Down.\ninline constexpr double gravity =\n    9.81;\n"},
      {"lib::Base", "/// A base.\nstruct Base {\n  int inherited = 0;  ///< From the base.\n};\n"},
      {"lib::Rule", "/// Scoped.\nenum class Rule { discrete, toi };\n"},
      {"lib::current", "/// Versioned.\nvoid current();\n"},
  };
  std::vector<std::string> names;
  for (const auto& test : cases) names.push_back(test.first);
  const auto reference = reference_of(TempBook(library(quoting(names))));
  REQUIRE(messages(reference.diagnostics) == "");
  for (const auto& test : cases) CHECK(reference.quotations.at(test.first).code == test.second);
  CHECK(reference.quotations.at("lib::Clock::advance").file == "my src/lib.cpp");
  CHECK(reference.quotations.at("lib::Clock::advance").first_line == 7);
}

TEST_CASE("a requires-clause loses no member, and each is quoted alone") {
  const std::pair<std::string, std::string> members[]{
      {"both", "int both() const requires A<T>::value && B<T>::value { return 1; }\n"},
      {"plain", "int plain() const {\n#if 1\n  return R\"(\n  })\"[0];\n#endif\n}\n"},
      {"declared", "int declared() requires (sizeof(T) > 1) or T::value;\n"},
      {"Box", "Box()\n  requires A<A<T>>::value\n    : size_{1} {}\n"},
      {"leading", "template <class U>  // Any.\n  requires A<U>::value\nint leading() {\n}\n"},
      {"nested", "int nested() requires T::value && requires(T t) { t + t; }\n{ return 1; }\n"},
      {"tries", "int tries() try {\n}\ncatch (...) {\n}\n"},
      {"last", "int last() { return 2; }\n"}};
  std::string text = "/// A box.\ntemplate <class T>\nstruct Box {\n";
  std::vector<std::string> names;
  for (const auto& [name, code] : members) {
    text += replace_all(replace_all("  /// It.\n" + code, "\n", "\n  "), "  #", "#") + "\n";
    names.push_back("Box::" + name);
  }
  const auto reference = reference_of(TempBook({{"book.toml", "[api]\nsources = ['src']"},
                                                {"chapters/a.md", quoting(names)},
                                                {"src/box.hpp", text + "};\n"}}));
  REQUIRE(messages(reference.diagnostics) == "");
  for (const auto& [name, code] : members) {
    CHECK(reference.quotations.at("Box::" + name).code == "/// It.\n" + code);
  }
}

TEST_CASE("a symbol or mark that is not there is an error at the fence") {
  const auto faults =
      reference_of(
          TempBook(library(quoting({"lib::aply", "lib::apply(int)", "lib::Rule::toi", "lib",
                                    "lib::apply mark=\"absent\"", "lib::apply mark=\"f(\""}))))
          .diagnostics;
  CHECK(lines_and_codes(faults) ==
        "1:unknown-symbol 3:unknown-symbol 5:unknown-symbol 7:unknown-symbol 9:mark-not-found");
  CHECK(contains(messages(faults), "did you mean `lib::apply`?"));
  CHECK(contains(messages(faults), "lib::apply(F f)"));

  const TempBook bare({{"book.toml", ""}, {"chapters/a.md", quoting({"lib::apply"})}});
  CHECK(contains(messages(reference_of(bare).diagnostics), "[api] sources"));
  bare.write("book.toml", "[api]\nsources = ['absent']");
  CHECK_THROWS_AS(reference_of(bare), Fatal);
}

TEST_CASE("inline code is read up to the end of its qualified name") {
  Reference reference;
  reference.namespaces = {"sim"};
  CHECK(documented_name("sim::Clock::advance(ticks)", reference) == "sim::Clock::advance");
  CHECK(documented_name("::sim::Result<std::vector<int>>::value", reference) ==
        "sim::Result::value");
  CHECK(documented_name("sim::Vec::operator+(a)", reference) == "sim::Vec::operator+");
  CHECK(documented_name("sim::Vec::operator()(i)", reference) == "sim::Vec::operator()");
  CHECK(documented_name("sim::Clock::~Clock", reference) == "sim::Clock::~Clock");
  for (const auto* code : {"sim", "sim::", "simple::x", "std::vector", "sim/clock.hpp", ""}) {
    CHECK(documented_name(code, reference) == "");
  }
}

TEST_CASE(
    "a namespace may come from a macro, a friend from its class, and a brace from either branch") {
  const TempBook book({{"book.toml", "[api]\nsources = ['geo.hpp']\ndoxyfile = 'Doxyfile'\n"},
                       {"Doxyfile", "PREDEFINED = \"GEO_BEGIN=namespace geo {\" \"GEO_END=}\"\n"},
                       {"geo.hpp", R"(GEO_BEGIN
/// A vector.
struct Vec {
  friend void swap(Vec& a, Vec& b) {}
};
/// A sign.
inline int sign(int a) {
#ifdef FAST
  if (a > 0) {
#else
  if (a > 1) {
#endif
    return 1;
  }
  return 0;
}
/// Another.
inline int later() { return 2; }
GEO_END
)"},
                       {"chapters/a.md", "`geo::swap`\n\n" + quoting({"geo::sign"})}});
  REQUIRE(book.galley({"build", "--format", "markdown"}).ok());
  CHECK(contains(book.read("_book/markdown/a.md"), "return 0;"));
  CHECK(!contains(book.read("_book/markdown/a.md"), "later"));
  book.edit("chapters/a.md", "swap", "swop");
  CHECK(contains(book.galley({"check"}).err, "unknown-symbol"));
}

TEST_CASE("two sources that the reference would give one name are refused") {
  const TempBook project({{"src/u.hpp", "void f();\n"},
                          {"doc/src/u.hpp", "void g();\n"},
                          {"doc/book.toml", "[api]\nsources = ['src', '../src']\n"},
                          {"doc/chapters/a.md", "# A\n"}});
  CHECK(contains(project.galley({"check", "doc"}).err, "would both be src/u.hpp"));
}

}  // namespace
}  // namespace galley::testing
