#include "galley/report/command_report.hpp"

#include <doctest/doctest.h>

#include "galley/report/diagnostic_text.hpp"
#include "support/temp_book.hpp"

using namespace galley;
using namespace galley::testing;

TEST_CASE("the caret stands under Chinese text and after tabs") {
  CHECK(format_diagnostics(
            {error_at({"a.md", 18, 5, 3, "\t高度是一米半。"}, "code", "wrong", {"a\nb"})},
            Colours::off) ==
        "a.md:18:5: error: wrong [code]\n"
        "   18 |     高度是一米半。\n"
        "      |           ^~~~~~\n"
        "      note: a\n"
        "            b\n");
}

TEST_CASE("a long line is cut around the caret") {
  const std::string line = std::string(300, 'a') + "12" + std::string(300, 'b');
  const std::string text =
      format_diagnostics({error_at({"a.md", 1, 301, 2, line}, "c", "m")}, Colours::off);
  CHECK(contains(text, "| …" + std::string(48, 'a') + "12" + std::string(48, 'b') + "…\n"));
  CHECK(contains(text, "| " + std::string(49, ' ') + "^~\n"));
}

TEST_CASE("text from a book cannot steer the terminal") {
  CHECK(!contains(
      format_diagnostics({error_at({"a.md", 1, 1, 1, "\33[2J"}, "c", "\33[2J")}, Colours::off),
      "\33"));
}

TEST_CASE("a repeated unchecked number is shown once") {
  Diagnostics many;
  for (int line = 1; line <= 9; ++line) {
    many.push_back(warning_at({"a.md", line}, "unchecked-number", "60 is not checked"));
  }
  CHECK(format_diagnostics(many, Colours::off) ==
        "a.md:1: warning: 60 is not checked [unchecked-number]\n"
        "      note: also at a.md:2, a.md:3, a.md:4, a.md:5, a.md:6, a.md:7 and 2 more\n");
}

TEST_CASE("diagnostics come in reading order, each once") {
  const Diagnostic late = error_at({"10.md", 1}, "late", "");
  const Diagnostic other = error_at({"10.md", 1}, "other", "");
  const Diagnostic early = error_at({"9.md", 5}, "early", "");
  CHECK(in_reading_order({late, other, early, late}) == Diagnostics{early, late, other});
}

TEST_CASE("annotations escape what would end them") {
  CHECK(format_annotations({error_at({"a,b.md", 3, 4}, "code", "44% off", {"note"})}, "docs") ==
        "::error file=docs/a%2Cb.md,line=3,col=4,title=code::44%25 off%0Anote\n");
}

TEST_CASE("an error is not folded into a warning about the same number") {
  CHECK(format_diagnostics({warning_at({"a.md", 1}, "unchecked-number", "60"),
                            error_at({"a.md", 5}, "unchecked-number", "60")},
                           Colours::off) ==
        "a.md:1: warning: 60 [unchecked-number]\na.md:5: error: 60 [unchecked-number]\n");
}
