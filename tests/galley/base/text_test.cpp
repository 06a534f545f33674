#include "galley/base/text.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace galley;

TEST_CASE("characters are read in both directions, and bad bytes one at a time") {
  const std::string text = "a速𝑥\xFF";
  CHECK(code_point_at(text, 1).size == 3);
  CHECK((code_point_before(text, 8).value == U'𝑥'));
  CHECK(code_point_before(text, 3).size == 1);
  CHECK(find_invalid_utf8(text) == 8);
  CHECK(repair_utf8(text) == "a速𝑥\uFFFD");
  CHECK(!find_invalid_utf8("\uFFFD"));
  CHECK(display_width("a速") == 3);
}

TEST_CASE("trimming takes every kind of space") {
  CHECK(std::string(trim("\u00A0\t a b\u3000\n")) == "a b");
  CHECK(trim(" ").empty());
}

TEST_CASE("escaped text cannot end its element, attribute or script") {
  CHECK(escape_html("<a href='x'>&\"\x01") == "&lt;a href=&#39;x&#39;&gt;&amp;&quot;␁");
  CHECK(quote_json("</script>\"\\\n\t") == R"("\u003c/script>\"\\\n\u0009")");
  CHECK(encode_url_path("a b/速#?.md") == "a%20b/%E9%80%9F%23%3F.md");
  CHECK(decode_url("a%20b/%E9%80%9F 100% %2") == "a b/速 100% %2");
}

TEST_CASE("natural order compares runs of digits as numbers") {
  std::vector<std::string> names{"10-a", "2-b", "02-a", "b", "2", "99999999999999999999999"};
  std::sort(names.begin(), names.end(), natural_less);
  CHECK(join(names, " ") == "2 02-a 2-b 10-a 99999999999999999999999 b");
}

TEST_CASE("a suggestion is made only for a near miss") {
  const std::vector<std::string> words{"continue", "defs", "hide", "x"};
  CHECK(nearest("contineu", words) == "continue");
  CHECK(nearest("DEF", words) == "defs");
  CHECK(!nearest("banana", words));
  CHECK(!nearest("y", words));
}

TEST_CASE("a shell word may be empty") {
  CHECK(split_shell_words(" a '' b\\ c \"\"") == Texts{"a", "", "b c", ""});
  CHECK(split_shell_words(" ").empty());
}
