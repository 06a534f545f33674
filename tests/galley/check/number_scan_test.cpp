#include "galley/check/number_scan.hpp"

#include <doctest/doctest.h>

#include <initializer_list>
#include <string>

#include "galley/base/text.hpp"

namespace galley {
namespace {

/// In each example, «…» marks the first digits of every number that must be found.
void expect(std::initializer_list<std::string_view> examples,
            Passage::Kind kind = Passage::Kind::prose, std::string_view language = "en") {
  for (const std::string_view example : examples) {
    std::string text = replace_all(replace_all(example, "«", ""), "»", "");
    const std::vector<FoundNumber> found = find_numbers(text, kind, language);
    for (auto number = found.rbegin(); number != found.rend(); ++number) {
      text.insert(number->digits.end, "»").insert(number->digits.begin, "«");
    }
    CHECK(text == example);
  }
}

std::string whole(std::string_view text, Passage::Kind kind = Passage::Kind::prose) {
  const std::vector<FoundNumber> found = find_numbers(text, kind, "en");
  REQUIRE(found.size() == 1);
  return std::string(text.substr(found[0].whole.begin, found[0].whole.size()));
}

TEST_CASE("amounts are found however they are written") {
  expect({"It ends «0.75» m up after «1,320» steps.",
          "«12»kg",
          "a «6»x16 grid",
          "«44.0»% of it",
          "from «5» to «10»",
          "«5»–«10» m",
          "«5»m-«10»m",
          "in «1687»",
          "only .«5» of it",
          "«3.58»e-15",
          "«3»x faster",
          "x«2.5» faster",
          "x«16»",
          "t=«0»",
          "the «330»th step",
          "a «60»-step run",
          "«0»x1F",
          "$«5» and $«10»",
          "«１２０»",
          "«½» of it",
          "«7»",
          "about«0.75»",
          "y«0.75»",
          "at «12:30»"});
}

TEST_CASE("a number is reported with its sign, exponent and unit") {
  CHECK(whole("it is −0.75 m high") == "−0.75 m");
  CHECK(whole("it is 3.58×10⁻¹⁵.") == "3.58×10⁻¹⁵");
  CHECK(whole("each 1/120 s") == "1/120 s");
  CHECK(whole("on 2024-01-05.") == "2024-01-05");
  CHECK(whole("a 6x16 grid") == "6x16");
  CHECK(whole("x = 3\\times10^{-5}", Passage::Kind::math) == "3\\times10^{-5}");
}

TEST_CASE("digits that are part of a name are not numbers") {
  expect({"RK4, Box2D, C++20 and x₀",
          "C++17/20",
          "a 32-bit word, 32- or 64-bit",
          "2D and 3D",
          "UTF-8, SHA-256, H.264, x86-64, x86_64, Apache-2.0",
          "GCC 13 and Clang 14.0",
          "gcc-12, g++ 12.2, python3.11",
          "Debian 12 or Ubuntu 22.04",
          "Python 3.11 or 3.12",
          "IEEE 754, RFC 4180",
          "v1.2, 2.4.1, 127.0.0.1",
          "a 4th-order method",
          "m/s² and m^2",
          "O(1), O(n^2), n+1",
          "commit 3f2a9c1",
          "U+2212",
          "½mv²",
          "0-based",
          "32 or 64-bit",
          "a 2-vector",
          "3.5.2-3ubuntu1",
          "GCC 4.8 - 12.0",
          "Visual Studio 2005, 2008 and 2010",
          "i7-9700K",
          "ISO 8859-1",
          "zlib 1.3+",
          "© 2013-2022",
          "\uFFFC(1)"});
}

TEST_CASE("a name does not hide the amount after it") {
  expect({"RK4 «188» times", "Euler «0.75»", "with GCC «2.5» s", "GCC 13, «188» hits",
          "Clang «12» errors", "sub-«10» ms", "Box2D «44»%", "RK4/«120»", "go «20» further",
          "Python 3 and «188» others", "GCC 12 and «13» errors", "GCC 12 - «44»%",
          "Clang 14 and «12.5» more", "\uFFFC («1»)"});
}

TEST_CASE("addresses and file names are not numbers") {
  expect({"https://example.org/2024/01?id=7 has «3»", "www.example.org/12", "02-clock.md",
          "data/2024/run-1.csv", "/usr/lib/gcc/12/include", "doi:10.1103/PhysRev.159.98",
          "me123@163.com", "arXiv:2301.00001", "it took «12».Then it stopped"});
}

TEST_CASE("labels are not numbers") {
  expect({"Chapter 3", "see chapter 3.", "Figure 2.1 and Fig. 3a", "Figures 2.1, 2.2 and 2.4",
          "Eq. (4), Equation (2.1)", "§2.3, #719621", "see 2.5 \"Priorities\"", "pp. 12–15",
          "Table A.1", "Step 2: mix", "Chapters 2–4", "Chapter 3 in short", "Section 2 tests it",
          "Chapter\u00a03", "Chapter\n3"});
}

TEST_CASE("a label does not hide an amount") {
  expect({"In Chapter 3, «188» balls", "at step «330»", "Step «330» is the first",
          "the figure «44»%", "in this table «12» hit", "figure «0.75»", "the line «20» m long",
          "Table 2 - «188» hits"});
}

TEST_CASE("citations are not numbers, but intervals are") {
  expect({"as shown [12]", "[3, 5–7]", "(Catto 2005)", "(Smith et al., 2020; Li 2021)",
          "Verlet (1967) wrote", "in [«1», «20»]", "[«0», «1»]", "[«188»]", "[«0.75»]",
          "the total («2000»)"});
}

TEST_CASE("list numbers are not numbers") {
  expect({"1. Input", "(1) move, (2) test and (3) mend", "1) move 2) test", "1. one\n2. two",
          "the count («12») is low", "the count («1») is low", "it is\n«12». Then"});
  expect({"2.1 Contact", "3. contact", "3 Contact", "3 接触", "«60» Hz", "«2.5» times faster",
          "«188» catches", "«12» 个子步", "«0.75» Is the height", "2. After «11» s"},
         Passage::Kind::heading);
}

TEST_CASE("Chinese needs no spaces") {
  expect({"共«188»次",
          "第 3 章",
          "第3章和第2.1节",
          "第 2、3 章",
          "见图 2.1 和表3",
          "式（4）",
          "表 2 列出",
          "2.1 节",
          "第 «330» 步",
          "第 1 步：积分",
          "代表 «3» 个",
          "比例 «0.5»",
          "用RK4算«120»步",
          "64 位整数",
          "16 进制",
          "第 6 和第 7 行",
          "保留 «8» 位",
          "«16» 位小数",
          "（1）积分；（2）检测",
          "图 2 分别",
          "见 https://example.org/1，共«5»个",
          "«12» 万",
          "（张三，2020）"},
         Passage::Kind::prose, "zh");
}

TEST_CASE("in math a single digit counts only as a result") {
  expect({"\\frac{1}{2} m v^2",
          "\\tfrac12 x^2",
          "y = 1 - x",
          "y = 2x",
          "\\sum_{i=1}^{n} x_{10}",
          "x = «5»",
          "x = \\boxed{«5»}",
          "x = \\mathbf{«5»}",
          "x \\approx -«3».",
          "v = «5»\\,\\mathrm{m/s}",
          "a &= «1» \\\\[12pt] b &= «2»",
          "«10» x",
          "x^{«10»}",
          "«0.5» x",
          "\\cdot«25»",
          "x \\tag{2.1}",
          "\\hspace{1.5em}",
          "(1,2)",
          "h = «1»/120",
          "\\frac{1}{«120»}",
          "«1»{,}320",
          "x < 1",
          "\\text{RK45}"},
         Passage::Kind::math);
}

TEST_CASE("the factors of a product are two numbers") {
  expect({"«3»×«1.5»", "«3»x«1.5»", "«1.5»×«3»", "«2»×«3»×«4»", "a «6»x16."});
}

TEST_CASE("numbered remarks and examples are labels") {
  expect({"Remark 6", "Conjecture 2.1", "Axiom 3", "Remark «6» m"});
  expect({"例题 2", "思考题 3.1", "注 4", "公理 1", "关注 «3»", "例题 «2» 个"},
         Passage::Kind::prose, "zh");
}

TEST_CASE("a unit or a place makes an amount of what looks like numbering") {
  expect(
      {"«3.5» Times Faster", "«2» Hours Later", "«60» Frames", "«2.5» Metres", "«3» Million Rows",
       "«4» Steps Per Frame", "2.1 Tests", "3 Results", "2.1 Newton's Method",
       "3.2 Degrees of Freedom", "4 Second-Order Methods", "5 X-rays and Light"},
      Passage::Kind::heading);
  expect({"cross section «3.2»", "Cross-section «3.2»", "total volume «5»", "it has volume «2»",
          "see section 3.2", "read volume 2"});
  expect(
      {"«7»\\,\\mathrm{m}", "x < «7»\\text{ kg}", "«7»\\%", "«7»^\\circ", "«3»\\times",
       "«7»\\text{ steps}", "3\\times3", "2\\,\\mathrm{d}x", "2\\mathrm{e}^x", "1 \\text{ if } x",
       "x^2\\,\\mathrm{m}", "2 m v", "\\begin{pmatrix}«1» & «2» \\\\ -«3» & 4x\\end{pmatrix}",
       "\\begin{bmatrix}1 & h \\\\ 0 & 1\\end{bmatrix}",
       "\\begin{cases}2 & x \\\\ 3 & y\\end{cases}"},
      Passage::Kind::math);
}

TEST_CASE("a word for a label may be a verb or a quantity") {
  expect({"It issues «4500» draw calls.", "radius r and volume «523.6» in all",
          "See issues 12 and 13.", "in volume 2", "pages 4–9"});
}

}  // namespace
}  // namespace galley
