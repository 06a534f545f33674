#include <doctest/doctest.h>
#include <fmt/format.h>

#include <regex>

#include "galley/base/text.hpp"
#include "sample.hpp"

using namespace galley;
using namespace galley::testing;

namespace {

std::string cpp_fence(std::string_view words, std::string_view code) {
  return fmt::format("```cpp {}\n{}\n```\n\n", words, code);
}

std::string code_page_of(const std::string& chapter) {
  const TempBook book({{"book.toml", ""}, {"chapters/a.md", chapter}});
  return render(book, render_site).at("galley/code/a.html");
}

/// The first group of each match.
std::string all_matches(const std::string& html, const std::string& pattern) {
  const std::regex wanted(pattern);
  Texts found;
  for (std::sregex_iterator at(html.begin(), html.end(), wanted), end; at != end; ++at)
    found.push_back((*at)[1]);
  return join(found, " ");
}

std::string needs_of(const std::string& page, const std::string& id) {
  return all_matches(between(page, "class=\"listing\" id=\"" + id + "\"", "</div>"),
                     "href=\"#([^\"]*)\"");
}

}  // namespace

TEST_CASE("a code page marks the whole call, the rows of a table, and a name given to a helper") {
  const std::string page = code_page_of(
      cpp_fence("defs", "void report(std::string name) { book::value(name + \".x\", 1); }") +
      cpp_fence("id=a",  // From line 6.
                "book::value(\"long\",\n  2);\n"
                "{ book::table t(\"inner\", {\"n\"});\n  t.row(3); }\n"
                "book::table t(\"outer\", {\"n\"});\n"
                "report(\"first\");\n"
                "report(\"second\");") +
      cpp_fence("continue hide id=b", "const int four = 4;\nt.row(\n  four);") +
      "[2](=long) [3](=inner.n[0]) [4](=outer.n[0]) [1](=second.x)\n");
  const auto lines_of = [&](const std::string& key) {
    return all_matches(page, "id=\"([^\"]*)\" data-publishes=\"" + key);
  };
  CHECK(lines_of("long") == "a:6 a:7");
  CHECK(lines_of("inner") == "a:8 a:9");
  CHECK(lines_of("outer") == "a:10 b:17 b:18");
  CHECK(lines_of("second") == "a:12");
  CHECK(needs_of(page, "b") == "a");
}

TEST_CASE("a code page has the code of a lab, with its whole call marked") {
  const std::string page = code_page_of(
      cpp_fence("lab id=a", "book::show(\n  \"n\", 2,\n  {.label = \"N\"});") + "[2](=n)\n");
  CHECK(all_matches(page, "id=\"([^\"]*)\" data-publishes") == "a:2 a:3 a:4");
}

TEST_CASE("a code page has what a snippet continues, borrows and calls, and no other hidden code") {
  const std::string page = code_page_of(
      cpp_fence("defs hide id=type", "namespace geo { struct Size { int n; int get() const; }; }") +
      cpp_fence("defs hide id=macro", "#define TWICE(x) (2 * (x))") +
      cpp_fence("defs hide", "int unused_secret() { return 7; }") +
      cpp_fence("defs hide id=member", "int geo::Size::get() const { return TWICE(n); }") +
      cpp_fence("hide", "const int idle_secret = 1;\nCHECK(idle_secret == 1);") +
      cpp_fence("id=first", "const geo::Size size{2};") +
      cpp_fence("continue hide id=second", "book::value(\"got\", size.get());") +
      cpp_fence("defs reset hide id=anew", "int size() { return 3; }") +
      cpp_fence("id=lender", "int lent = size();") +
      cpp_fence("id=borrower", "book::value(\"lent\", lent);") + "[4](=got) [3](=lent)\n");
  CHECK(needs_of(page, "second") == "member first");
  CHECK(needs_of(page, "first") == "type member");
  CHECK(needs_of(page, "member") == "type macro");
  CHECK(needs_of(page, "borrower") == "lender");
  CHECK(needs_of(page, "lender") == "anew");
  CHECK_LACKS(page, "secret");
}

TEST_CASE("a code page grows in step with a chain of snippets and their claims") {
  const auto size_with = [](int count) {
    std::string chapter = cpp_fence("hide", "int n = 0;");
    for (int i = 1; i <= count; ++i) {
      chapter += cpp_fence("continue hide", fmt::format("book::value(\"v{}\", ++n);", i)) +
                 fmt::format("[{0}](=v{0})\n\n", i);
    }
    return between(code_page_of(chapter), "<article", "</article>").size();
  };
  CHECK(size_with(100) < 11 * size_with(10));
}

TEST_CASE("the way back from a claim in a diagram leads to the figure") {
  const std::string page = code_page_of(cpp_fence("", "book::value(\"n\", 3);") +
                                        "```dot id=flow\ndigraph { a [label=\"[3](=n)\"] }\n```\n");
  CHECK_HAS(between(page, "data-claim=\"a:1\"", "</a>"), "href=\"../../a.html#flow\"");
}
